#pragma once

#include <string>

namespace infinisphere {

// The instruction set that Highway dispatches to, such as "AVX2".
std::string dispatched_target();

}  // namespace infinisphere
