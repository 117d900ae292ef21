#include "plot/theme.h"

#include <algorithm>

namespace infinisphere {
namespace {

constexpr Paint hex(uint32_t rgb) {
  return {(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0};
}

// Below this OKLab chroma a colour counts as white.
constexpr double kLeastChroma = 0.02;

}  // namespace

const std::array<Theme, 2> kThemes{
    Theme{.paper = hex(0x0d1017),
          .panel = hex(0x131824),
          .grid = hex(0x2b3345),
          .ink = hex(0xe9edf5),
          .muted = hex(0x98a3b8),
          .wall = hex(0xb4c1d8),
          .lost = hex(0x8d9cba),
          .accent = hex(0x5cc2ff),
          .guide = hex(0xf08bb4),
          .white = hex(0xfff6dc),
          .darkest = 0.7,
          .lightest = 1},
    Theme{.paper = hex(0xffffff),
          .panel = hex(0xf4f6fa),
          .grid = hex(0xd5dae4),
          .ink = hex(0x182030),
          .muted = hex(0x5a6578),
          .wall = hex(0x364156),
          .lost = hex(0x5a6a88),
          .accent = hex(0x0a72c4),
          .guide = hex(0xc2367a),
          .white = hex(0xb87800),
          .darkest = 0,
          .lightest = 0.62},
};

Paint paint_of(const Rgb& color) {
  const auto encode = [&color](int i) { return srgb_from_linear(std::clamp(color[i], 0.0, 1.0)); };
  return {encode(0), encode(1), encode(2)};
}

Paint line_paint(const Theme& theme, const Rgb& color) {
  const double top = peak(color);
  if (!(top > 0)) return theme.lost;
  Oklab lab = to_oklab({color[0] / top, color[1] / top, color[2] / top});
  if (std::hypot(lab[1], lab[2]) < kLeastChroma) return theme.white;
  lab[0] = std::clamp(lab[0], theme.darkest, theme.lightest);
  return paint_of(from_oklab(lab));
}

Paint ramp(double share) {
  const double hue = radians(285 + 175 * share);
  const double chroma = 0.11 + 0.07 * std::sin(kPi * share);
  return paint_of(
      from_oklab({0.32 + 0.61 * share, chroma * std::cos(hue), chroma * std::sin(hue)}));
}

uint32_t premultiplied(const Paint& paint) {
  const auto code = [&paint](double value) {
    return static_cast<uint32_t>(std::lrint(255 * value * paint.a));
  };
  return code(1) << 24 | code(paint.r) << 16 | code(paint.g) << 8 | code(paint.b);
}

}  // namespace infinisphere
