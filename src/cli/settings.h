#pragma once

#include <vector>

#include "cli/arguments.h"
#include "output/files.h"
#include "preset/preset.h"

// What the options that several commands share come to.
namespace infinisphere::cli {

// From --set, and from the last of each of --size, --samples, --fps and --duration.
std::vector<Override> overrides_of(const Arguments& arguments);

struct Preset {
  PresetSource source;
  Film film;
};

// The command's preset with its overrides, and with the size and samples of --draft.
Preset load_preset(const Arguments& arguments);

// The file of -o, or else a free name made of the preset's and the `ending`. It is never the
// preset.
Output output_of(const Arguments& arguments, const Preset& preset, std::string_view ending);

int threads_of(const Arguments& arguments);
double time_of(const Arguments& arguments);

}  // namespace infinisphere::cli
