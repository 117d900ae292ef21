#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace infinisphere {

using Rgb8 = std::array<int, 3>;

// How often colours occur, in cells of 4 x 4 x 4 codes.
class Histogram {
 public:
  struct Cell {
    int64_t count = 0;
    std::array<int64_t, 3> sum{};
  };

  static constexpr size_t kCells = size_t{64} * 64 * 64;
  static size_t cell_of(const Rgb8& c) { return (c[0] >> 2) << 12 | (c[1] >> 2) << 6 | c[2] >> 2; }

  void add(const Rgb8& color) {
    Cell& cell = cells_[cell_of(color)];
    ++cell.count;
    for (int i = 0; i < 3; ++i) cell.sum[i] += color[i];
  }
  const std::vector<Cell>& cells() const { return cells_; }

 private:
  std::vector<Cell> cells_ = std::vector<Cell>(kCells);
};

// The colours that best stand for a histogram, and the way to draw with them.
class Palette {
 public:
  Palette(const Histogram& histogram, int most_colors);

  const std::vector<Rgb8>& colors() const { return colors_; }

  // For a colour that the histogram counted. The dither between the two colours that enclose it
  // depends on the pixel's place alone, so what is at rest in the film is at rest in the GIF.
  uint8_t index(const Rgb8& color, int x, int y) const;

 private:
  std::vector<Rgb8> colors_;
  std::vector<std::array<uint8_t, 2>> pairs_;  // for each cell of the histogram
};

}  // namespace infinisphere
