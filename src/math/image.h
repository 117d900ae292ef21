#pragma once

#include <cstddef>
#include <memory>

#include "math/picture.h"

namespace infinisphere {

// Linear light in three planes of floats. Each row has room after it for a whole vector.
class Image {
 public:
  static constexpr int kRowPadding = 64;

  // The pixels have no particular value afterwards. Memory is kept if the size is the same.
  void resize(Size size) {
    if (size == size_) return;
    size_ = size;
    data_ = std::make_unique_for_overwrite<float[]>(stride() * 3 * size.height);
  }

  Size size() const { return size_; }
  float* row(int channel, int y) { return data_.get() + (y * size_t{3} + channel) * stride(); }
  const float* row(int channel, int y) const {
    return data_.get() + (y * size_t{3} + channel) * stride();
  }

 private:
  size_t stride() const { return size_.width + kRowPadding; }

  Size size_;
  std::unique_ptr<float[]> data_;
};

}  // namespace infinisphere
