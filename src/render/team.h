#pragma once

#include <functional>

#include "base/errors.h"

namespace infinisphere {

// The threads that work on one picture.
struct Team {
  int threads = 1;
  const Cancel* cancel = nullptr;

  // Calls `work(index, thread)` for each index below `count`, handing out `chunk` at a time. Throws
  // what `work` throws, or `Interrupted` on a cancel.
  void run(int count, int chunk, const std::function<void(int, int)>& work) const;
};

}  // namespace infinisphere
