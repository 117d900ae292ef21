#pragma once

#include <span>
#include <string>
#include <string_view>

namespace infinisphere {

// ASCII lower case, in any locale.
std::string lower(std::string_view text);

// Users' text made fit for a message: cut short if long, with control characters escaped.
std::string excerpt(std::string_view text);

// "; did you mean 'x'?" for the choice nearest to `word`, or nothing when none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> choices);

}  // namespace infinisphere
