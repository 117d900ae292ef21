#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace infinisphere {

// Floats to a cache line. A vector that straddles two lines takes twice as long to load.
inline constexpr size_t kLineFloats = 16;

inline constexpr size_t whole_lines(size_t floats) {
  return (floats + kLineFloats - 1) / kLineFloats * kLineFloats;
}

template <class T>
struct LineAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)
  static constexpr std::align_val_t kLine{kLineFloats * sizeof(float)};

  static T* allocate(size_t size) { return new (kLine) T[size]; }
  static void deallocate(T* values, size_t /*size*/) { operator delete[](values, kLine); }
  bool operator==(const LineAllocator&) const = default;
};

// Numbers that start a cache line.
template <class T>
using Aligned = std::vector<T, LineAllocator<T>>;

}  // namespace infinisphere
