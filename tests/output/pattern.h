#pragma once

#include <cmath>
#include <string>

#include "math/picture.h"

namespace infinisphere::testing {

// Drifting waves, different in each channel and frame, in any layout.
inline void draw_waves(int frame, Picture& picture) {
  const int channels = picture.planes() == 1 ? 3 : 1;
  for (int plane = 0; plane < picture.planes(); ++plane) {
    const Size size = picture.plane_size(plane);
    for (int y = 0; y < size.height; ++y) {
      for (int i = 0; i < size.width * channels; ++i) {
        const int x = i / channels;
        const int channel = plane + i % channels;
        const double value =
            0.5 + 0.3 * std::sin((0.05 + 0.02 * channel) * (x + 2.7 * frame) + 0.1 * y + channel);
        switch (picture.layout()) {
          case Layout::rgb8:
          case Layout::yuv420_8:
            picture.row(y, plane)[i] = value * 255;
            break;
          case Layout::rgb16:
            picture.row<uint16_t>(y)[i] = value * 65535;
            break;
          case Layout::linear:
            picture.row<float>(y)[i] = value * 40;
            break;
          default:
            picture.row<uint16_t>(y, plane)[i] = value * 1023;
        }
      }
    }
  }
}

inline std::string waves(Size size, Layout layout, int frames) {
  std::string bytes;
  Picture picture(size, layout);
  for (int frame = 0; frame < frames; ++frame) {
    draw_waves(frame, picture);
    bytes.append(picture.bytes().begin(), picture.bytes().end());
  }
  return bytes;
}

}  // namespace infinisphere::testing
