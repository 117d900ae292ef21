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

// One row of three channels.
struct Row {
  const float* channels[3];

  Row(const Image& image, int y) : channels{image.row(0, y), image.row(1, y), image.row(2, y)} {}
  HWY_INLINE Color<V> at(int x) const {
    return point_of<3>([&](int i) HWY_ATTR { return V::load(channels[i] + x); });
  }
};

// Writes the codes of the image's row `y`, or its linear light, into a row of `rows`.
KERNEL_STEP void develop_row(const Development development, int y, Layout layout, Image& rows,
                             int row) {
  const Size size = development.image->size();
  const Row light(*development.image, y);
  const Image& glow = development.glow ? *development.glow : *development.image;
  const int last = glow.size().height - 1;
  const float place = std::clamp<float>((y + 0.5F) / development.glow_rows - 0.5F, 0, last);
  const Row above(glow, static_cast<int>(place));
  const Row below(glow, std::min(static_cast<int>(place) + 1, last));
  const V lower(place - std::floor(place));
  const float down = y + 0.5F - size.height / 2.F;
  const float reach = development.glow_radius * development.glow_radius - down * down;
  float* const to[3] = {rows.row(0, row), rows.row(1, row), rows.row(2, row)};

  for (int x = 0; x < size.width; x += V::kLanes) {
    Color<V> color = light.at(x);
    if (development.glow) {
      const V across = iota<V>(x) + (0.5F - size.width / 2.F);
      const V bloom = where(across * across < reach, V(development.bloom));
      color = color * (1 - bloom) + (above.at(x) + (below.at(x) - above.at(x)) * lower) * bloom;
    }
    if (layout != Layout::linear && development.tonemap == Tonemap::filmic) color = filmic(color);
    for (int i = 0; i < 3; ++i) store(color[i], to[i] + x);
  }
  const Row toned(rows, row);
  for (int x = 0; layout != Layout::linear && x < size.width; x += V::kLanes) {
    const Color<V> color = toned.at(x);
    const Color<V> codes =
        codes_of(point_of<3>([&](int i) HWY_ATTR { return srgb_curve(color[i]); }), layout, x, y);
    for (int i = 0; i < 3; ++i) store(codes[i], to[i] + x);
  }
}

void develop(const Development& development, int top, Picture& to, Image& rows) {
  const int count = std::min(2, to.size().height - top);
  rows.resize({to.size().width, 2});
  for (int row = 0; row < count; ++row) {
    develop_row(development, development.image->size().height == 1 ? 0 : top + row, to.layout(),
                rows, row);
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
      const Color<V> codes = codes_of(Row(rows, row).at(x), to.layout(), x, top + row);
      for (int i = 0; i < 3; ++i) store(codes[i], rows.row(i, row) + x);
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
