#include <fmt/format.h>

#include "base/text.h"
#include "job/frame_loop.h"
#include "job/run.h"
#include "output/numbered.h"
#include "output/pending_file.h"
#include "output/still.h"

namespace infinisphere {

// Each still is stamped with its job and frame, so the files themselves are the record of what is
// finished, and nothing else is left in their folder.
std::filesystem::path make_stills(Run& run) {
  const Job& job = run.job;
  if (job.first != job.last && !numbered_name(job.output.path, 0)) {
    throw InputError(fmt::format(
        "{} names one picture, but there are {} frames; number them, as in frames/%04d{}",
        in_quotes(job.output.path), job.last - job.first + 1, extension_of(job.output.path)));
  }
  const auto output_of = [&](int frame) {
    Output output = job.output;
    output.path = numbered_name(output.path, frame).value_or(output.path);
    return output;
  };
  const auto stamp_of = [identity = digest(identity_of(job))](int frame) {
    return fmt::format("infinisphere job {} frame {}.", identity, frame);
  };

  std::vector<int> missing;
  for (int frame = job.first; frame <= job.last; ++frame) {
    stop_if(run.cancel);
    if (!run.shares(frame - job.first)) continue;
    const Output output = output_of(frame);
    check_replaceable(output);
    ++run.progress.total;
    if (tail_of(output.path, kStampReach).find(stamp_of(frame)) == std::string::npos) {
      missing.push_back(frame);
    } else {
      ++run.progress.reused;
    }
  }
  prepare_output(output_of(job.last));

  FrameLoop loop(job.encoding, job.threads, run.source, run.kept, run.cancel);
  run.show(Progress::Stage::rendering);
  for (const int frame : missing) {
    const auto write = [&, frame](const Picture& picture) {
      write_file(output_of(frame), encode_still(job.encoding, picture, stamp_of(frame)));
    };
    loop.add(frame, write, 1);
    ++run.progress.rendered;
    run.show(Progress::Stage::rendering);
  }
  loop.finish();
  return job.output.path;
}

}  // namespace infinisphere
