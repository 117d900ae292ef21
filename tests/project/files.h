#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace infinisphere::testing {

inline std::filesystem::path in_project(const std::filesystem::path& path) {
  return SOURCE_DIR / path;
}

// The files with that extension in a folder of the project and below it, named from the project's.
inline std::vector<std::filesystem::path> files_in(const char* folder, const char* extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(in_project(folder))) {
    if (entry.path().extension() != extension) continue;
    files.push_back(entry.path().lexically_relative(SOURCE_DIR));
  }
  std::ranges::sort(files);
  return files;
}

inline std::vector<std::string> lines_of(const std::filesystem::path& path) {
  std::ifstream file(in_project(path));
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace infinisphere::testing
