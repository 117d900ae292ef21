#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "film/film.h"

// Everything here throws `InputError` for bad input, with a message of one or more lines.
namespace infinisphere {

struct PresetSource {
  std::string name;  // a built-in preset's, or the file's without folder and extension
  std::string text;
  std::optional<std::filesystem::path> file;  // none for a built-in preset
};

// Reads the file of that name if there is one, or else takes the built-in preset.
PresetSource find_preset(std::string_view file_or_name);

// The presets compiled into the program, in the order in which to list them.
std::vector<PresetSource> built_in_presets();
PresetSource built_in_preset(std::string_view name);

// A preset's `description`, without the work of loading its film.
std::string description_of(const PresetSource& source);

// A change to a preset from the command line, as typed. `flag` is "--set", with a `value` of
// "KEY=VALUE", or one that stands for a key: "--size", "--samples", "--fps" or "--duration".
struct Override {
  std::string flag;
  std::string value;
};

// Applies the overrides, those of "--set" first and otherwise in order, and checks the result.
Film load_film(const PresetSource& source, std::span<const Override> overrides = {});

// The TOML of a preset that gives the same film with no overrides. Comments are not kept.
std::string preset_text(const PresetSource& source, std::span<const Override> overrides);

}  // namespace infinisphere
