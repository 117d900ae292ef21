#include "kernels/develop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/develop.cpp"
#include <hwy/foreach_target.h>

#include "kernels/encode-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

using V = Register;

// Darks pass unchanged. Light beyond white spills into the other channels, and each then eases
// toward 1.
HWY_INLINE Color<V> filmic(const Color<V>& light) {
  const V most = clamp(peak(light), 1, 1e6);
  const V spill = 0.05 * (most - 1) * (most - 1) / most;
  return point_of<3>([&](int i) HWY_ATTR {
    const V value = min(light[i] + spill, 1e6);
    return value / sqrt(1 + value * value);
  });
}

HWY_INLINE Color<V> load_pixels(const Image& image, int x, int y) {
  return point_of<3>([&](int i) HWY_ATTR { return V::load(image.row(i, y) + x); });
}

HWY_INLINE void store_pixels(const Color<V>& color, Image& image, int x, int y) {
  for (int i = 0; i < 3; ++i) store(color[i], image.row(i, y) + x);
}

HWY_INLINE void add_glow(const Development& development, int y, Image& rows, int row) {
  const Image& image = *development.image;
  const Image& glow = *development.glow;
  const Size size = image.size();
  const float place =
      std::clamp((y + 0.5F) / development.glow_rows - 0.5F, 0.F, glow.size().height - 1.F);
  const auto above = static_cast<int>(place);
  const int below = std::min(above + 1, glow.size().height - 1);
  const float down = y + 0.5F - size.height / 2.F;
  const float reach = development.glow_radius * development.glow_radius - down * down;
  for (int x = 0; x < size.width; x += V::kLanes) {
    const V across = iota<V>(x) + (0.5F - size.width / 2.F);
    const V bloom = where(across * across < reach, V(development.bloom));
    store_pixels(load_pixels(image, x, y) * (1 - bloom) +
                     load_pixels(glow, x, above) * (bloom * (1 - (place - above))) +
                     load_pixels(glow, x, below) * (bloom * (place - above)),
                 rows, x, row);
  }
}

void develop(const Development& development, int top, Picture& to, Image& rows) {
  const auto [width, height] = to.size();
  const Layout layout = to.layout();
  const int count = std::min(2, height - top);
  rows.resize({width, 2});
  for (int row = 0; row < count; ++row) {
    const int y = development.image->size().height == 1 ? 0 : top + row;
    if (development.glow) add_glow(development, y, rows, row);
    const Image& from = development.glow ? rows : *development.image;
    const int from_row = development.glow ? row : y;
    for (int x = 0; x < width; x += V::kLanes) {
      Color<V> color = load_pixels(from, x, from_row);
      if (layout != Layout::linear) {
        if (development.tonemap == Tonemap::filmic) color = filmic(color);
        color = codes_of(point_of<3>([&](int i) HWY_ATTR { return srgb_curve(color[i]); }), layout,
                         x, y);
      }
      store_pixels(color, rows, x, row);
    }
  }
  store_rows(rows, count, top, to);
}

void convert(const Picture& from, int top, Picture& to, Image& rows) {
  const auto [width, height] = to.size();
  const bool linear = to.layout() == Layout::linear;
  const int count = std::min(2, height - top);
  rows.resize({width, 2});
  for (int row = 0; row < count; ++row) {
    const uint8_t* const pixels = from.row(top + row);
    for (int c = 0; c < 3; ++c) {
      float* const values = rows.row(c, row);
      for (int x = 0; x < width; ++x) values[x] = pixels[3 * x + c] * (1 / 255.F);
      for (int x = 0; linear && x < width; ++x) values[x] = linear_from_srgb(values[x]);
    }
    for (int x = 0; !linear && x < width; x += V::kLanes) {
      store_pixels(codes_of(load_pixels(rows, x, row), to.layout(), x, top + row), rows, x, row);
    }
  }
  store_rows(rows, count, top, to);
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace infinisphere {

HWY_EXPORT(develop);
HWY_EXPORT(convert);

void develop_rows(const Development& development, int y, Picture& to, Image& scratch) {
  HWY_DYNAMIC_DISPATCH(develop)(development, y, to, scratch);
}

void convert_rows(const Picture& rgb8, int y, Picture& to, Image& scratch) {
  HWY_DYNAMIC_DISPATCH(convert)(rgb8, y, to, scratch);
}

}  // namespace infinisphere
#endif
