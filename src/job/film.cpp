#include "job/frame_loop.h"
#include "job/parts.h"
#include "job/run.h"
#include "output/join.h"

namespace infinisphere {
namespace {

using Stage = Progress::Stage;

bool reuse(Run& run, const Segment& segment) {
  stop_if(run.cancel);
  if (!is_finished(segment)) return false;
  run.progress.reused += segment.frames;
  return true;
}

// False if another process is at work on it.
bool take_on(Run& run, FrameLoop& loop, const Segment& segment) {
  std::unique_ptr<PendingFile> file = PendingFile::try_claim({segment.path});
  if (!file) return false;
  if (reuse(run, segment)) return true;
  const auto writer = std::make_shared<SegmentWriter>(std::move(file), segment.frames,
                                                      run.job.encoding, run.job.threads);
  for (int i = 0; i < segment.frames; ++i) {
    loop.add(
        segment.first + i, [writer](const Picture& picture) { writer->add(picture); },
        i + 1 == segment.frames ? segment.frames : 0);
    ++run.progress.rendered;
    run.show(Stage::rendering);
  }
  return true;
}

void render_missing(Run& run, const std::vector<Segment>& segments) {
  std::vector<Segment> missing;
  for (int i = 0; i < std::ssize(segments); ++i) {
    if (!run.shares(i)) continue;
    run.progress.total += segments[i].frames;
    if (!reuse(run, segments[i])) missing.push_back(segments[i]);
  }
  FrameLoop loop(run.job.encoding, 1, run.source, run.kept, run.cancel);
  run.show(Stage::rendering);
  while (true) {
    std::erase_if(missing, [&](const Segment& segment) { return take_on(run, loop, segment); });
    loop.finish();
    if (missing.empty()) return;
    run.show(Stage::waiting);
    pause_for_lock(run.cancel);
  }
}

}  // namespace

std::filesystem::path make_film(Run& run) {
  const Job& job = run.job;
  prepare_output(job.output);
  Parts parts(job, run.cancel);
  render_missing(run, parts.segments());
  if (job.shard) return parts_folder(job.output);

  run.show(Stage::joining);
  const auto file = PendingFile::claim(job.output, run.cancel);
  join_segments(parts.segments(), job.encoding, job.soundtrack, *file, run.cancel);
  file->sync();  // before the segments go
  std::filesystem::path name = file->commit();
  parts.discard();
  return name;
}

}  // namespace infinisphere
