#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "math/color.h"

namespace infinisphere {

// The linear colour of "#rrggbb" or of a CSS name, in lower case.
std::optional<Rgb> color_named(std::string_view name);

std::vector<std::string_view> color_names();

}  // namespace infinisphere
