#include "kernels/tree.h"

#include <algorithm>
#include <span>

namespace infinisphere {
namespace {

// Halves the bounds across the longest side of the box that holds their centres.
void grow(std::vector<Bound>& all, int first, int count, int leaf_size, std::vector<Node>& tree) {
  const std::span bounds(all.data() + first, count);
  Vec low = bounds[0].center;
  Vec high = low;
  for (const Bound& bound : bounds) {
    for (int i = 0; i < kMaxDimensions; ++i) {
      low[i] = std::min(low[i], bound.center[i]);
      high[i] = std::max(high[i], bound.center[i]);
    }
  }
  Node node{.center = (low + high) / 2, .first = first};
  for (const Bound& bound : bounds) {
    node.radius = std::max(node.radius, length(bound.center - node.center) + bound.radius);
  }
  const size_t index = tree.size();
  tree.push_back(node);
  if (count <= leaf_size) {
    tree[index].count = count;
  } else {
    const Vec sides = high - low;
    const auto axis = static_cast<int>(std::ranges::max_element(sides.e) - sides.e.begin());
    const int half = count / 2;
    std::nth_element(
        bounds.begin(), bounds.begin() + half, bounds.end(),
        [axis](const Bound& a, const Bound& b) { return a.center[axis] < b.center[axis]; });
    grow(all, first, half, leaf_size, tree);
    grow(all, first + half, count - half, leaf_size, tree);
  }
  tree[index].next = static_cast<int>(tree.size());
}

}  // namespace

std::vector<Node> build_tree(std::vector<Bound>& bounds, int leaf_size) {
  // Planes would make every node above them endless, so they stand first, in a leaf of their own.
  const auto endless =
      static_cast<int>(std::partition(bounds.begin(), bounds.end(),
                                      [](const Bound& bound) { return bound.radius > kFar / 2; }) -
                       bounds.begin());
  std::vector<Node> tree;
  if (endless > 0) grow(bounds, 0, endless, endless, tree);
  const int rest = static_cast<int>(bounds.size()) - endless;
  if (rest > 0) grow(bounds, endless, rest, leaf_size, tree);
  return tree;
}

}  // namespace infinisphere
