#pragma once

#include <array>

#include "math/picture.h"
#include "scene/scene.h"

namespace reference {

// The linear light through a point of the picture, given in pixels: naive, in double, one bounce
// at a time. `lean` picks the ray of a 4D "average" fan, from 0 up to 1. Glass follows both
// branches down to a weight of `chance_below`, and then by chance.
std::array<double, 3> trace(const infinisphere::Scene& scene, infinisphere::Size size, double x,
                            double y, double lean = 0.5, double chance_below = 0.002);

// Clipped sRGB, from 0 to 255 and not rounded.
double code_of(double linear);

}  // namespace reference
