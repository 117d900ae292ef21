#pragma once

#include <vector>

#include "plot/canvas.h"

namespace infinisphere {

// A line on the page.
struct Stroke {
  Vec from;
  Vec to;
  Paint paint;
};

// Draws very many strokes within `area` as a photograph would: their opacities are summed in each
// pixel, and the exposure is set by the mean. Painting them one over another would be slow, and
// would fill every pixel. `depth` is the optical depth that a typical pixel gets.
void draw_density(Canvas& canvas, const Rect& area, const std::vector<Stroke>& strokes,
                  double depth);

}  // namespace infinisphere
