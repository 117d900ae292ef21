#pragma once

#include "kernels/tracer.h"

namespace infinisphere {

// The samples that a pixel needs so that nothing slips between them is `direct + deeper × depth`:
// each bounce squeezes a reflection, until the wall has dimmed it out of sight at `deepest`.
struct Fineness {
  float direct = 0;
  float deeper = 0;
  float deepest = 0;
};

Fineness fineness_of(const Stage<float>& stage, const Shortlist& shortlist);

}  // namespace infinisphere
