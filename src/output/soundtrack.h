#pragma once

#include <filesystem>

#include "base/errors.h"

namespace infinisphere {

// Any file with sound in it that libav reads.
struct Soundtrack {
  std::filesystem::path file;
  double start = 0;  // seconds into the file at which frame 0 is shown
};

// Seconds from `start` to the end, counted by decoding, since headers only estimate it. Throws
// `InputError` if the file has no sound there.
double length_of(const Soundtrack& soundtrack, const Cancel& cancel);

}  // namespace infinisphere
