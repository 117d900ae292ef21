#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "base/errors.h"
#include "output/files.h"
#include "output/formats.h"
#include "output/soundtrack.h"

namespace infinisphere {

struct Shard {
  int index = 0;
  int count = 1;
};

// A film, or numbered stills, to be made.
struct Job {
  Output output;
  Encoding encoding;
  int first = 0;  // frame
  int last = 0;   // included
  // Any text that differs whenever the frame source would draw a frame differently. Work is
  // resumed only under the same text, encoding and version of the program.
  std::string fingerprint;
  int threads = 1;
  std::optional<Shard> shard{};
  std::optional<Soundtrack> soundtrack{};
};

// Fills the picture, at its size and in its layout. Called on the thread that runs the job.
using FrameSource = std::function<void(int frame, Picture& picture)>;

struct Progress {
  enum class Stage : uint8_t { rendering, waiting, joining };  // waiting is for another process

  Stage stage = Stage::rendering;
  int total = 0;     // frames in the job, or in its shard
  int rendered = 0;  // by this run
  int reused = 0;    // finished by another run
};

// Where a film's segments wait to be joined: OUTPUT.parts.
std::filesystem::path parts_folder(const Output& output);

// Checks all that can be checked, throwing `InputError`; renders what is missing while other
// threads encode it; and, unless the job is a shard, joins the film. Returns what it wrote: the
// film, the pattern of the stills, or a shard's folder of segments. `report` is called on this
// thread. After a failure or `Interrupted`, the same job goes on from what was finished.
std::filesystem::path run_job(const Job& job, const FrameSource& source,
                              const std::function<void(const Progress&)>& report,
                              const Cancel& cancel);

}  // namespace infinisphere
