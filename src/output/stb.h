#pragma once

#include <string>

#include "output/formats.h"

namespace infinisphere {

// The bytes of an 8-bit PNG, a JPEG, a BMP, a TGA or a Radiance HDR file.
std::string encode_with_stb(const Encoding& encoding, const Picture& picture);

}  // namespace infinisphere
