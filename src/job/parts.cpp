#include "job/parts.h"

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.h"
#include "job/run.h"

namespace infinisphere {

Parts::Parts(const Job& job, const Cancel& cancel) : folder_(parts_folder(job.output)) {
  const std::string name = digest(fmt::format("{}\n{}-{}", identity_of(job), job.first, job.last));
  lock_name_ = folder_ / fmt::format(".{}.lock", name);
  const int length = segment_length(job.encoding, job.last - job.first + 1);
  for (int first = job.first; first <= job.last; first += length) {
    const int last = std::min(job.last, first + length - 1);
    segments_.push_back(
        {folder_ / fmt::format("{}-{:06}-{:06}.nut", name, first, last), first, last - first + 1});
  }
  prepare_output({segments_[0].path});
  while (!job.shard && !(lock_ = try_lock(lock_name_, true))) pause_for_lock(cancel);
}

Parts::~Parts() {
  try {
    if (lock_) leave();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // What cannot be cleared away does no harm, and must not hide how the run ended.
  }
  rmdir(folder_.c_str());
}

void Parts::leave() {
  lock_.reset();
  const File alone = try_lock(lock_name_);
  if (!alone) return;
  for (const Segment& segment : segments_) {
    if (!discard_) break;
    // The claim clears away what a killed run left of the segment.
    const auto claim = PendingFile::try_claim({segment.path});
    std::filesystem::remove(segment.path);
  }
  std::filesystem::remove(lock_name_);
}

}  // namespace infinisphere
