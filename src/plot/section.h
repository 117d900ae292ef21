#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "scene/path.h"
#include "scene/scene.h"

// A plane through a scene, and the flat shapes in which it cuts the objects.
namespace infinisphere {

// By default the xy plane, which is all of a 2D scene.
struct Sheet {
  Vec origin;  // its point nearest to the scene's origin
  Vec x{1, 0};
  Vec y{0, 1};

  Vec flat_direction(const Vec& v) const { return {dot(v, x), dot(v, y)}; }
  Vec flat(const Vec& point) const { return flat_direction(point - origin); }
  Vec point_at(const Vec& place) const { return origin + place[0] * x + place[1] * y; }
  // The part of `v` that does not lie in the plane.
  Vec across(const Vec& v) const { return rejected(rejected(v, x), y); }
  bool holds(const Vec& point) const;
};

// The plane in which a path starts out. In a shell it holds the centre, so the wall alone never
// takes the path out of it; the ray's origin is then to the left of the centre.
Sheet sheet_of(const Scene& scene, const Path& path);

// A rectangle of a sheet, empty at first.
struct Bounds {
  Vec low{kFar, kFar};
  Vec high{-kFar, -kFar};

  void add(const Vec& point, double radius = 0);
  void add(const Bounds& other);
  Vec middle() const { return (low + high) / 2; }
  double diagonal() const { return length(high - low); }

  static constexpr double kFar = std::numeric_limits<double>::infinity();
};

// Where a polygon's side crosses one cell of a checker.
struct Stripe {
  Vec from;
  Vec to;
  Rgb color;
};

// A convex polygon, or a disc if there are no `corners`.
struct Outline {
  Vec center;
  double radius = 0;
  std::vector<Vec> corners{};
  std::vector<Stripe> stripes{};
  Material material{};
  Label label{};
};

// What the sheet cuts, planes first. Shapes that reach far past `window` are trimmed to it.
std::vector<Outline> cut(const Scene& scene, const Sheet& sheet, const Bounds& window);

// The object that was hit, cut through the hit's point by a plane parallel to the sheet.
std::optional<Outline> cut_at(const Scene& scene, const Sheet& sheet, const Bounds& window,
                              const Hit& hit);

}  // namespace infinisphere
