#pragma once

#include <string>
#include <string_view>

namespace infinisphere {

// Sixteen hexadecimal digits, the same on every machine.
std::string digest(std::string_view text);

}  // namespace infinisphere
