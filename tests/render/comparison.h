#pragma once

#include <string>
#include <vector>

#include "math/picture.h"
#include "scene/scene.h"

namespace infinisphere {

// Three for each pixel, row by row: 8-bit codes, or linear light.
using Values = std::vector<double>;

Values rendered(const Scene& scene, Size size, Samples samples, Layout layout = Layout::rgb8,
                int threads = 2);
Values values_of(const Picture& picture);

// Codes from the reference tracer, at the renderer's sample points.
Values reference_codes(const Scene& scene, Size size, int samples, double chance_below = 0.002);

// The pixels in which some channel differs by more than `tolerance`.
int pixels_apart(const Values& a, const Values& b, double tolerance);
double psnr(const Values& a, const Values& b);
double mean(const Values& values);
bool all_finite(const Values& values);

}  // namespace infinisphere
