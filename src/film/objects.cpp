#include "film/objects.h"

#include "film/layouts.h"

namespace infinisphere {
namespace {

using Table = Label::Table;

Material material_at(const MovingMaterial& material, double tau, double lag = 0) {
  return {.kind = material.kind,
          .color = material.color.at(tau, lag),
          .reflectance = material.reflectance.at(tau, lag),
          .intensity = material.intensity.at(tau, lag),
          .limb = material.limb.at(tau, lag),
          .ior = material.ior.at(tau, lag)};
}

Checker checker_at(const MovingChecker& checker, double tau) {
  return {checker.size.at(tau), checker.color.at(tau)};
}

// The colour a `share` of the way from the first to the last.
Rgb gradient_at(const std::vector<MovingColor>& colors, double share, double tau, double lag) {
  const double place = share * static_cast<double>(colors.size() - 1);
  const auto index = static_cast<size_t>(place);
  const double blend = place - std::floor(place);
  const MovingColor& a = colors[index];
  if (blend == 0) return a.at(tau, lag);
  const MovingColor& b = colors[index + 1];
  return MovingColor::from_lab((1 - blend) * a.lab.at(tau, lag) + blend * b.lab.at(tau, lag), 0,
                               std::max(a.highest, b.highest));
}

}  // namespace

void add_to(Scene& scene, const MovingSphere& sphere, int index, double tau) {
  scene.spheres.push_back({sphere.center.at(tau),
                           sphere.radius.at(tau),
                           material_at(sphere.material, tau),
                           {Table::sphere, index}});
}

void add_to(Scene& scene, const MovingTube& tube, int index, double tau) {
  scene.tubes.push_back({tube.from.at(tau),
                         tube.to.at(tau),
                         tube.radius.at(tau),
                         material_at(tube.material, tau),
                         {Table::tube, index}});
}

void add_to(Scene& scene, const MovingBox& box, int index, double tau) {
  scene.boxes.push_back({box.center.at(tau),
                         box.size.at(tau),
                         axes_at(box.rotate, tau),
                         material_at(box.material, tau),
                         checker_at(box.checker, tau),
                         {Table::box, index}});
}

void add_to(Scene& scene, const MovingPlane& plane, int index, double tau) {
  scene.planes.push_back({plane.point.at(tau),
                          normalized(plane.normal.at(tau)),
                          material_at(plane.material, tau),
                          checker_at(plane.checker, tau),
                          {Table::plane, index}});
}

void add_to(Scene& scene, const Group& group, int index, double tau) {
  const int count = static_cast<int>(group.places.size());
  std::vector<Vec> rewound;
  if (group.windings.value.motion) {
    rewound = spiral_layout(count, scene.dimensions, group.windings.at(tau));
  }
  const std::vector<Vec>& places = rewound.empty() ? group.places : rewound;
  const Vec center = group.center.at(tau);
  const double size = group.size.at(tau);
  const double stagger = group.stagger.at(tau);
  const Axes axes = axes_at(group.rotate, tau);
  const auto position = [&](int member) {
    const Vec& p = places[member];
    return center + size * (p[0] * axes[0] + p[1] * axes[1] + p[2] * axes[2] + p[3] * axes[3]);
  };

  Sphere sphere;
  for (int i = 0; i < count; ++i) {
    const double lag = stagger * i / count;
    if (i == 0 || stagger != 0) {
      sphere.radius = group.radius.at(tau, lag);
      sphere.material = material_at(group.material, tau, lag);
    }
    if (!group.colors.empty()) {
      sphere.material.color = gradient_at(group.colors, i / std::max(count - 1., 1.), tau, lag);
    }
    sphere.center = position(i);
    sphere.label = {Table::group, index, i};
    scene.spheres.push_back(sphere);
  }
  for (int edge = 0; const auto& [from, to] : group.edges.ends) {
    scene.tubes.push_back({position(from),
                           position(to),
                           group.edges.radius.at(tau),
                           material_at(group.edges.material, tau),
                           {Table::group_edge, index, edge++}});
  }
}

}  // namespace infinisphere
