#pragma once

#include <cstdint>
#include <span>

#include "kernels/columns.h"

namespace infinisphere {

// A rectangle of pixels.
struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// One sample's place in every pixel, from 0 up to 1.
struct SamplePoint {
  float x = 0.5;
  float y = 0.5;
  float lean = 0.5;  // across a 4D fan
  int moment = 0;
};

// How the samples of a pixel are averaged. A light far brighter than white would swamp every pixel
// that it grazes and so look jagged; each sample therefore counts only as much as it can show.
struct Averaging {
  float ceiling = 1;  // on each channel
  bool soft = false;  // in place of the ceiling, samples are weighted by 1 / (1 + their peak)
};

// The fields of a list of pixels.
enum PixelField : uint8_t {
  kPixelX,
  kPixelY,
  kDoubt,                 // the contrast among its corners, squared
  kCare,                  // a factor on its squared error
  kLeastSamples,          //
  kEarlier,               // the mean of `kShown` before the last round
  kShown = kEarlier + 3,  // from here on, sums over its samples
  kSquares = kShown + 3,
  kLight = kSquares + 3,
  kWeight = kLight + 3,
  kPixelFields
};
using Pixels = Columns<kPixelFields>;

// A cell is painted in square blocks of pixels, and is itself a square of as many blocks.
inline constexpr int kBlockSide = 4;
inline constexpr int kBlock = kBlockSide * kBlockSide;
inline constexpr int kCellSide = kBlockSide * kBlockSide;

struct Brush {
  static constexpr int kMostPoints = 256;

  // 16 or a multiple of 32. With none, only pixels of one colour throughout are painted.
  std::span<const SamplePoint> points;
  Averaging averaging;
};

// A cell's pixels, block by block and row by row.
struct Painting {
  static constexpr int kPixels = kBlock * kBlock;
  static constexpr int kWord = 32;

  // As in a list of pixels, with each sample counting for its share of the pixel.
  alignas(64) float shown[3][kPixels], light[3][kPixels], weight[kPixels];
  // The share that nothing has covered, and a bit for each such point, as in a float's bits.
  alignas(64) float bare[kPixels], bare_points[Brush::kMostPoints / kWord][kPixels];

  // Where not negative, the pixel must be traced afresh, and this is its rays' `kSampleDepth`.
  alignas(64) float depth[kPixels];
  uint32_t unfinished = 0;  // a bit for each block with such a pixel
  // The blocks whose bare points may yet see a reflection, but none brighter than `dim_light`.
  uint32_t dim = 0;
  float dim_light = 0;

  // The rest is memory that the painter reuses.
  struct Ball {
    int id;
    float center[4], radius;
    bool inside_wall;
    bool paintable;  // a light, from which no ray goes on
  };
  // A ball that a chord may meet, with a bit or a value for each block.
  struct Stop {
    int chord;
    int ball;
    uint32_t blocks;
    uint32_t unsure;
    float light[3];
    alignas(64) float gap[kBlock], gap_slope[2][kBlock], along[kBlock];
  };
  std::vector<Ball> balls;
  Aligned<float> discs;
  std::vector<Stop> stops;
  std::vector<std::pair<float, const Stop*>> order;
};

}  // namespace infinisphere
