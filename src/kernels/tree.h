#pragma once

#include "kernels/stage.h"

namespace infinisphere {

struct Bound {
  Vec center;
  double radius = 0;
  int id = 0;
};

// A tree of bounding balls over `bounds`, which it puts in the order of its leaves.
std::vector<Node> build_tree(std::vector<Bound>& bounds, int leaf_size);

}  // namespace infinisphere
