#include "plot/checker.h"

#include <algorithm>
#include <cmath>

namespace infinisphere {
namespace {

constexpr double kMostCells = 500;   // across the window
constexpr double kOnSurface = 1e-7;  // as a share of the window
// As in the kernels, for a sheet that lies exactly between two layers of cells.
constexpr double kNudge = 1e-5;
constexpr double kSliver = 10 * kNudge;  // in cells

struct Grid {
  Vec origin;
  Axes axes;
  double cell;  // 0 for no checker
  std::array<Rgb, 2> colors;

  // Half a cell behind a point of the surface, counted in cells.
  Vec place_of(const Vec& point, const Vec& normal) const {
    const Vec offset = (point - origin) / cell - normal / 2;
    Vec place;
    for (int i = 0; i < 4; ++i) place[i] = dot(offset, axes[i]) + kNudge;
    return place;
  }

  Rgb color_of(const Vec& place) const {
    double cells = 0;
    for (const double coordinate : place.e) cells += std::floor(coordinate);
    return colors[std::fmod(cells, 2) != 0];
  }

  Rgb color_at(const Vec& point, const Vec& normal) const {
    return cell > 0 ? color_of(place_of(point, normal)) : colors[0];
  }
};

// The shares of the way between two places at which a cell ends, with 0 and 1, in order.
std::vector<double> crossings(const Vec& from, const Vec& to) {
  std::vector<double> shares{0, 1};
  for (int i = 0; i < 4; ++i) {
    const double first = std::floor(std::min(from[i], to[i]));
    const double count = std::min(std::floor(std::max(from[i], to[i])) - first, kMostCells);
    for (int n = 1; n <= count; ++n) shares.push_back((first + n - from[i]) / (to[i] - from[i]));
  }
  std::ranges::sort(shares);
  return shares;
}

Grid grid_of(const Box& box, int dimensions) {
  Vec corner = box.center;
  for (int i = 0; i < dimensions; ++i) corner = corner - box.axes[i] * (box.size[i] / 2);
  return {corner, box.axes, box.checker.size, {box.material.color, box.checker.color}};
}

Grid grid_of(const Plane& plane) {
  return {plane.point, kIdentity, plane.checker.size, {plane.material.color, plane.checker.color}};
}

// The piece of surface that is nearest to a point.
struct Face {
  Vec normal;
  double depth;  // of the point behind it
};

Face face_of(const Box& box, int dimensions, const Vec& point) {
  Face nearest{{}, Bounds::kFar};
  for (int i = 0; i < dimensions; ++i) {
    const double along = dot(point - box.center, box.axes[i]);
    const double depth = box.size[i] / 2 - std::abs(along);
    if (depth < nearest.depth) nearest = {along > 0 ? box.axes[i] : -box.axes[i], depth};
  }
  return nearest;
}

template <class FaceAt>
std::vector<Stripe> stripes_in(const Grid& grid, const Sheet& sheet, const Bounds& window,
                               const std::vector<Vec>& corners, FaceAt face_at) {
  std::vector<Stripe> stripes;
  if (grid.cell * kMostCells <= window.diagonal()) return stripes;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec& a = corners[i];
    const Vec& b = corners[(i + 1) % corners.size()];
    const Face face = face_at(sheet.point_at((a + b) / 2));
    if (face.depth > kOnSurface * window.diagonal()) continue;  // only the window's edge
    const Vec from = grid.place_of(sheet.point_at(a), face.normal);
    const Vec to = grid.place_of(sheet.point_at(b), face.normal);
    const std::vector<double> shares = crossings(from, to);
    for (size_t k = 1; k < shares.size(); ++k) {
      const double start = shares[k - 1];
      const double end = shares[k];
      if (length(to - from) * (end - start) < kSliver) continue;
      stripes.push_back({a + (b - a) * start, a + (b - a) * end,
                         grid.color_of(from + (to - from) * ((start + end) / 2))});
    }
  }
  return stripes;
}

}  // namespace

Rgb color_at(const Box& box, int dimensions, const Vec& point) {
  return grid_of(box, dimensions).color_at(point, face_of(box, dimensions, point).normal);
}

Rgb color_at(const Plane& plane, const Vec& point) {
  return grid_of(plane).color_at(point, plane.normal);
}

std::vector<Stripe> stripes_of(const Box& box, int dimensions, const Sheet& sheet,
                               const Bounds& window, const std::vector<Vec>& corners) {
  return stripes_in(grid_of(box, dimensions), sheet, window, corners,
                    [&](const Vec& point) { return face_of(box, dimensions, point); });
}

std::vector<Stripe> stripes_of(const Plane& plane, const Sheet& sheet, const Bounds& window,
                               const std::vector<Vec>& corners) {
  return stripes_in(grid_of(plane), sheet, window, corners, [&](const Vec& point) {
    return Face{plane.normal, -signed_distance(plane, point)};
  });
}

}  // namespace infinisphere
