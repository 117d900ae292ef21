#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/settings.h"

namespace infinisphere::cli {
namespace {

void list_presets() {
  const std::vector<PresetSource> presets = built_in_presets();
  size_t width = 0;
  for (const PresetSource& preset : presets) width = std::max(width, preset.name.size());
  for (const PresetSource& preset : presets) {
    fmt::print("{:<{}}  {}\n", preset.name, width, description_of(preset));
  }
}

void run(const Arguments& arguments, const Cancel& /*cancel*/) {
  const std::vector<Override> overrides = overrides_of(arguments);
  if (!arguments.operand) {
    if (!overrides.empty()) throw InputError("--set needs the name of a preset to change");
    return list_presets();
  }
  const PresetSource source = built_in_preset(*arguments.operand);
  if (overrides.empty()) return fmt::print("{}", source.text);
  load_film(source, overrides);  // for its checks
  fmt::print("{}", preset_text(source, overrides));
}

}  // namespace

const Command kPresets{{"presets",
                        "[NAME]",
                        "List the built-in presets, or print one's TOML",
                        {},
                        R"(Examples:
  infinisphere presets
  infinisphere presets aurora > mine.toml
  infinisphere presets aurora --set shell.reflectance=0.8 > darker.toml
)"},
                       run};

}  // namespace infinisphere::cli
