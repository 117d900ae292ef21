#pragma once

#include <optional>
#include <vector>

#include "plot/figure.h"

namespace infinisphere {

// What the window should show under its controls, complete, so that another thread can draw it.
struct Shot {
  Size window;
  Scene scene;
  Samples samples;
  // In 2D this is the plot to draw. Otherwise it has the picture's size and the hits to follow.
  PlotRequest plot;
  std::vector<Aim> aims;
  Rect free_area;  // that the controls leave clear, in page units
};

// Where a picture of that shape stands in the window, in page units.
Rect picture_area(Size window, Size picture);

// Its size there, in pixels.
Size size_shown(const Shot& shot);

Bitmap draw_flat_shot(Renderer& renderer, const Shot& shot);

// From a picture of any size, which is enlarged. A ray's path is shown in an inset.
Bitmap draw_deep_shot(const Shot& shot, const Picture& picture);

}  // namespace infinisphere
