#pragma once

#include <ostream>

#include "math/vec.h"

namespace infinisphere {

// `vector == Near{...}` compares within a tolerance, and Catch2 prints both sides.
struct Near {
  Vec value;
  double tolerance = 1e-9;
};

inline bool operator==(const Vec& a, const Near& b) { return length(a - b.value) <= b.tolerance; }

inline std::ostream& operator<<(std::ostream& out, const Vec& v) {
  return out << '[' << v[0] << ", " << v[1] << ", " << v[2] << ", " << v[3] << ']';
}

inline std::ostream& operator<<(std::ostream& out, const Near& near) { return out << near.value; }

}  // namespace infinisphere
