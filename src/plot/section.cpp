#include "plot/section.h"

#include <algorithm>

#include "plot/checker.h"

namespace infinisphere {
namespace {

using Polygon = std::vector<Vec>;

constexpr double kInPlane = 1e-6;  // as a share of the distance from the origin
// Past this many windows in radius, a disc's edge looks straight, and Cairo's numbers overflow.
constexpr double kLargestDisc = 300;

Polygon polygon_of(const Bounds& b) {
  return {b.low, {b.high[0], b.low[1]}, b.high, {b.low[0], b.high[1]}};
}

// The part of a convex polygon where dot(point, normal) <= offset.
Polygon clipped(const Polygon& polygon, const Vec& normal, double offset) {
  Polygon kept;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Vec& a = polygon[i];
    const Vec& b = polygon[(i + 1) % polygon.size()];
    const double past_a = dot(a, normal) - offset;
    const double past_b = dot(b, normal) - offset;
    if (past_a <= 0) kept.push_back(a);
    if ((past_a <= 0) != (past_b <= 0)) kept.push_back(a + (b - a) * (past_a / (past_a - past_b)));
  }
  return kept;
}

// The part that is behind the scene's plane through `point`.
Polygon behind(const Polygon& polygon, const Sheet& sheet, const Vec& point, const Vec& normal) {
  return clipped(polygon, sheet.flat_direction(normal), dot(point - sheet.origin, normal));
}

Outline disc_of(const Sheet& sheet, const Vec& center, double radius) {
  const Vec away = sheet.across(center - sheet.origin);
  return {sheet.flat(center), std::sqrt(std::max(0.0, radius * radius - dot(away, away)))};
}

struct Cutter {
  const Sheet& sheet;
  const Bounds& window;
  int dimensions;

  Outline operator()(const Sphere& sphere) const {
    Outline disc = disc_of(sheet, sphere.center, sphere.radius);
    const Vec outward = window.middle() - disc.center;
    if (length(outward) > disc.radius + window.diagonal()) return {};
    if (disc.radius < kLargestDisc * window.diagonal()) return disc;
    const Vec normal = length(outward) > 0 ? normalized(outward) : Vec{1, 0};
    return {{}, 0, clipped(polygon_of(window), normal, dot(disc.center, normal) + disc.radius)};
  }

  // A tube is the hull of the balls along it, so its section is the hull of their discs.
  Outline operator()(const Tube& tube) const {
    constexpr int kDiscs = 32;
    constexpr int kCorners = 96;
    const Vec start = sheet.across(tube.from - sheet.origin);
    const Vec step = sheet.across(tube.to - tube.from);
    const double speed = dot(step, step);
    const double nearest = speed > 0 ? -dot(start, step) / speed : 0;
    const Vec miss = start + nearest * step;
    const double spare = tube.radius * tube.radius - dot(miss, miss);
    if (spare <= 0) return {};
    const double reach = speed > 0 ? std::sqrt(spare / speed) : 1;
    const double first = std::max(0.0, nearest - reach);
    const double last = std::min(1.0, nearest + reach);
    if (first >= last) return {};

    std::vector<Outline> discs;
    for (int i = 0; i <= kDiscs; ++i) {
      const double t = first + (last - first) * (1 - std::cos(kPi * i / kDiscs)) / 2;
      discs.push_back(disc_of(sheet, tube.from + t * (tube.to - tube.from), tube.radius));
    }
    Polygon hull;
    for (int i = 0; i < kCorners; ++i) {
      const Vec way{std::cos(2 * kPi * i / kCorners), std::sin(2 * kPi * i / kCorners)};
      const Outline& farthest = *std::ranges::max_element(
          discs, {}, [&way](const Outline& disc) { return dot(disc.center, way) + disc.radius; });
      hull.push_back(farthest.center + farthest.radius * way);
    }
    for (const Vec& axis : {Vec{1, 0}, Vec{0, 1}}) {
      hull = clipped(clipped(hull, axis, dot(window.high, axis)), -axis, -dot(window.low, axis));
    }
    return {{}, 0, hull};
  }

  Outline operator()(const Box& box) const {
    Polygon polygon = polygon_of(window);
    for (int i = 0; i < dimensions; ++i) {
      for (const Vec& normal : {box.axes[i], -box.axes[i]}) {
        polygon = behind(polygon, sheet, box.center + normal * (box.size[i] / 2), normal);
      }
    }
    return {{}, 0, polygon, stripes_of(box, dimensions, sheet, window, polygon)};
  }

  Outline operator()(const Plane& plane) const {
    if (length(sheet.flat_direction(plane.normal)) < kInPlane) return {};
    const Polygon polygon = behind(polygon_of(window), sheet, plane.point, plane.normal);
    return {{}, 0, polygon, stripes_of(plane, sheet, window, polygon)};
  }
};

template <class Wanted>
std::vector<Outline> cut_where(const Scene& scene, const Sheet& sheet, const Bounds& window,
                               Wanted wanted) {
  std::vector<Outline> outlines;
  const auto add = [&](const auto& objects) {
    for (const auto& object : objects) {
      if (!wanted(object.label)) continue;
      Outline outline = Cutter{sheet, window, scene.dimensions}(object);
      if (outline.radius == 0 && outline.corners.empty()) continue;
      outline.material = object.material;
      outline.label = object.label;
      outlines.push_back(std::move(outline));
    }
  };
  add(scene.planes);
  add(scene.boxes);
  add(scene.tubes);
  add(scene.spheres);
  return outlines;
}

}  // namespace

bool Sheet::holds(const Vec& point) const {
  return length(across(point - origin)) <= kInPlane * (length(point) + length(origin));
}

Sheet sheet_of(const Scene& scene, const Path& path) {
  if (scene.dimensions == 2) return {};
  const auto& [start, direction] = path.ray;
  const Camera& camera = scene.camera;
  const bool centred = scene.shell && length(start) > kInPlane * scene.shell->radius;
  Sheet sheet;
  sheet.x = centred ? normalized(-start) : direction;
  const Vec turned = path.hits.empty() ? direction : path.hits[0].direction;
  for (const Vec& way :
       {direction, turned, scene.shell ? camera.right : camera.up, camera.right, camera.up}) {
    sheet.y = rejected(way, sheet.x);
    if (length(sheet.y) > kInPlane) break;
  }
  sheet.y = normalized(sheet.y);
  // Up in the picture is up on the sheet; failing that, left is, as in 2D.
  if (dot(sheet.y, camera.up - 0.01 * camera.right) < 0) sheet.y = -sheet.y;
  if (scene.shell) return sheet;
  // An open scene stands as nearly upright as the sheet allows.
  if (const Vec up = sheet.flat_direction({0, 1}); length(up) > 0.1) {
    sheet = {{},
             normalized(up[1] * sheet.x - up[0] * sheet.y),
             normalized(up[0] * sheet.x + up[1] * sheet.y)};
  }
  sheet.origin = sheet.across(start);
  return sheet;
}

void Bounds::add(const Vec& point, double radius) {
  add(Bounds{point - Vec{radius, radius}, point + Vec{radius, radius}});
}

void Bounds::add(const Bounds& other) {
  for (int i = 0; i < 2; ++i) {
    low[i] = std::min(low[i], other.low[i]);
    high[i] = std::max(high[i], other.high[i]);
  }
}

std::vector<Outline> cut(const Scene& scene, const Sheet& sheet, const Bounds& window) {
  return cut_where(scene, sheet, window, [](const Label&) { return true; });
}

std::optional<Outline> cut_at(const Scene& scene, const Sheet& sheet, const Bounds& window,
                              const Hit& hit) {
  if (!hit.object) return {};
  const Label& object = *hit.object;
  const std::vector<Outline> found =
      cut_where(scene, {sheet.across(hit.point), sheet.x, sheet.y}, window, [&](const Label& l) {
        return l.table == object.table && l.index == object.index && l.member == object.member;
      });
  if (found.empty()) return {};
  return found[0];
}

}  // namespace infinisphere
