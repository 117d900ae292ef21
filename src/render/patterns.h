#pragma once

#include <vector>

#include "kernels/tiles.h"

namespace infinisphere {

// `count` points spread evenly over a pixel, over the fan and over the moments, in order of moment.
// A square number is a square grid, and in 2D they stand in one row.
std::vector<SamplePoint> even_points(int count, int moments, int dimensions);

// 256 points, of which the first 4, 8, 16 and so on are each spread evenly.
std::vector<SamplePoint> progressive_points(int moments);

}  // namespace infinisphere
