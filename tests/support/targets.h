#pragma once

#include <hwy/highway.h>

#include "kernels/targets.h"
#include "support/catch.h"

namespace infinisphere {

// Runs `test` once on each instruction set that the kernels were built for and the CPU has.
template <class Test>
void on_each_target(const Test& test) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } restore;
  const std::vector<int64_t> targets = usable_targets();
  REQUIRE_FALSE(targets.empty());
  for (const int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    INFO("on " << hwy::TargetName(target));
    test();
  }
}

}  // namespace infinisphere
