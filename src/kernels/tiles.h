#pragma once

#include <span>
#include <vector>

#include "base/errors.h"
#include "kernels/tracer.h"
#include "math/image.h"

namespace infinisphere {

inline constexpr int kTileSide = 64;

// One sample's place in every pixel, from 0 up to 1.
struct SamplePoint {
  float x = 0.5;
  float y = 0.5;
  float lean = 0.5;  // across a 4D fan
  int moment = 0;
};

// How the samples of a pixel are averaged. A light far brighter than white would swamp every pixel
// that it grazes and so look jagged; each sample therefore counts only as much as it can show.
struct Averaging {
  float ceiling = 1;  // on each channel
  bool soft = false;  // in place of the ceiling, samples are weighted by 1 / (1 + their peak)
};

// One picture's worth of tracing.
struct Exposure {
  std::span<const Stage<float>> moments;
  // All go into every pixel, unless `adaptive`: then a pixel takes the first 4, 8, 16 and so on,
  // until it looks converged.
  std::span<const SamplePoint> points;
  bool adaptive = false;
  Averaging averaging;
  Image* image = nullptr;
  // If not null, gets the plain mean of the light, halved in size `halvings` times.
  Image* glow = nullptr;
  int halvings = 0;
  const Cancel* cancel = nullptr;
};

// Memory that one thread reuses from tile to tile.
struct TileMemory {
  using Shortlists = std::vector<Shortlist>;  // one for each moment
  std::array<Shortlists, 4> shortlists;       // for a tile, its quarters, and so on
  Columns<18> pixels;
  Columns<7> corners;
  Batch batch;
  TracerMemory tracer;
  Image light;
};

// `tile` is at most kTileSide across, and starts at a multiple of it. Returns early on a cancel.
void expose_tile(const Exposure& exposure, const Area& tile, TileMemory& memory);

}  // namespace infinisphere
