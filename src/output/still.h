#pragma once

#include <string>
#include <string_view>

#include "output/formats.h"

namespace infinisphere {

// The bytes of a file, for a codec of stills and a picture in `encoding.layout()`. A `stamp` of
// plain ASCII is kept in the last `kStampReach` bytes, where viewers pass over it.
std::string encode_still(const Encoding& encoding, const Picture& picture,
                         std::string_view stamp = {});

constexpr size_t kStampReach = 128;

}  // namespace infinisphere
