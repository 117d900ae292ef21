#pragma once

#include <vector>

#include "kernels/tiles.h"

namespace infinisphere {

// `count` points spread evenly over a pixel, over the fan and over the moments, in order of moment.
// No two share a row or a column, and a single one is the centre.
std::vector<SamplePoint> even_points(int count, int moments);

// 256 points, of which the first 4, 8, 16 and so on are each spread evenly.
std::vector<SamplePoint> progressive_points(int moments);

}  // namespace infinisphere
