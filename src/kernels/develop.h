#pragma once

#include "math/image.h"
#include "scene/scene.h"

namespace infinisphere {

// From linear light to a picture's pixels: bloom is added, then come the tone map and sRGB.
struct Development {
  const Image* image = nullptr;  // as high as the picture, or one row that is repeated
  Tonemap tonemap = Tonemap::clip;
  // The blurred light, as wide as the picture; each of its rows stands for `glow_rows` of them.
  const Image* glow = nullptr;
  int glow_rows = 1;
  float bloom = 0;
  float glow_radius = 1e9;  // in pixels from the middle, beyond which there is none
};

// Both write rows `y` and `y + 1` of a picture, for an even `y`.
void develop_rows(const Development& development, int y, Picture& to, Image& scratch);
void convert_rows(const Picture& rgb8, int y, Picture& to, Image& scratch);

}  // namespace infinisphere
