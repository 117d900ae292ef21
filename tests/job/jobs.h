#pragma once

#include "job/job.h"
#include "output/decode.h"
#include "output/pattern.h"

namespace infinisphere::testing {

constexpr Size kSmall{64, 48};

inline Job job_for(const Sandbox& box, const std::string& name, const char* codec, int frames) {
  return {{box / name}, {&codec_named(codec), kSmall}, 0, frames - 1, "waves", 2};
}

// Returns the frames that had to be drawn. It is interrupted on coming to frame `stop`.
inline std::vector<int> make(const Job& job, int stop = -1) {
  std::vector<int> drawn;
  const auto source = [&](int frame, Picture& picture) {
    if (frame == stop) throw Interrupted("interrupted");
    drawn.push_back(frame);
    draw_waves(frame, picture);
  };
  run_job(
      job, source, [](const Progress&) {}, Cancel(false));
  return drawn;
}

}  // namespace infinisphere::testing
