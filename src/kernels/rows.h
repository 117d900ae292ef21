#pragma once

#include <span>

namespace infinisphere {

// Filters on rows of floats. Each row may be read and written for a vector's length past its end.

// to[x] = the sum of weights[i] × rows[i][x]. `to` may be one of the rows.
void mix_rows(std::span<const float* const> rows, std::span<const float> weights, int width,
              float* to);

// Linear interpolation, where a pixel of `to` is `step` pixels of `from` wide. Past its ends,
// `from` is held, or with `wrap` repeats.
void resample_row(std::span<const float> from, float step, bool wrap, std::span<float> to);

}  // namespace infinisphere
