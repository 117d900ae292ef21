#pragma once

#include <string>

namespace infinisphere::testing {

// A valid preset of a tiny picture, drawn from all the keys and the whole of their ranges. A seed
// gives the same text with any compiler.
std::string random_preset(unsigned seed);

}  // namespace infinisphere::testing
