#include <algorithm>
#include <random>

#include "film/layouts.h"

// Which places are kept depends only on the standard's own definition of mt19937_64 and on
// correctly rounded arithmetic, so a seed gives the same cloud everywhere.
namespace infinisphere {
namespace {

// Bounds the time that a refusal takes.
constexpr int kMostThrows = 1'500'000;

Vec random_in_ball(std::mt19937_64& random, int dimensions) {
  while (true) {
    Vec point;
    for (int i = 0; i < dimensions; ++i) {
      point[i] = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
    }
    if (dot(point, point) <= 1) return point;
  }
}

// Points of the unit ball, kept `gap` apart. A cell is at least two gaps wide, so the points that
// could be too near lie in a point's own cell or, along each axis, in the nearer neighbour.
class Grid {
 public:
  Grid(int count, int dimensions, double gap)
      : dimensions_(dimensions),
        gap_(gap),
        side_(static_cast<int>(
            std::max(1., std::min(0.999 / gap, std::pow(2. * count, 1. / dimensions))))),
        cells_(static_cast<size_t>(std::lround(std::pow(side_, dimensions)))) {}

  bool add_if_clear(const Vec& point) {
    std::array<int, 1 << kMaxDimensions> near{};
    int cells = 1;
    for (int axis = 0, stride = 1; axis < dimensions_; ++axis, stride *= side_) {
      const int own = cell_of(point[axis]);
      const int below = cell_of(point[axis] - gap_);
      const int other = below != own ? below : cell_of(point[axis] + gap_);
      for (int i = 0; i < cells; ++i) {
        near[cells + i] = near[i] + other * stride;
        near[i] += own * stride;
      }
      if (other != own) cells *= 2;
    }
    for (int i = 0; i < cells; ++i) {
      for (const Vec& placed : cells_[near[i]]) {
        if (dot(point - placed, point - placed) < gap_ * gap_) return false;
      }
    }
    cells_[near[0]].push_back(point);
    return true;
  }

 private:
  int cell_of(double x) const {
    return static_cast<int>(std::clamp((x + 1) / 2 * side_, 0., side_ - 1.));
  }

  int dimensions_;
  double gap_;
  int side_;
  std::vector<std::vector<Vec>> cells_;
};

}  // namespace

std::vector<Vec> cloud_layout(int count, int dimensions, double radius, uint64_t seed) {
  std::mt19937_64 random(seed);
  Grid grid(count, dimensions, 2 * radius);
  std::vector<Vec> places;
  double farthest = 0;
  for (int i = 0; i < kMostThrows && std::ssize(places) < count; ++i) {
    const Vec point = random_in_ball(random, dimensions);
    if (!grid.add_if_clear(point)) continue;
    places.push_back(point);
    farthest = std::max(farthest, length(point));
  }
  for (Vec& place : places) place = place / farthest;
  return places;
}

}  // namespace infinisphere
