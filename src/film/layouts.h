#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "math/vec.h"

// Where a group's members stand, about the origin, with the farthest at a distance of 1.
// Users' films depend on these places and their order.
namespace infinisphere {

enum class GroupLayout : uint8_t {
  shell,
  ring,
  spiral,
  cloud,
  tetrahedron,
  cube,
  octahedron,
  dodecahedron,
  icosahedron,
  tesseract,
};

constexpr bool is_solid(GroupLayout layout) { return layout >= GroupLayout::tetrahedron; }

std::vector<Vec> shell_layout(int count, int dimensions);
std::vector<Vec> ring_layout(int count);
std::vector<Vec> spiral_layout(int count, int dimensions, double windings);

// Random places for balls of this radius, none overlapping. Fewer than `count` if they do not fit.
std::vector<Vec> cloud_layout(int count, int dimensions, double radius, uint64_t seed);

std::vector<Vec> corners_of(GroupLayout solid);

// The pairs of a regular solid's corners that its edges join.
std::vector<std::pair<int, int>> edges_of(const std::vector<Vec>& corners);

}  // namespace infinisphere
