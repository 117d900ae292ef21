#include "output/formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "output/encoder.h"
#include "output/files.h"

namespace infinisphere {
namespace {

using enum Codec::Kind;
using enum Layout;

constexpr Recipe kStb{rgb8, "", ""};
constexpr Recipe kStbLinear{linear, "", ""};
constexpr Recipe kPalette{rgb8, "pal8", ""};

// docs/formats.md has the measurements behind these settings. Each codec's recipes are web, high,
// master and draft. Every segment must stand alone and share its headers with the others: hence
// `stitchable`, closed groups of pictures, and no note of the machine in x265's headers.
// Above speed 6, libaom stops following chroma, which ruins saturated colours.
// clang-format off
constexpr Codec kCodecs[] = {
    {"h264", video, {".mp4", ".mov", ".mkv"}, "libx264", {2, 2}, true,
     "x264-params=stitchable=1 chromaoffset=-2",
     {{{yuv420_8, "yuv420p", "preset=veryfast crf=20"},
       {yuv420_8, "yuv420p", "preset=superfast crf=18", 60},
       {yuv420_10, "yuv420p10", "preset=faster crf=8 rc-lookahead=10"},
       {yuv420_8, "yuv420p", "preset=ultrafast crf=23", 60}}}},
    {"hevc", video, {".mp4", ".mov", ".mkv"}, "libx265", {2, 2}, true,
     "x265-params=open-gop=0:info=0:log-level=error",
     {{{yuv420_8, "yuv420p", "preset=superfast crf=22"},
       {yuv420_8, "yuv420p", "preset=superfast crf=15"},
       {yuv420_10, "yuv420p10", "preset=fast crf=8"},
       {yuv420_8, "yuv420p", "preset=ultrafast crf=26"}}}},
    {"vp9", video, {".webm", ".mp4", ".mkv"}, "libvpx-vp9", {2, 2}, true,
     "b=0 row-mt=1 lag-in-frames=0",
     {{{yuv420_8, "yuv420p", "deadline=realtime cpu-used=6 crf=32"},
       {yuv420_8, "yuv420p", "deadline=realtime cpu-used=6 crf=18"},
       {yuv420_10, "yuv420p10", "deadline=good cpu-used=5 crf=8"},
       {yuv420_8, "yuv420p", "deadline=realtime cpu-used=8 crf=40"}}}},
    {"av1", video, {".mp4", ".webm", ".mkv"}, "libaom-av1", {2, 2}, true,
     "b=0 row-mt=1 lag-in-frames=0 usage=realtime",
     {{{yuv420_8, "yuv420p", "cpu-used=6 crf=32"},
       {yuv420_8, "yuv420p", "cpu-used=6 crf=18"},
       {yuv420_10, "yuv420p10", "cpu-used=6 crf=8"},
       {yuv420_8, "yuv420p", "cpu-used=8 crf=40"}}}},
    {"prores", video, {".mov", ".mkv"}, "prores_ks", {2, 1}, false,
     "flags=+qscale",
     {{{yuv422_10, "yuv422p10", "profile=lt global_quality=1180"},
       {yuv422_10, "yuv422p10", "profile=hq global_quality=472"},
       {yuv422_10, "yuv422p10", "profile=hq global_quality=236"},
       {yuv422_10, "yuv422p10", "profile=proxy global_quality=1180"}}}},
    {"hap", video, {".mov"}, "hap", {4, 4}, false, "",
     {{{rgb8, "rgba", "format=hap"},
       {rgb8, "rgba", "format=hap_q"},
       {rgb8, "rgba", "format=hap_q"},
       {rgb8, "rgba", "format=hap"}}}},
    {"ffv1", video, {".mkv"}, "ffv1", {1, 1}, false, "g=1",
     {{{rgb8, "bgr0", ""}, {rgb8, "bgr0", ""}, {rgb16, "gbrp10", ""}, {rgb8, "bgr0", ""}}}},
    {"gif", gif, {".gif"}, "gif", {1, 1}, false, "", {kPalette, kPalette, kPalette, kPalette}},
    {"png", still, {".png"}, "png", {1, 1}, false, "pred=up compression_level=2",
     {{kStb, kStb, {rgb16, "rgb48be", ""}, kStb}}},
    {"jpeg", still, {".jpg", ".jpeg"}, "", {1, 1}, false, "", {kStb, kStb, kStb, kStb}},
    {"bmp", still, {".bmp"}, "", {1, 1}, false, "", {kStb, kStb, kStb, kStb}},
    {"tga", still, {".tga"}, "", {1, 1}, false, "", {kStb, kStb, kStb, kStb}},
    {"hdr", still, {".hdr"}, "", {1, 1}, false, "",
     {kStbLinear, kStbLinear, kStbLinear, kStbLinear}},
    {"exr", still, {".exr"}, "exr", {1, 1}, false, "",
     {{{linear, "gbrpf32", "format=half compression=zip16"},
       {linear, "gbrpf32", "format=float compression=rle"},
       {linear, "gbrpf32", "format=float compression=zip16"},
       {linear, "gbrpf32", "format=float compression=none"}}}},
};
// clang-format on

// A GIF counts in hundredths of a second, and browsers slow a delay of one to a tenth.
constexpr int kFastestGif = 50;

bool holds(std::string_view extension, const Codec& codec) {
  return !extension.empty() && std::ranges::count(codec.extensions, extension) > 0;
}

// "a, b or c"
std::string either(std::vector<std::string_view> words) {
  std::erase(words, "");
  if (words.size() < 2) return words.empty() ? "none" : std::string(words[0]);
  return fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::string extensions_where(bool stills) {
  std::vector<std::string_view> found;
  for (const Codec& codec : kCodecs) {
    if ((codec.kind == still) != stills) continue;
    for (const std::string_view extension : codec.extensions) {
      if (std::ranges::count(found, extension) == 0) found.push_back(extension);
    }
  }
  return either(found);
}

// "; .webm can hold vp9 or av1", as far as this FFmpeg goes.
std::string other_codecs(const std::string& extension) {
  std::vector<std::string_view> names;
  for (const Codec& codec : kCodecs) {
    if (codec.kind == video && holds(extension, codec) && has_encoder(codec.encoder)) {
      names.push_back(codec.name);
    }
  }
  return names.empty() ? "" : fmt::format("; for {} use --codec {}", extension, either(names));
}

void check_size(const Codec& codec, Size size) {
  const Size step = codec.step;
  if (size.width % step.width == 0 && size.height % step.height == 0) return;
  const auto nearest = [](int side, int unit, int bias) {
    return std::max(unit, (side + (unit - bias) / 2) / unit * unit);
  };
  const auto nearest_size = [&](int bias) {
    return fmt::format("{}x{}", nearest(size.width, step.width, bias),
                       nearest(size.height, step.height, bias));
  };
  const std::string below = nearest_size(1);
  const std::string above = nearest_size(0);
  throw InputError(
      fmt::format("{} cannot take {}x{}: the width{} must {}; the nearest size that works is {}{}",
                  codec.name, size.width, size.height, step.height > 1 ? " and height" : "",
                  step.width == 2 ? "be even" : fmt::format("divide by {}", step.width), below,
                  above == below ? "" : " or " + above));
}

}  // namespace

std::span<const Codec> all_codecs() { return kCodecs; }

std::vector<std::string_view> video_codec_names() {
  std::vector<std::string_view> names;
  for (const Codec& codec : kCodecs) {
    if (codec.kind == video) names.push_back(codec.name);
  }
  return names;
}

std::string extension_of(const std::filesystem::path& path) {
  return lower(path.extension().string());
}

const Codec* default_codec(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  for (const Codec& codec : kCodecs) {
    if (holds(extension, codec)) return &codec;
  }
  return nullptr;
}

const Codec& require_codec(const std::filesystem::path& path, bool films) {
  const Codec* codec = default_codec(path);
  if (codec && (films || codec->kind == still)) return *codec;
  const std::string choices =
      films ? fmt::format("a film is {}, or numbered stills such as frames/%04d.png in {}",
                          extensions_where(false), extensions_where(true))
            : fmt::format("a still is {}", extensions_where(true));
  throw InputError(fmt::format("cannot write {}: the extension chooses the format, and {}",
                               in_quotes(path), choices));
}

const Codec& codec_named(std::string_view name) {
  const auto* codec = std::ranges::find(kCodecs, name, &Codec::name);
  if (codec == std::end(kCodecs)) throw InputError(fmt::format("no codec '{}'", excerpt(name)));
  return *codec;
}

void check_encoding(const Encoding& encoding, const std::filesystem::path& path) {
  const Codec& codec = *encoding.codec;
  const std::string extension = extension_of(path);
  if (!holds(extension, codec)) {
    throw InputError(fmt::format(
        "a {} file cannot hold {}; write {} to {}{}", excerpt(extension), codec.name, codec.name,
        either({codec.extensions.begin(), codec.extensions.end()}), other_codecs(extension)));
  }
  check_size(codec, encoding.size);
  if (codec.kind == gif &&
      encoding.rate.numerator > int64_t{kFastestGif} * encoding.rate.denominator) {
    throw InputError(
        fmt::format("a GIF shows at most {0} frames a second; use --fps {0} or less", kFastestGif));
  }
  if (encoding.recipe().pixel_format.empty()) {
    if (encoding.options.empty()) return;
    throw InputError(fmt::format("--encoder-option {} cannot apply: libav does not write this {}",
                                 excerpt(encoding.options[0].first), codec.name));
  }
  if (!has_encoder(codec.encoder)) {
    throw InputError(fmt::format("this FFmpeg was built without {}, so it cannot write {}{}",
                                 codec.encoder, codec.name, other_codecs(extension)));
  }
  // Only the encoder knows all of its limits and options.
  const VideoEncoder trial(encoding, 1);
}

}  // namespace infinisphere
