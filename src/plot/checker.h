#pragma once

#include "plot/section.h"

namespace infinisphere {

// The colour of a point of the surface.
Rgb color_at(const Box& box, int dimensions, const Vec& point);
Rgb color_at(const Plane& plane, const Vec& point);

// The stretches of a section's `corners` that lie on a checkered surface, each in the colour that a
// ray meets there. There are none if the cells are too small to see in the `window`.
std::vector<Stripe> stripes_of(const Box& box, int dimensions, const Sheet& sheet,
                               const Bounds& window, const std::vector<Vec>& corners);
std::vector<Stripe> stripes_of(const Plane& plane, const Sheet& sheet, const Bounds& window,
                               const std::vector<Vec>& corners);

}  // namespace infinisphere
