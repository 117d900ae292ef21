#include <fmt/format.h>

#include <algorithm>

#include "plot/diagram.h"
#include "plot/kinds.h"
#include "plot/listing.h"

namespace infinisphere {
namespace {

constexpr double kIndent = 34;
constexpr double kLegendRow = 22;

// Lines of text down a rectangle, each beside a sample.
struct Column {
  Canvas& canvas;
  Rect area;

  Vec sample() const { return {area.x + 11, area.y + 10}; }

  void write(const std::string& words, const Font& font, double indent = kIndent) {
    const double step = 1.42 * font.size;
    for (const std::string& line : canvas.wrapped(words, font, area.width - indent, 2)) {
      if (area.height < step - 4) return;
      canvas.text({area.x + indent, area.y + 10}, line, font);
      area = area.below(step);
    }
  }
};

std::string capitalized(std::string text) {
  text[0] += 'A' - 'a';
  return text;
}

std::string aim_text(const Figure& figure, const TracedRay& ray) {
  const Scene& scene = figure.scene;
  const Size size = figure.request.picture;
  const auto pixel = [](double at, int side) {
    return std::clamp(static_cast<int>(at), 0, side - 1);
  };
  std::string text = "outside the picture";
  if (ray.point) text = fmt::format("pixel {}", pixel((*ray.point)[0], size.width));
  if (ray.point && scene.dimensions > 2)
    text += fmt::format(", {}", pixel((*ray.point)[1], size.height));
  if (scene.dimensions > 2 || (scene.camera.projection == Projection::parallel && ray.point))
    return text;
  return fmt::format("{}, {}", degrees_text(angle_of(scene.camera, ray.path.ray.direction)), text);
}

void describe_ray(Column& column, const Figure& figure, size_t i, bool roomy) {
  const Theme& theme = figure.request.theme;
  const TracedRay& ray = figure.rays[i];
  const Path& path = ray.path;
  const Paint paint = paint_of(theme, ray);
  const bool alone = figure.rays.size() == 1;
  if (column.area.height < 16) return;
  if (alone) {
    column.canvas.line(column.sample() - Vec{11, 0}, column.sample() + Vec{11, 0}, {paint, 2.5});
  } else {
    column.canvas.circle(column.sample(), 9.5, kClear, {paint, 1.5});
    column.canvas.text(column.sample(), letter_of(i), {11.5, theme.ink, Align::center, true});
  }
  column.write(capitalized(ending_of(path)), {alone ? 16.0 : 14.5, theme.ink});
  if (!roomy) return;
  std::string detail = aim_text(figure, ray);
  if (path.end == End::absorbed && path.hits.size() > 1) {
    detail += fmt::format("; {:.3g}% of its light arrives", 100 * peak(path.hits.end()[-2].weight));
  }
  column.write(detail, {14, theme.muted});
  column.area = column.area.below(8);
}

void describe_fan(Column& column, const Figure& figure) {
  const Theme& theme = figure.request.theme;
  column.write(fmt::format("{} rays", figure.rays.size()), {15, theme.ink, Align::left, true}, 0);
  constexpr std::string_view kFates[] = {"absorbed", "escaped", "too faint to matter", "cut short"};
  for (size_t end = 0; end < std::size(kFates); ++end) {
    std::vector<int> bounces;
    for (const TracedRay& ray : figure.rays) {
      if (static_cast<size_t>(ray.path.end) == end) bounces.push_back(bounces_of(ray.path));
    }
    if (bounces.empty()) continue;
    const auto [least, most] = std::ranges::minmax(bounces);
    column.write(fmt::format("{} {} after {}{} bounce{}", bounces.size(), kFates[end],
                             least == most ? "" : fmt::format("{} to ", least), most,
                             least == 1 && most == 1 ? "" : "s"),
                 {15, theme.ink}, 0);
  }
}

// From the bottom up, in the room that the rays' captions have left.
void draw_legend(Canvas& canvas, const Figure& figure, const Features& features, const Rect& area) {
  const Theme& theme = figure.request.theme;
  const Font font{14, theme.muted};
  std::vector<std::pair<std::string, Pen>> entries;
  const auto add_line = [&](const std::string& words, const Pen& pen) {
    entries.emplace_back(words, pen);
  };
  if (features.caustic) {
    add_line(figure.rays.size() > 1 ? "caustic: the circle that every chord touches"
                                    : fmt::format("caustic: chords pass {:.3g} from the centre",
                                                  caustic_radius(figure.rays[0].path)),
             caustic_pen(theme));
  }
  if (features.density)
    add_line("density of rays, with early bounces stressed", {theme.lost.faded(0.6), 10});
  if (features.off_sheet) add_line("out of the plane, and projected onto it", {theme.ink, 2, 6});
  if (features.branches) add_line("the weaker branch at glass", {theme.ink.faded(0.4), 1.4});
  if (figure.scene.shell) {
    const auto [least, most] = std::ranges::minmax(figure.scene.shell->reflectance.e);
    add_line(fmt::format("mirror wall: keeps {}{:.4g}% at each bounce",
                         least == most ? "" : fmt::format("{:.4g} to ", 100 * least), 100 * most),
             {theme.wall, 2.6});
  }

  double y = area.bottom() - 6;
  if (y - kLegendRow / 2 < area.y) return;
  constexpr std::string_view kMaterials[] = {"light", "matte", "mirror", "glass"};
  double x = area.x;
  for (size_t kind = 0; kind < std::size(kMaterials); ++kind) {
    if (!features.materials[kind]) continue;
    draw_object(canvas, theme,
                {.center = {x + 11, y},
                 .radius = 7,
                 .material = {.kind = static_cast<MaterialKind>(kind)}});
    canvas.text({x + (x == area.x ? kIndent : 26), y}, kMaterials[kind], font);
    x += (x == area.x ? kIndent : 26) + canvas.width_of(kMaterials[kind], font) + 10;
  }
  if (x > area.x) y -= kLegendRow;
  for (auto entry = entries.rbegin(); entry != entries.rend() && y - kLegendRow / 2 > area.y;
       ++entry) {
    canvas.line({area.x, y}, {area.x + 22, y}, entry->second);
    canvas.text({area.x + kIndent, y},
                canvas.wrapped(entry->first, font, area.width - kIndent, 1)[0], font);
    y -= kLegendRow;
  }
}

}  // namespace

void draw_caption(Canvas& canvas, const Figure& figure, const Features& features,
                  const Rect& area) {
  constexpr double kRoomyRow = 49;
  Column column{canvas, area};
  const size_t count = figure.rays.size();
  if (count > kFewRays) {
    describe_fan(column, figure);
  } else {
    for (size_t i = 0; i < count; ++i)
      describe_ray(column, figure, i, count * kRoomyRow <= area.height);
  }
  draw_legend(canvas, figure, features, column.area);
}

}  // namespace infinisphere
