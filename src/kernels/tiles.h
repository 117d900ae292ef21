#pragma once

#include <span>
#include <vector>

#include "base/errors.h"
#include "kernels/tracer.h"
#include "math/image.h"

namespace infinisphere {

inline constexpr int kTileSide = 64;

// One picture's worth of tracing.
struct Exposure {
  std::span<const Stage<float>> moments;
  // All go into every pixel, unless `adaptive`: then a pixel takes the first 4, 8, 16 and so on,
  // until it looks converged.
  std::span<const SamplePoint> points;
  bool adaptive = false;
  // If `adaptive`, a factor on the squared error of a pixel whose rays go on from an object.
  float scattered_care = 1;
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
  Pixels pixels;
  Painting painting;
  Columns<2> shares;  // for each sample of the batch, a pixel of the painting and how much of it
  Columns<7> corners;
  Batch batch;
  TracerMemory tracer;
  Image light;
};

// `tile` is at most kTileSide across, and starts at a multiple of it. Returns early on a cancel.
void expose_tile(const Exposure& exposure, const Area& tile, TileMemory& memory);

// From a few of the tile's pixels, the sum over all that see mirrors or glass of how far one sample
// is from the pixel's mean, in 8-bit codes.
float grain_in_tile(const Exposure& exposure, const Area& tile, TileMemory& memory);

}  // namespace infinisphere
