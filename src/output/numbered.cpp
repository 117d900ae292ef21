#include "output/numbered.h"

#include <fmt/format.h>

#include <string>

namespace infinisphere {

std::optional<std::filesystem::path> numbered_name(const std::filesystem::path& pattern,
                                                   int frame) {
  constexpr size_t kLongestPattern = std::string_view("%099d").size();
  std::string name = pattern.filename().string();
  size_t start = name.rfind("%d");
  size_t length = 2;
  int width = 1;
  for (size_t at = name.find("%0"); at != std::string::npos; at = name.find("%0", at + 1)) {
    const size_t end = name.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || name[end] != 'd' || end + 1 - at > kLongestPattern) continue;
    start = at;
    length = end + 1 - at;
    width = std::stoi(name.substr(at + 1));
  }
  if (start == std::string::npos) return std::nullopt;
  return pattern.parent_path() / name.replace(start, length, fmt::format("{:0{}}", frame, width));
}

}  // namespace infinisphere
