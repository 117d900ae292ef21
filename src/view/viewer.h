#pragma once

#include <functional>

#include "base/errors.h"
#include "view/workpiece.h"

namespace infinisphere {

struct ViewerOptions {
  Size size{1280, 720};
  double time = 0;
  int threads = 1;
  std::function<void(const std::filesystem::path&)> wrote{};  // is told of each new file
};

// Opens the window, and returns when it is closed. However it ends, dropped keys are written.
void run_viewer(Workpiece workpiece, const ViewerOptions& options, const Cancel& cancel);

}  // namespace infinisphere
