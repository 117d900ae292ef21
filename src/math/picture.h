#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace infinisphere {

struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

// How a finished picture's pixels are stored. Words of 16 bits and floats are in the CPU's order.
// The YUV layouts are planar, BT.709 and limited range, on the sRGB curve, with chroma sited at
// the centre of the pixels that it covers; 10 bits sit in the low end of 16.
enum class Layout : uint8_t {
  rgb8,       // packed sRGB
  rgb16,      // packed sRGB
  linear,     // packed floats, unclipped and not tone-mapped
  yuv420_8,   //
  yuv420_10,  //
  yuv422_10,  //
};

// A finished picture, as the renderer writes it and as a file format takes it.
class Picture {
 public:
  // The pixels start with no particular value.
  Picture(Size size, Layout layout);

  Size size() const { return size_; }
  Layout layout() const { return layout_; }
  int planes() const { return layout_ >= Layout::yuv420_8 ? 3 : 1; }
  Size plane_size(int plane) const;

  // Bytes from one row to the next. Rows have no padding.
  size_t stride(int plane = 0) const;

  template <class T = uint8_t>
  T* row(int y, int plane = 0) {
    return reinterpret_cast<T*>(data_.get() + offsets_[plane] + y * stride(plane));
  }
  template <class T = uint8_t>
  const T* row(int y, int plane = 0) const {
    return reinterpret_cast<const T*>(data_.get() + offsets_[plane] + y * stride(plane));
  }

  // All the planes, one after another.
  std::span<const uint8_t> bytes() const { return {data_.get(), offsets_[planes()]}; }

 private:
  Size size_;
  Layout layout_;
  std::array<size_t, 4> offsets_{};
  std::unique_ptr<uint8_t[]> data_;
};

}  // namespace infinisphere
