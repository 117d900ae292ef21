#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace infinisphere {

// Highway's numbers for the instruction sets that the kernels were built for and the CPU has, best
// first.
std::vector<int64_t> usable_targets();

// The name of the best, such as "AVX2".
std::string dispatched_target();

}  // namespace infinisphere
