#include "math/picture.h"

namespace infinisphere {
namespace {

// Encoders' vector loads may read this far past the last row.
constexpr size_t kSlack = 128;

size_t bytes_per_pixel(Layout layout) {
  switch (layout) {
    case Layout::rgb8:
      return 3;
    case Layout::rgb16:
      return 6;
    case Layout::linear:
      return 3 * sizeof(float);
    case Layout::yuv420_8:
      return 1;
    default:
      return 2;
  }
}

}  // namespace

Picture::Picture(Size size, Layout layout) : size_(size), layout_(layout) {
  for (int plane = 0; plane < planes(); ++plane) {
    offsets_[plane + 1] = offsets_[plane] + stride(plane) * plane_size(plane).height;
  }
  data_ = std::make_unique_for_overwrite<uint8_t[]>(offsets_[planes()] + kSlack);
}

Size Picture::plane_size(int plane) const {
  if (plane == 0) return size_;
  return {(size_.width + 1) / 2,
          layout_ == Layout::yuv422_10 ? size_.height : (size_.height + 1) / 2};
}

size_t Picture::stride(int plane) const {
  return plane_size(plane).width * bytes_per_pixel(layout_);
}

}  // namespace infinisphere
