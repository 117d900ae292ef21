#pragma once

#include <cstdint>
#include <vector>

#include "math/vec.h"

namespace infinisphere {

enum class Ease : uint8_t { linear, smooth, in_out };

// Values at given times, joined by cubics that never overshoot them in any coordinate, and held
// before the first time and after the last.
class Keyed {
 public:
  Keyed() = default;

  // Takes two or more rising times. If `closed`, the last key is the first of the next lap, and the
  // two share a slope.
  Keyed(const std::vector<double>& times, const std::vector<Vec>& values, Ease ease, bool closed);

  Vec at(double time) const;
  double start() const { return keys_.front().time; }

 private:
  struct Key {
    double time = 0;
    Vec value;
    Vec slope;
  };

  Vec slope_between(size_t before, size_t after) const;
  Vec secant(size_t span) const;
  double span_time(size_t span) const { return keys_[span + 1].time - keys_[span].time; }

  std::vector<Key> keys_;
  bool linear_ = false;
};

}  // namespace infinisphere
