#pragma once

#include <algorithm>

#include "kernels/aligned.h"

namespace infinisphere {

// A list of records of `Fields` floats, stored field by field for vectors to load.
template <int Fields>
class Columns {
 public:
  int size = 0;

  float* operator[](int field) { return data_.data() + field * capacity_; }
  const float* operator[](int field) const { return data_.data() + field * capacity_; }

  // Makes room for `more` records, and for four vectors that start at the last of them.
  void make_room(int more) {
    const size_t needed = size + more + kSlack;
    if (needed <= capacity_) return;
    // An odd number of cache lines, so that the fields do not evict each other.
    const size_t capacity = (needed * 3 / 2 / kLineFloats | 1) * kLineFloats;
    Aligned<float> data(capacity * Fields);
    for (int field = 0; field < Fields; ++field) {
      std::copy_n((*this)[field], size, data.data() + field * capacity);
    }
    data_ = std::move(data);
    capacity_ = capacity;
  }

 private:
  static constexpr int kSlack = 80;

  Aligned<float> data_;
  size_t capacity_ = 0;
};

}  // namespace infinisphere
