#pragma once

#include <filesystem>
#include <optional>

namespace infinisphere {

// The name of one frame of numbered stills; none if the file's own name has no pattern. The pattern
// is its last %0Nd, or failing that its last %d. Any other % is itself.
std::optional<std::filesystem::path> numbered_name(const std::filesystem::path& pattern, int frame);

}  // namespace infinisphere
