#include "reference/surfaces.h"

#include <algorithm>

namespace reference {
namespace {

using namespace infinisphere;

constexpr double kTiny = 1e-9;

struct Search {
  V origin, direction;
  Crossing first;

  V at(double t) const { return origin + t * direction; }

  bool offer(double t, const V& outward, const Material& material) {
    if (t <= kTiny || t >= first.t) return false;
    first = {t, unit(outward), &material, material.color};
    return true;
  }

  // The part of a sphere's surface that is not behind `cut`, seen from its centre.
  void ball(const V& center, double radius, const Material& material, const V& cut) {
    const V from = origin - center;
    double roots[2];
    if (!solve_quadratic(1, 2 * inner(from, direction), inner(from, from) - radius * radius, roots))
      return;
    for (const double t : roots) {
      if (inner(at(t) - center, cut) >= 0) offer(t, at(t) - center, material);
    }
  }

  void tube(const Tube& tube) {
    const V axis = V(tube.to) - V(tube.from);
    ball(tube.from, tube.radius, tube.material, -1 * axis);
    ball(tube.to, tube.radius, tube.material, axis);
    const double square = inner(axis, axis);
    if (square == 0) return;
    const auto along = [&](const V& v) { return inner(v, axis) / square; };
    const auto aside = [&](const V& v) { return v - along(v) * axis; };
    const V from = aside(origin - tube.from);
    const V slope = aside(direction);
    double roots[2];
    if (!solve_quadratic(inner(slope, slope), 2 * inner(from, slope),
                         inner(from, from) - tube.radius * tube.radius, roots))
      return;
    for (const double t : roots) {
      const V offset = at(t) - tube.from;
      if (along(offset) >= 0 && along(offset) <= 1) offer(t, aside(offset), tube.material);
    }
  }

  void paint(const Checker& checker, const V& corner, const Axes& axes, int dimensions) {
    if (checker.size == 0) return;
    const V behind = at(first.t) - checker.size / 2 * first.outward - corner;
    long cells = 0;
    for (int i = 0; i < dimensions; ++i) {
      cells += static_cast<long>(std::floor(inner(behind, axes[i]) / checker.size));
    }
    if (cells % 2 != 0) first.color = checker.color;
  }

  void box(const Box& box, int dimensions) {
    V corner = box.center;
    for (int i = 0; i < dimensions; ++i) corner = corner - box.size.e[i] / 2 * V(box.axes[i]);
    for (int face = 0; face < 2 * dimensions; ++face) {
      const V normal = (face % 2 ? -1. : 1.) * V(box.axes[face / 2]);
      const double t = (box.size.e[face / 2] / 2 - inner(origin - box.center, normal)) /
                       inner(direction, normal);
      bool on_face = std::isfinite(t);
      for (int i = 0; i < dimensions && on_face; ++i) {
        on_face =
            i == face / 2 || std::abs(inner(at(t) - box.center, box.axes[i])) <= box.size.e[i] / 2;
      }
      if (on_face && offer(t, normal, box.material))
        paint(box.checker, corner, box.axes, dimensions);
    }
  }

  void plane(const Plane& plane, int dimensions) {
    const double t = inner(V(plane.point) - origin, plane.normal) / inner(direction, plane.normal);
    if (std::isfinite(t) && offer(t, plane.normal, plane.material)) {
      paint(plane.checker, plane.point, kIdentity, dimensions);
    }
  }
};

}  // namespace

bool solve_quadratic(double a, double b, double c, double roots[2]) {
  const double discriminant = b * b - 4 * a * c;
  if (discriminant <= 0 || a == 0) return false;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
  roots[0] = std::min(q / a, c / q);
  roots[1] = std::max(q / a, c / q);
  return true;
}

Crossing first_crossing(const Scene& scene, const V& origin, const V& direction) {
  Search search{origin, direction, {}};
  for (const Sphere& s : scene.spheres) search.ball(s.center, s.radius, s.material, {});
  for (const Tube& tube : scene.tubes) search.tube(tube);
  for (const Box& box : scene.boxes) search.box(box, scene.dimensions);
  for (const Plane& plane : scene.planes) search.plane(plane, scene.dimensions);
  return search.first;
}

V glass_filter(const Scene& scene, const V& point, double distance) {
  V filter = Rgb(1);
  const auto pass = [&](const Material& glass, double thickness) {
    for (int i = 0; i < 3; ++i) filter.c[i] *= std::pow(glass.color.e[i], distance / thickness);
  };
  const auto within = [&](const V& center, double radius) {
    return inner(point - center, point - center) < radius * radius;
  };
  for (const Sphere& s : scene.spheres) {
    if (s.material.kind == MaterialKind::glass && within(s.center, s.radius))
      pass(s.material, 2 * s.radius);
  }
  for (const Tube& tube : scene.tubes) {
    if (tube.material.kind != MaterialKind::glass) continue;
    const V axis = V(tube.to) - V(tube.from);
    const double along =
        std::clamp(inner(point - tube.from, axis) / (inner(axis, axis) + 1e-300), 0., 1.);
    if (within(V(tube.from) + along * axis, tube.radius)) pass(tube.material, 2 * tube.radius);
  }
  for (const Box& box : scene.boxes) {
    bool inside = box.material.kind == MaterialKind::glass;
    double shortest = INFINITY;
    for (int i = 0; i < scene.dimensions && inside; ++i) {
      inside = std::abs(inner(point - box.center, box.axes[i])) < box.size.e[i] / 2;
      shortest = std::min(shortest, box.size.e[i]);
    }
    if (inside) pass(box.material, shortest);
  }
  return filter;
}

}  // namespace reference
