#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace infinisphere {

// Looks a file up by name each time, so it also sees a new file renamed into its place.
class FileWatch {
 public:
  explicit FileWatch(std::filesystem::path file) : file_(std::move(file)) {}

  // Whether it differs from when this was last called. True the first time.
  bool changed();

 private:
  using Stamp = std::array<int64_t, 4>;
  std::filesystem::path file_;
  std::optional<Stamp> last_;
};

}  // namespace infinisphere
