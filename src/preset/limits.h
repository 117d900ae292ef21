#pragma once

#include <cstddef>

namespace infinisphere {

inline constexpr int kMostPixels = 16'384;  // a side
inline constexpr int kMostSamples = 4'096;
inline constexpr int kMostObjects = 100'000;
inline constexpr int kMostFrames = 1'000'000;
inline constexpr size_t kMostPresetBytes = size_t{16} << 20;

// Squares and products of numbers between these stay within the range of a float.
inline constexpr double kHuge = 1e12;
inline constexpr double kTiny = 1e-12;

}  // namespace infinisphere
