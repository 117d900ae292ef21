#pragma once

#include <span>
#include <vector>

#include "kernels/pixels.h"
#include "kernels/stage.h"

namespace infinisphere {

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

// For the camera rays of a small area, which balls they can meet on which chords, in order. The
// rays fall into bands by their angle from the axis, and each band has a list of its own.
struct Timetable {
  static constexpr int kMostStops = 96;
  static constexpr int kMostBands = 32;
  static constexpr int kMostBalls = 1024;

  bool usable = false;
  // A ray's band is the sum of these times its orbit's distance, its orbit's start, and 1.
  std::array<float, 3> band{};
  // A stop is chord + ball / kMostBalls. After a band's last comes `horizon`, the first chord that
  // was not looked at.
  alignas(64) std::array<float, kMostBands*(kMostStops + 1)> stops{};
  int length = 0;  // stops to try; one more says where the list was cut off
  float horizon = 0;
  bool all_cut = false;  // whether to take it that some ball cuts the plane of every ray
  bool plain = false;    // whether every ball is inside the wall, and none holds the eye
  Table<float> balls;
  std::vector<float> ids;   // of those, in the stage
  std::vector<int> solids;  // which are not in the timetable

  // Stop number `n` of each band.
  float* round(int n) { return stops.data() + n * kMostBands; }
  const float* round(int n) const { return stops.data() + n * kMostBands; }
};

// What the camera rays of an area can meet before any other object.
struct Shortlist {
  std::vector<int> ids;
  float from_axis = 0;  // in pixels, of the area's nearest
  Timetable timetable;
};

// Memory that one thread's tracer reuses.
struct TracerMemory {
  using Queue = Columns<18>;
  Queue flying, next_flying;
  Queue in_glass, next_in_glass;
  Queue far_flying;   // rays that a hop has not brought to an end
  Columns<1> missed;  // places in the queue in work, of rays that must go to another
  Columns<4> gains;
  std::vector<int> hits;  // of each sample
  std::vector<int> ids, other_ids;
};

// The tracer for one number of dimensions, on the best instruction set that the CPU has.
struct Tracer {
  // Keeps those of `ids` that belong on the area's shortlist.
  void (*shortlist)(const Stage<float>& stage, const Area& area, std::span<const int> ids,
                    Shortlist& shortlist);
  // Paints the reflections of `ids` in an area of at most kCellSide. False if its rays bend too
  // much, or go too deep.
  bool (*paint)(const Stage<float>& stage, const Area& area, std::span<const int> ids,
                const Brush& brush, Painting& painting);
  // Fills in a shortlist's timetable, if that pays for this many rays.
  void (*schedule)(const Stage<float>& stage, const Area& area, int rays, Shortlist& shortlist);
  // Traces samples that lie in the shortlist's area.
  void (*trace)(const Stage<float>& stage, const Shortlist& shortlist, Batch& batch,
                TracerMemory& memory);
};

template <int D>
Tracer tracer_in();

}  // namespace infinisphere
