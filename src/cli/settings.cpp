#include "cli/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/values.h"
#include "render/renderer.h"

namespace infinisphere::cli {
namespace {

constexpr int kMostThreads = 1024;
constexpr int kDraftRows = 360;

// The same shape, never larger, and with the even sides that codecs want.
Size draft_size(Size size) {
  if (size.height <= kDraftRows) return size;
  const long pairs = std::lround(0.5 * size.width * kDraftRows / size.height);
  return {2 * std::max(1, static_cast<int>(pairs)), kDraftRows};
}

}  // namespace

std::vector<Override> overrides_of(const Arguments& arguments) {
  std::vector<Override> overrides =
      arguments.all(Option::set, [](std::string_view text) -> Override {
        return {"--set", std::string(text)};
      });
  for (const Option option : {Option::size, Option::samples, Option::fps, Option::duration}) {
    if (const auto text = arguments.text(option)) {
      overrides.push_back({fmt::format("--{}", info(option).name), *text});
    }
  }
  return overrides;
}

Preset load_preset(const Arguments& arguments) {
  Preset preset{find_preset(arguments.operand.value_or("")), {}};
  preset.film = load_film(preset.source, overrides_of(arguments));
  if (arguments.has(Option::draft)) {
    preset.film.size = draft_size(preset.film.size);
    if (!arguments.has(Option::samples)) preset.film.samples = 1;
  }
  return preset;
}

Output output_of(const Arguments& arguments, const Preset& preset, std::string_view ending) {
  Output output =
      choose_output(arguments.text(Option::output), std::string(preset.source.name).append(ending));
  if (preset.source.file) output.inputs.push_back(*preset.source.file);
  return output;
}

int threads_of(const Arguments& arguments) {
  const auto threads = arguments.get(Option::threads, integer_from(1, kMostThreads));
  return threads ? *threads : std::min(default_threads(), kMostThreads);
}

double time_of(const Arguments& arguments) {
  return arguments.get(Option::time, parse_seconds).value_or(0);
}

}  // namespace infinisphere::cli
