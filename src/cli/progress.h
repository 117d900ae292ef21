#pragma once

#include <filesystem>

#include "cli/arguments.h"
#include "job/job.h"

namespace infinisphere::cli {

// Runs the job with its progress on stderr, unless --quiet, and then announces the result.
void run_with_progress(const Arguments& arguments, const Job& job, const FrameSource& source,
                       const Cancel& cancel);

// The last line of a command that writes a file: its name, on stdout.
void announce(const std::filesystem::path& file);

}  // namespace infinisphere::cli
