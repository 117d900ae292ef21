#pragma once

#include <vector>

#include "job/job.h"
#include "output/segment.h"

namespace infinisphere {

// A job's segments in OUTPUT.parts/, which other runs, of this job or another, may be using too.
// Their names carry a digest of the job. Runs that mean to join them hold a shared lock, so that
// only the last of those deletes them.
class Parts {
 public:
  Parts(const Job& job, const Cancel& cancel);
  Parts(const Parts&) = delete;

  // Removes the folder if it is empty.
  ~Parts();

  const std::vector<Segment>& segments() const { return segments_; }

  // The film is in place, so the segments go with this object.
  void discard() { discard_ = true; }

 private:
  void leave();

  std::filesystem::path folder_;
  std::filesystem::path lock_name_;
  std::vector<Segment> segments_;
  File lock_;
  bool discard_ = false;
};

}  // namespace infinisphere
