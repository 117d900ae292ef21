#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace infinisphere::cli {

enum class Option : uint8_t {
  output,
  set,
  size,
  samples,
  time,
  fps,
  duration,
  draft,
  frames,
  codec,
  quality,
  encoder_option,
  audio,
  audio_start,
  shard,
  kind,
  angle,
  pixel,
  fan,
  bounces,
  theme,
  format,
  threads,
  quiet,
  help,
};

struct OptionInfo {
  Option option;
  std::string_view letter;  // empty for none
  std::string_view name;
  std::string_view value;  // its name in the help; empty for a flag
  std::string_view help;
};

// Every option of every command, in the order of `Option`.
std::span<const OptionInfo> all_options();

inline const OptionInfo& info(Option option) { return all_options()[static_cast<size_t>(option)]; }

}  // namespace infinisphere::cli
