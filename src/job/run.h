#pragma once

#include "job/job.h"

namespace infinisphere {

// One run of a job.
struct Run {
  const Job& job;
  const FrameSource& source;
  const std::function<void(const Progress&)>& report;
  const Cancel& cancel;
  Progress progress{};
  std::atomic<int> kept = 0;  // frames that this run has put on disk for good

  // Whether the job's `index`th segment or still is in this run's share.
  bool shares(int index) const {
    return !job.shard || index % job.shard->count == job.shard->index;
  }

  void show(Progress::Stage stage) {
    progress.stage = stage;
    report(progress);
  }
};

// All that decides the pixels of the job's frames and how they are stored, as text.
std::string identity_of(const Job& job);

std::filesystem::path make_film(Run& run);
std::filesystem::path make_stills(Run& run);

}  // namespace infinisphere
