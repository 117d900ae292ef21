#pragma once

#include "math/picture.h"
#include "output/libav.h"

namespace infinisphere {

// Moves the samples into the frame's pixel format, which has the picture's colour model. Nothing
// is converted but the depth of 16-bit RGB; alpha is opaque.
void repack(const Picture& picture, AVFrame& frame);

}  // namespace infinisphere
