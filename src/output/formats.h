#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "math/picture.h"

namespace infinisphere {

enum class Quality : uint8_t { web, high, master, draft };
constexpr std::string_view kQualityNames[] = {"web", "high", "master"};

// How one codec makes one quality.
struct Recipe {
  Layout layout;                  // what the renderer is asked for
  std::string_view pixel_format;  // libav's name for what the encoder takes; empty for stb
  std::string_view options;       // "key=value key=value"
  // Frames in a segment, if they are predicted: enough that its key frame adds little to the size.
  int segment = 120;
};

// A row of the table of formats.
struct Codec {
  enum class Kind : uint8_t { video, gif, still };

  std::string_view name;
  Kind kind;
  std::array<std::string_view, 3> extensions;  // of the files that can hold it, its own first
  std::string_view encoder;                    // libav's
  Size step;                                   // width and height must divide by these
  bool predicts;                               // whether frames lean on other frames
  std::string_view options;                    // at every quality
  std::array<Recipe, 4> recipes;               // in the order of `Quality`
};

// An extension's default codec is the first here that it can hold.
std::span<const Codec> all_codecs();

// What `--codec` may name.
std::vector<std::string_view> video_codec_names();

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// The default codec for a file of this name; null if the extension is not known.
const Codec* default_codec(const std::filesystem::path& path);

// "a.xyz" gets an `InputError` that lists the extensions of stills, and of films if `films`.
const Codec& require_codec(const std::filesystem::path& path, bool films);

// The codec of that name, from `video_codec_names()`.
const Codec& codec_named(std::string_view name);

// Frames a second.
struct Rate {
  int numerator = 30;
  int denominator = 1;
};

// Everything that decides how pictures become a file.
struct Encoding {
  const Codec* codec = nullptr;
  Size size;
  Rate rate{};
  Quality quality = Quality::high;
  std::vector<std::pair<std::string, std::string>> options{};  // the user's, for libav
  bool spherical = false;                                      // an equirectangular film

  const Recipe& recipe() const { return codec->recipes[static_cast<size_t>(quality)]; }
  Layout layout() const { return recipe().layout; }
};

// Throws an `InputError`, which says what would work, if a file of this name cannot be made so.
void check_encoding(const Encoding& encoding, const std::filesystem::path& path);

}  // namespace infinisphere
