#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>

#include "base/errors.h"
#include "base/text.h"
#include "preset/limits.h"
#include "preset/preset.h"

namespace infinisphere {
namespace {

namespace fs = std::filesystem;

struct BuiltIn {
  std::string_view name;
  std::string_view text;
};

constexpr BuiltIn kBuiltIns[] = {
#include "built_in_presets.inc"
};

std::optional<PresetSource> find_built_in(std::string_view name) {
  for (const BuiltIn& preset : kBuiltIns) {
    if (preset.name == lower(name))
      return {{std::string(preset.name), std::string(preset.text), {}}};
  }
  return {};
}

std::string advice(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltIn& preset : kBuiltIns) names.push_back(preset.name);
  const std::string nearest = suggestion(fs::path(name).stem().string(), names);
  return nearest.empty() ? "; 'infinisphere presets' lists them" : nearest;
}

// Stops once past the limit, since a pipe or a device may have no end.
std::string read_text(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 1 << 16> block{};
  while (file && text.size() <= kMostPresetBytes) {
    file.read(block.data(), block.size());
    text.append(block.data(), file.gcount());
  }
  if (!file.is_open() || file.bad()) {
    throw InputError(fmt::format("cannot read the preset '{}': {}", excerpt(path.string()),
                                 std::generic_category().message(errno)));
  }
  return text;
}

}  // namespace

std::vector<PresetSource> built_in_presets() {
  std::vector<PresetSource> presets;
  for (const BuiltIn& preset : kBuiltIns) presets.push_back(built_in_preset(preset.name));
  return presets;
}

PresetSource built_in_preset(std::string_view name) {
  if (auto preset = find_built_in(name)) return std::move(*preset);
  throw InputError(fmt::format("no built-in preset is named '{}'{}", excerpt(name), advice(name)));
}

PresetSource find_preset(std::string_view file_or_name) {
  const fs::path path(file_or_name);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::exists(status) && !fs::is_directory(status)) {
    return {path.stem().string(), read_text(path), path};
  }
  if (auto preset = find_built_in(file_or_name)) return std::move(*preset);
  const std::string name = excerpt(file_or_name);
  if (fs::is_directory(status)) {
    throw InputError(fmt::format("'{}' is a folder, not a preset file", name));
  }
  if (status.type() != fs::file_type::not_found) {
    throw InputError(fmt::format("cannot read the preset '{}': {}", name, error.message()));
  }
  throw InputError(
      fmt::format("no file or built-in preset is named '{}'{}", name, advice(file_or_name)));
}

}  // namespace infinisphere
