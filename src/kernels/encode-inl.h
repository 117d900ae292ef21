// Rows of sRGB values from 0 to 1, stored in each of a picture's layouts.

#if defined(INFINISPHERE_KERNELS_ENCODE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_ENCODE_INL_H
#undef INFINISPHERE_KERNELS_ENCODE_INL_H
#else
#define INFINISPHERE_KERNELS_ENCODE_INL_H
#endif

#include <algorithm>

#include "kernels/functions-inl.h"
#include "kernels/points-inl.h"
#include "math/image.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// 1.4e-6. The power 5/12 is smooth in the fourth root.
template <class V>
HWY_INLINE V srgb_curve(const V& linear) {
  const V within = clamp(linear, 0, 1);
  return select(within <= 0.0031308, within * 12.92,
                polynomial(sqrt(sqrt(within)), -0.0595466585, 0.139604758, 1.36591798, -0.852949804,
                           0.657178082, -0.318409044, 0.0682060856));
}

// What to add to a code before its fraction is dropped. In the dark, where a step of one code shows
// as a band, that is a fixed fine pattern between 0 and 1, which leaves whole codes as they are.
// Elsewhere it is a half.
template <class V>
HWY_INLINE V dither(const V& value, int x, int y) {
  const V pattern = fraction(iota<V>(x) * 0.7548777 + (y * 9336 % 16384) / 16384.F) - 0.5;
  return pattern * clamp(2 - 4 * value, 0, 0.98) + 0.5;
}

// Plain loops, which the compiler vectorises for each target.
template <class T>
HWY_INLINE void store_packed(const Image& rows, int row, int width, T* HWY_RESTRICT to) {
  const float* HWY_RESTRICT red = rows.row(0, row);
  const float* HWY_RESTRICT green = rows.row(1, row);
  const float* HWY_RESTRICT blue = rows.row(2, row);
  for (int x = 0; x < width; ++x) {
    to[3 * x] = static_cast<T>(red[x]);
    to[3 * x + 1] = static_cast<T>(green[x]);
    to[3 * x + 2] = static_cast<T>(blue[x]);
  }
}

template <class T>
HWY_INLINE void store_luma(const float* HWY_RESTRICT codes, int width, T* HWY_RESTRICT to) {
  for (int x = 0; x < width; ++x) to[x] = static_cast<T>(codes[x]);
}

// The mean of each pair of columns in two rows, which may be the same one.
template <class T>
HWY_INLINE void store_chroma(const float* upper, const float* lower, int width,
                             T* HWY_RESTRICT to) {
  for (int x = 0; x < width / 2; ++x) {
    to[x] =
        static_cast<T>((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]) * 0.25F);
  }
  if (width % 2) to[width / 2] = static_cast<T>((upper[width - 1] + lower[width - 1]) * 0.5F);
}

template <class T>
HWY_INLINE void store_yuv(const Image& rows, int count, int y, Picture& to) {
  const int width = to.size().width;
  for (int row = 0; row < count; ++row) store_luma(rows.row(0, row), width, to.row<T>(y + row));
  for (int plane = 1; plane < 3; ++plane) {
    if (to.layout() == Layout::yuv422_10) {
      for (int row = 0; row < count; ++row) {
        store_chroma(rows.row(plane, row), rows.row(plane, row), width, to.row<T>(y + row, plane));
      }
    } else {
      store_chroma(rows.row(plane, 0), rows.row(plane, count - 1), width, to.row<T>(y / 2, plane));
    }
  }
}

// The codes of an sRGB colour, ready to have their fractions dropped.
template <class V>
HWY_INLINE Color<V> codes_of(const Color<V>& color, Layout layout, int x, int y) {
  if (layout == Layout::rgb8) {
    return point_of<3>([&](int i) HWY_ATTR { return color[i] * 255 + dither(color[i], x, y); });
  }
  if (layout == Layout::rgb16) {
    return point_of<3>([&](int i) HWY_ATTR { return min(color[i] * 65535 + 0.5, 65535); });
  }
  // BT.709, in limited range.
  constexpr double kRed = 0.2126;
  constexpr double kBlue = 0.0722;
  const double scale = layout == Layout::yuv420_8 ? 1 : 4;
  const V luma = color[0] * kRed + color[1] * (1 - kRed - kBlue) + color[2] * kBlue;
  return {{luma * (219 * scale) + 16 * scale + dither(luma, x, y),
           (color[2] - luma) * (112 * scale / (1 - kBlue)) + (128 * scale + 0.5),
           (color[0] - luma) * (112 * scale / (1 - kRed)) + (128 * scale + 0.5)}};
}

// Stores `count` rows of codes, or of linear light, from row `y` of the picture.
inline void store_rows(const Image& rows, int count, int y, Picture& to) {
  if (to.layout() == Layout::yuv420_8) return store_yuv<uint8_t>(rows, count, y, to);
  if (to.planes() == 3) return store_yuv<uint16_t>(rows, count, y, to);
  const int width = to.size().width;
  for (int row = 0; row < count; ++row) {
    if (to.layout() == Layout::rgb8) store_packed(rows, row, width, to.row<uint8_t>(y + row));
    if (to.layout() == Layout::rgb16) store_packed(rows, row, width, to.row<uint16_t>(y + row));
    if (to.layout() == Layout::linear) store_packed(rows, row, width, to.row<float>(y + row));
  }
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
