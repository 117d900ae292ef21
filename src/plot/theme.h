#pragma once

#include <string_view>

#include "math/color.h"
#include "plot/canvas.h"

namespace infinisphere {

struct Theme {
  Paint paper;
  Paint panel;   // within the wall, and behind charts
  Paint grid;    // faint lines
  Paint ink;     // text
  Paint muted;   // lesser text
  Paint wall;    //
  Paint lost;    // a ray that gathers no light
  Paint accent;  // the camera
  Paint guide;   // the caustic circle
  Paint white;   // stands for white light
  // The range of OKLab lightness in which a colour stands out from the paper.
  double darkest;
  double lightest;
};

inline constexpr std::string_view kThemeNames[] = {"dark", "light"};
extern const std::array<Theme, 2> kThemes;

Paint paint_of(const Rgb& color);

// The hue of `color`, however dim or bright it is, as a line that shows on this paper.
Paint line_paint(const Theme& theme, const Rgb& color);

// From deep violet at 0 to pale yellow at 1, evenly in lightness.
Paint ramp(double share);

uint32_t premultiplied(const Paint& paint);

}  // namespace infinisphere
