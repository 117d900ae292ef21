#pragma once

#include <utility>
#include <vector>

#include "math/vec.h"

namespace infinisphere {

// A centripetal Catmull-Rom curve, or straight lines, measured by the distance along it.
class Spline {
 public:
  // Takes two or more points, with no two neighbours the same. If `closed`, the last is the first.
  Spline(const std::vector<Vec>& points, bool straight, bool closed);

  double distance_to(size_t point) const { return distances_[point * kSteps]; }
  Vec at(double distance) const;
  Vec tangent(double distance) const;  // of no particular length

 private:
  static constexpr int kSteps = 16;

  // a + b u + c u² + d u³, for u from 0 to 1.
  struct Cubic {
    Vec a, b, c, d;
    Vec at(double u) const { return a + u * (b + u * (c + u * d)); }
    Vec velocity(double u) const { return b + u * (2 * c + 3 * u * d); }
    double length_between(double from, double to) const;
  };

  std::pair<const Cubic&, double> locate(double distance) const;

  std::vector<Cubic> spans_;
  std::vector<double> distances_;  // at `kSteps` even steps of u in each span
};

}  // namespace infinisphere
