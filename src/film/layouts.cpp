#include "film/layouts.h"

#include <algorithm>

namespace infinisphere {
namespace {

using std::numbers::phi;

Vec circle_point(double turns) { return {std::cos(2 * kPi * turns), std::sin(2 * kPi * turns)}; }

// Adds `corner` with every choice of signs for its coordinates.
void add_mirrored(std::vector<Vec>& corners, Vec corner, int axes = kMaxDimensions) {
  if (axes == 0) return corners.push_back(normalized(corner));
  add_mirrored(corners, corner, axes - 1);
  corner[axes - 1] *= -1;
  if (corner[axes - 1] != 0) add_mirrored(corners, corner, axes - 1);
}

void add_cycled(std::vector<Vec>& corners, double x, double y, double z) {
  for (const Vec& corner : {Vec{x, y, z}, Vec{z, x, y}, Vec{y, z, x}}) {
    add_mirrored(corners, corner);
  }
}

}  // namespace

std::vector<Vec> shell_layout(int count, int dimensions) {
  if (dimensions == 2) return ring_layout(count);
  std::vector<Vec> places;
  for (int i = 0; i < count; ++i) {
    const double share = (i + 0.5) / count;
    if (dimensions == 3) {
      // Fibonacci's spiral: bands of equal area from +y down, each a golden angle further round.
      const double y = 1 - 2 * share;
      const Vec round = std::sqrt(1 - y * y) * circle_point(i * (2 - phi));
      places.emplace_back(round[0], y, round[1]);
    } else {
      // Alexa's super-Fibonacci spiral, which is its counterpart on the hypersphere.
      constexpr double kPsi = 1.533751168755204288;  // the root of x⁴ = x + 4
      const Vec a = std::sqrt(share) * circle_point((i + 0.5) / std::numbers::sqrt2);
      const Vec b = std::sqrt(1 - share) * circle_point((i + 0.5) / kPsi);
      places.emplace_back(a[0], a[1], b[0], b[1]);
    }
  }
  return places;
}

std::vector<Vec> ring_layout(int count) {
  std::vector<Vec> places(count);
  for (int i = 0; i < count; ++i) places[i] = circle_point(1. * i / count);
  return places;
}

std::vector<Vec> spiral_layout(int count, int dimensions, double windings) {
  std::vector<Vec> places(count);
  for (int i = 0; i < count; ++i) {
    const double share = i / std::max(count - 1., 1.);
    const Vec round = circle_point(windings * share);
    const double z = 1 - 2 * share;
    places[i] = dimensions == 2 ? round * (1 - 1. * i / count)
                                : round * std::sqrt(1 - z * z) + Vec{0, 0, z};
  }
  return places;
}

std::vector<Vec> corners_of(GroupLayout solid) {
  std::vector<Vec> corners;
  switch (solid) {
    case GroupLayout::tetrahedron:
      add_mirrored(corners, {1, 1, 1});
      std::erase_if(corners, [](const Vec& c) { return c[0] * c[1] * c[2] < 0; });
      break;
    case GroupLayout::cube:
      add_mirrored(corners, {1, 1, 1});
      break;
    case GroupLayout::octahedron:
      add_cycled(corners, 1, 0, 0);
      break;
    case GroupLayout::dodecahedron:
      add_mirrored(corners, {1, 1, 1});
      add_cycled(corners, 0, 1 / phi, phi);
      break;
    case GroupLayout::icosahedron:
      add_cycled(corners, 0, 1, phi);
      break;
    default:
      add_mirrored(corners, {1, 1, 1, 1});
  }
  return corners;
}

std::vector<std::pair<int, int>> edges_of(const std::vector<Vec>& corners) {
  const int count = static_cast<int>(corners.size());
  double shortest = 2;
  for (int i = 1; i < count; ++i) shortest = std::min(shortest, length(corners[i] - corners[0]));
  std::vector<std::pair<int, int>> edges;
  for (int i = 0; i < count; ++i) {
    for (int j = i + 1; j < count; ++j) {
      if (length(corners[i] - corners[j]) < 1.01 * shortest) edges.emplace_back(i, j);
    }
  }
  return edges;
}

}  // namespace infinisphere
