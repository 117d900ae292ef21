#include <algorithm>

#include "plot/diagram.h"

namespace infinisphere {
namespace {

constexpr size_t kMostPanels = 6;
constexpr double kLabelRoom = 26;
// What lies farther out than this many scene sizes is left off the page, or the rest would be a
// speck.
constexpr double kFarthest = 3.3;
constexpr size_t kHitsFramed = 4;

void add_panel(Bounds& bounds, const Figure& figure, const Panel& panel) {
  const Scene& scene = figure.scene;
  const Camera& camera = scene.camera;
  const double size = size_of(scene);
  const Sheet sheet = panel.sheet ? *panel.sheet : sheet_of(scene, figure.rays[0].path);
  const Vec eye = sheet.flat(camera.position);
  const Vec middle = scene.shell ? Vec{} : eye;
  const auto near = [&](const Vec& point, double radius = 0) {
    return length(point - middle) + radius <= kFarthest * size;
  };
  const auto add = [&](const Vec& point, double radius = 0) {
    if (near(point, radius)) bounds.add(point, radius);
  };

  add(middle, scene.shell ? size : size / 8);
  add(eye);
  if (camera.projection == Projection::parallel && scene.dimensions == 2) {
    for (const double side : {-0.5, 0.5}) add(eye + camera.right * (side * camera.width));
  }
  for (const size_t i : panel.rays) {
    const Path& path = figure.rays[i].path;
    const Sheet own = panel.sheet ? sheet : sheet_of(scene, path);
    add(own.flat(path.ray.origin));
    if (scene.shell) continue;
    for (size_t k = 0; k < std::min(kHitsFramed, path.hits.size()); ++k) {
      // A ray that grazes a floor meets it far from anything of interest.
      const Vec point = own.flat(path.hits[k].point);
      if (near(point, (kFarthest - 1.5) * size)) add(point, size / 8);
    }
  }
  if (!panel.sheet) return;

  Bounds window;
  window.add(middle, 2 * kFarthest * size);
  for (const Outline& outline : cut(scene, sheet, window)) {
    if (outline.corners.empty()) add(outline.center, outline.radius);
    if (std::ranges::all_of(outline.corners, near)) std::ranges::for_each(outline.corners, add);
  }
}

bool lies_in(const Sheet& sheet, const Sheet& other) {
  const double step = 1 + length(other.origin);
  return sheet.holds(other.origin + step * other.x) && sheet.holds(other.origin + step * other.y) &&
         sheet.holds(other.origin - step * other.x);
}

}  // namespace

double size_of(const Scene& scene) {
  if (scene.shell) return scene.shell->radius;
  const Vec& eye = scene.camera.position;
  double size = 0;
  const auto grow = [&size](double distance) { size = std::max(size, std::abs(distance)); };
  for (const Sphere& sphere : scene.spheres) grow(signed_distance(sphere, eye));
  for (const Tube& tube : scene.tubes) grow(signed_distance(tube, eye));
  for (const Box& box : scene.boxes) grow(signed_distance(box, eye, scene.dimensions));
  for (const Plane& plane : scene.planes) grow(signed_distance(plane, eye));
  return size > 0 ? size : 1;
}

Mapping mapping_of(const Rect& area, const Bounds& bounds) {
  const Rect inner = area.inset(kLabelRoom);
  const Vec span = bounds.high - bounds.low;
  return {area, bounds.middle(), std::min(inner.width / span[0], inner.height / span[1])};
}

std::vector<Panel> panels_of(const Figure& figure) {
  std::vector<Panel> panels;
  Panel all;
  for (size_t i = 0; i < figure.rays.size(); ++i) {
    all.rays.push_back(i);
    if (panels.size() > kMostPanels) continue;
    const Sheet sheet = sheet_of(figure.scene, figure.rays[i].path);
    auto panel = std::ranges::find_if(
        panels, [&](const Panel& p) { return p.sheet && lies_in(*p.sheet, sheet); });
    if (panel == panels.end()) panel = panels.insert(panel, {sheet, {}});
    panel->rays.push_back(i);
  }
  if (panels.empty()) return {{Sheet{}, {}}};
  return panels.size() > kMostPanels ? std::vector{all} : panels;
}

Bounds bounds_of(const Figure& figure) {
  Bounds bounds;
  for (const Panel& panel : panels_of(figure)) add_panel(bounds, figure, panel);
  return bounds;
}

}  // namespace infinisphere
