#include <algorithm>

#include "plot/diagram.h"
#include "render/paths.h"

namespace infinisphere {
namespace {

constexpr size_t kMostHalos = 300;
constexpr size_t kMostGhosts = 12;
constexpr double kLeastRadius = 0.8;  // so that a tiny ball still shows
constexpr double kStripeDepth = 6;
constexpr Paint kGlass{0.45, 0.78, 0.95};

// A little more of the sheet than is seen, so that the edges of trimmed shapes are not.
Bounds window_of(const Mapping& mapping) {
  const Rect outer = mapping.area.inset(-10);
  Bounds window;
  window.add(mapping.to_sheet(outer.at(0, 0)));
  window.add(mapping.to_sheet(outer.at(1, 1)));
  return window;
}

Outline on_page(Outline outline, const Mapping& mapping) {
  outline.center = mapping.to_page(outline.center);
  outline.radius = std::max(kLeastRadius, outline.radius * mapping.scale);
  for (Vec& corner : outline.corners) corner = mapping.to_page(corner);
  for (Stripe& stripe : outline.stripes) {
    stripe = {mapping.to_page(stripe.from), mapping.to_page(stripe.to), stripe.color};
  }
  return outline;
}

void draw_shape(Canvas& canvas, const Outline& outline, const Paint& fill, const Pen& edge) {
  if (outline.corners.empty()) return canvas.circle(outline.center, outline.radius, fill, edge);
  canvas.polygon(outline.corners, fill, edge);
}

// A band along the surface, rimmed so that black and white cells show on any paper.
void draw_checker(Canvas& canvas, const Theme& theme, const Outline& outline) {
  if (outline.material.kind == MaterialKind::glass) return;  // whose colour is its body's
  for (const Stripe& stripe : outline.stripes) {
    if (length(stripe.to - stripe.from) == 0) continue;
    const Vec along = normalized(stripe.to - stripe.from);
    // Sections run anticlockwise on the sheet, so this points inward on the page.
    const Vec depth = kStripeDepth * Vec{along[1], -along[0]};
    const std::array corners{stripe.from, stripe.to, stripe.to + depth, stripe.from + depth};
    canvas.polygon(corners, paint_of(stripe.color * (1 / std::max(1.0, peak(stripe.color)))),
                   {theme.muted, 0.5});
  }
}

void draw_field_of_view(Canvas& canvas, const Figure& figure, const Mapping& mapping) {
  constexpr int kSteps = 48;
  const Size size = figure.request.picture;
  const Paint& accent = figure.request.theme.accent;
  const double reach = 0.2 * std::min(mapping.area.width, mapping.area.height) / mapping.scale;
  std::vector<Vec> starts;
  std::vector<Vec> ends;
  for (int i = 0; i <= kSteps; ++i) {
    // Just within the edges, which a fisheye may count as outside.
    const double share = std::clamp(1.0 * i / kSteps, 1e-6, 1 - 1e-6);
    const auto ray = camera_ray(figure.scene, size, share * size.width, size.height / 2.0);
    if (!ray || !mapping.area.inset(-1e4).contains(mapping.to_page(ray->origin))) return;
    starts.push_back(mapping.to_page(ray->origin));
    ends.push_back(mapping.to_page(ray->origin + reach * ray->direction));
  }
  canvas.line(starts.front(), ends.front(), {accent.faded(0.55)});
  canvas.line(starts.back(), ends.back(), {accent.faded(0.55)});
  ends.insert(ends.end(), {starts.back(), starts.front()});
  canvas.polygon(ends, accent.faded(0.11));
}

// Objects that a ray meets after it has left the sheet.
void draw_ghosts(Canvas& canvas, const Figure& figure, const Panel& panel, const Sheet& sheet,
                 const Mapping& mapping) {
  for (const size_t ray : panel.rays) {
    const std::vector<Hit>& hits = figure.rays[ray].path.hits;
    for (size_t i = 0; i < hits.size(); ++i) {
      if ((i >= kMostGhosts && i + 1 < hits.size()) || sheet.holds(hits[i].point)) continue;
      if (const auto ghost = cut_at(figure.scene, sheet, window_of(mapping), hits[i])) {
        const Paint paint = line_paint(figure.request.theme, ghost->material.color);
        draw_shape(canvas, on_page(*ghost, mapping), kClear, {paint.faded(0.7), 1.2, 3});
      }
    }
  }
}

}  // namespace

void draw_object(Canvas& canvas, const Theme& theme, const Outline& outline) {
  const Material& material = outline.material;
  const double top = peak(material.color);
  // What reaches off the page is ground for the rest, and must not outshine it.
  const bool vast = outline.label.table == Label::Table::plane || outline.radius > 400;
  const Paint line = line_paint(theme, material.color);
  const bool white = line.r == theme.white.r && line.g == theme.white.g;
  switch (material.kind) {
    case MaterialKind::light: {
      const Paint full =
          white ? Paint{1, 0.96, 0.8} : paint_of(material.color * (top > 0 ? 1 / top : 0));
      return draw_shape(canvas, outline, full.faded(vast ? 0.25 : 1), {line, 1.2});
    }
    case MaterialKind::matte:
      return draw_shape(canvas, outline,
                        (white ? theme.muted : paint_of(material.color)).faded(vast ? 0.2 : 0.6),
                        {theme.muted, 1});
    case MaterialKind::mirror:
      return draw_shape(canvas, outline, (white ? theme.wall : line).faded(vast ? 0.12 : 0.3),
                        {theme.wall, 2.4});
    case MaterialKind::glass:
      return draw_shape(canvas, outline, (white ? kGlass : line).faded(0.16),
                        {white ? theme.accent.faded(0.8) : line, 1.2});
  }
}

void draw_scenery(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping,
                  Features& features) {
  const Scene& scene = figure.scene;
  const Theme& theme = figure.request.theme;
  const Vec centre = mapping.to_page({});
  if (scene.shell) {
    canvas.circle(centre, scene.shell->radius * mapping.scale, theme.panel);
    canvas.line(centre - Vec{4, 0}, centre + Vec{4, 0}, {theme.muted.faded(0.7)});
    canvas.line(centre - Vec{0, 4}, centre + Vec{0, 4}, {theme.muted.faded(0.7)});
  } else {
    canvas.rectangle(mapping.area.inset(4), theme.panel);
    canvas.clip(mapping.area.inset(4));
  }
  if (scene.dimensions == 2) draw_field_of_view(canvas, figure, mapping);

  if (panel.sheet) {
    std::vector<Outline> outlines = cut(scene, *panel.sheet, window_of(mapping));
    for (Outline& outline : outlines) outline = on_page(std::move(outline), mapping);
    for (const Outline& outline : outlines) {
      const bool glows = outline.material.kind == MaterialKind::light && outline.corners.empty();
      if (!glows || outlines.size() > kMostHalos || outline.radius > 100) continue;
      canvas.halo(outline.center, outline.radius, 1.6 * outline.radius + 10,
                  line_paint(theme, outline.material.color).faded(0.4));
    }
    for (const Outline& outline : outlines) {
      draw_object(canvas, theme, outline);
      draw_checker(canvas, theme, outline);
      features.materials[static_cast<size_t>(outline.material.kind)] = true;
    }
    if (figure.rays.size() <= kFewRays) draw_ghosts(canvas, figure, panel, *panel.sheet, mapping);
  }
  if (scene.shell)
    canvas.circle(centre, scene.shell->radius * mapping.scale, kClear, {theme.wall, 2.6});
}

void draw_camera(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping) {
  const Camera& camera = figure.scene.camera;
  const Theme& theme = figure.request.theme;
  const Path* path = panel.rays.empty() ? nullptr : &figure.rays[panel.rays[0]].path;
  const Sheet sheet =
      panel.sheet || !path ? panel.sheet.value_or(Sheet{}) : sheet_of(figure.scene, *path);
  const bool flat = figure.scene.dimensions == 2 || !path;
  const Vec at = mapping.to_page(sheet.flat(flat ? camera.position : path->ray.origin));
  if (!mapping.area.contains(at)) return;

  Vec ahead = sheet.flat_direction(camera.forward);
  if (length(ahead) < 0.1 && path) ahead = sheet.flat_direction(path->ray.direction);
  ahead = normalized(Vec{ahead[0], -ahead[1]});
  const Vec side{-ahead[1], ahead[0]};
  if (flat && camera.projection == Projection::parallel) {
    const Vec half = side * std::min(1e4, camera.width * mapping.scale / 2);
    canvas.line(at - half, at + half, {theme.accent, 2.5});
  }
  // A camera's body and lens hood, seen from above.
  std::array<Vec, 8> corners{
      {{0, 6}, {-8, 2.5}, {-8, 7.5}, {-23, 7.5}, {-23, -7.5}, {-8, -7.5}, {-8, -2.5}, {0, -6}}};
  for (Vec& p : corners) p = at + p[0] * ahead + p[1] * side;
  canvas.polygon(corners, theme.accent, {theme.paper, 1});
}

}  // namespace infinisphere
