#pragma once

// Read before Highway's headers. The kernels are compiled for these targets alone, beside the plain
// fallback: a scalable vector (SVE, RVV) cannot be a member of a struct, and Highway's finer grades
// of x86 and NEON would lengthen the build and speed up nothing.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
