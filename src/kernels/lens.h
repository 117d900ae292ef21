#pragma once

#include "math/picture.h"
#include "scene/scene.h"

namespace infinisphere {

// How pixels map onto a projection's own coordinates.
struct Lens {
  double middle_x = 0;
  double middle_y = 0;
  // From one pixel to the next: a tangent in perspective, a length in a parallel view, else turns.
  double pitch_x = 0;
  double pitch_y = 0;
};

// The pixels that the field of view spans.
inline int side_in_view(int dimensions, Size size) {
  return dimensions == 2 ? size.width : std::min(size.width, size.height);
}

inline Lens lens_of(const Camera& camera, int dimensions, Size size) {
  const double side = side_in_view(dimensions, size);
  double pitch_x = 0;
  switch (camera.projection) {
    case Projection::perspective:
      pitch_x = 2 * std::tan(radians(camera.fov) / 2) / side;
      break;
    case Projection::fisheye:
      pitch_x = camera.fov / 360 / side;
      break;
    case Projection::equirect:
      pitch_x = 1. / size.width;
      break;
    case Projection::parallel:
      pitch_x = camera.width / side;
      break;
  }
  const double pitch_y = camera.projection == Projection::equirect ? 0.5 / size.height : pitch_x;
  return {size.width / 2., size.height / 2., pitch_x, dimensions == 2 ? 0 : pitch_y};
}

}  // namespace infinisphere
