#pragma once

#include <span>
#include <vector>

#include "kernels/columns.h"
#include "kernels/stage.h"

namespace infinisphere {

// A rectangle of pixels.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// The fields of a batch of samples: the tracer reads the first three and writes the others.
enum SampleField : uint8_t {
  kSampleX,
  kSampleY,
  kSampleLean,  // from 0 up to 1 across a 4D pixel's fan
  kSampleColor,
  // How many wall bounces deep the ray looked for objects, or kScattered.
  kSampleDepth = kSampleColor + 3,
  kSampleFields
};
using Batch = Columns<kSampleFields>;

// The depth of a sample that went on from an object.
inline constexpr float kScattered = 1e9;

// Memory that one thread's tracer reuses.
struct TracerMemory {
  using Queue = Columns<18>;
  Queue flying, next_flying;
  Queue in_glass, next_in_glass;
  Columns<4> gains;
  std::vector<int> hits;  // of each sample
  std::vector<int> ids, other_ids;
};

// The tracer for one number of dimensions, on the best instruction set that the CPU has.
struct Tracer {
  // Keeps those of `ids` that a camera ray through `rect` may meet before any other object.
  void (*shortlist)(const Stage<float>& stage, const Rect& rect, std::span<const int> ids,
                    std::vector<int>& kept);
  // Traces samples that lie in a rectangle with the shortlist `ids`.
  void (*trace)(const Stage<float>& stage, std::span<const int> ids, Batch& batch,
                TracerMemory& memory);
};

template <int D>
Tracer tracer_in();

}  // namespace infinisphere
