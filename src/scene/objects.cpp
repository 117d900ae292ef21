#include "scene/objects.h"

#include <fmt/format.h>

#include <limits>

namespace infinisphere {

std::string name_of(const Label& label) {
  switch (label.table) {
    case Label::Table::group:
      return fmt::format("group[{}].member[{}]", label.index, label.member);
    case Label::Table::group_edge:
      return fmt::format("group[{}].edge[{}]", label.index, label.member);
    default:
      constexpr std::array kTables{"sphere", "tube", "box", "plane"};
      return fmt::format("{}[{}]", kTables[static_cast<int>(label.table)], label.index);
  }
}

double signed_distance(const Sphere& sphere, const Vec& point) {
  return length(point - sphere.center) - sphere.radius;
}

double signed_distance(const Tube& tube, const Vec& point) {
  const Vec axis = tube.to - tube.from;
  const double square = dot(axis, axis);
  const double along = square > 0 ? std::clamp(dot(point - tube.from, axis) / square, 0., 1.) : 0;
  return length(point - tube.from - along * axis) - tube.radius;
}

double signed_distance(const Box& box, const Vec& point, int dimensions) {
  Vec outside;
  double farthest = -std::numeric_limits<double>::infinity();
  for (int i = 0; i < dimensions; ++i) {
    const double beyond = std::abs(dot(point - box.center, box.axes[i])) - box.size[i] / 2;
    outside[i] = std::max(beyond, 0.);
    farthest = std::max(farthest, beyond);
  }
  return farthest > 0 ? length(outside) : farthest;
}

double signed_distance(const Plane& plane, const Vec& point) {
  return dot(point - plane.point, plane.normal);
}

}  // namespace infinisphere
