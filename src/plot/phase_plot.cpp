#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "plot/density.h"
#include "plot/kinds.h"

namespace infinisphere {
namespace {

constexpr size_t kMostDots = 20000;

// The place on the wall and the angle of incidence, in degrees. The angle is positive for a ray
// that goes round counter-clockwise. In 3D and 4D both are measured in the ray's first plane.
Vec phase_of(const Hit& hit, const Sheet& sheet) {
  const Vec place = sheet.flat(hit.point);
  const double turn = cross(place, sheet.flat_direction(hit.direction))[2];
  return {degrees(std::atan2(place[1], place[0])), std::copysign(hit.incidence, turn)};
}

Vec on_chart(const Rect& chart, const Vec& phase) {
  return chart.at(0.5 + phase[0] / 360, 0.5 - phase[1] / 180);
}

void draw_axes(Canvas& canvas, const Figure& figure, const Rect& chart) {
  const Theme& theme = figure.request.theme;
  canvas.rectangle(chart, theme.panel);
  for (int place = -180; place <= 180; place += chart.width > 700 ? 30 : 60) {
    const Vec foot = on_chart(chart, {1.0 * place, -90});
    canvas.line(foot, {foot[0], chart.y}, {theme.grid, 0.7});
    draw_tick_below(canvas, theme, foot, degrees_text(place));
  }
  for (int angle = -90; angle <= 90; angle += 30) {
    const Vec foot = on_chart(chart, {-180, 1.0 * angle});
    canvas.line(foot, {chart.right(), foot[1]}, {theme.grid, angle == 0 ? 1.6 : 0.7});
    draw_tick_left(canvas, theme, foot, degrees_text(angle));
  }
  canvas.rectangle(chart, kClear, {theme.muted});
  const Font font{15, theme.ink, Align::center};
  canvas.text(chart.at(0.5, 1) + Vec{0, 42},
              figure.scene.dimensions == 2 ? "place on the wall, counter-clockwise from +x"
                                           : "place on the wall, in the ray’s own plane",
              font);
  canvas.text(chart.at(0, 0.5) - Vec{56, 0}, "angle of incidence", font, true);
}

}  // namespace

void draw_phase(Canvas& canvas, const Figure& figure, const PageLayout& layout) {
  const Theme& theme = figure.request.theme;
  const Rect& chart = layout.chart;
  draw_axes(canvas, figure, chart);

  std::vector<Stroke> dots;
  size_t cut_short = 0;
  for (const TracedRay& ray : figure.rays) {
    const Sheet sheet = sheet_of(figure.scene, ray.path);
    const Paint paint = paint_of(theme, ray);
    double weight = 1;
    for (const Hit& hit : ray.path.hits) {
      const Vec at = on_chart(chart, phase_of(hit, sheet));
      if (!hit.object) dots.push_back({at, at, paint.faded(0.2 + 0.8 * std::sqrt(weight))});
      weight = peak(hit.weight);
    }
    cut_short += ray.path.end == End::limit;
  }
  if (dots.size() > kMostDots) {
    // Each is drawn as a dash, since a single pixel is too small to see.
    for (Stroke& dot : dots) dot = {dot.from - Vec{0.9, 0}, dot.to + Vec{0.9, 0}, dot.paint};
    draw_density(canvas, chart, dots, 1.2);
  } else {
    const double radius = std::clamp(170 / std::sqrt(1.0 + dots.size()), 1.1, 4.5);
    for (const Stroke& dot : dots) canvas.circle(dot.from, radius, dot.paint);
  }

  const std::string summary =
      fmt::format("{} of {}{}. The wall keeps a ray’s angle; a dot has its light’s colour.",
                  counted(std::ssize(dots), "wall hit"), counted(std::ssize(figure.rays), "ray"),
                  cut_short > 0 ? fmt::format(", {} cut short at the limit", cut_short) : "");
  const Font font{14, theme.ink};
  canvas.text({chart.x, chart.y - 16}, canvas.wrapped(summary, font, chart.width, 1)[0], font);
}

}  // namespace infinisphere
