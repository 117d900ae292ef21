#pragma once

#include <span>

#include "output/segment.h"

namespace infinisphere {

// Reads the lossless segments twice: to choose one palette for the film, and to draw with it.
void write_gif(std::span<const Segment> segments, const Encoding& encoding, Muxer& muxer,
               const Cancel& cancel);

}  // namespace infinisphere
