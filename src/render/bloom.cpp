#include "render/bloom.h"

#include <algorithm>
#include <cmath>

#include "kernels/rows.h"

namespace infinisphere {
namespace {

// Narrower than this, in its own pixels, a blur would show them when it is stretched.
constexpr double kLeastDeviation = 1.5;
// Tiles are halved as they are traced, which they can be this often.
constexpr int kMostSourceHalvings = 4;
// A small level overhangs the picture by much, and loses light there.
constexpr double kLeastSide = 64;
constexpr int kRowsAtOnce = 8;

std::vector<float> gaussian(double deviation) {
  const int reach = static_cast<int>(std::ceil(4 * deviation));
  std::vector<float> weights;
  double sum = 0;
  for (int i = -reach; i <= reach; ++i) {
    sum += weights.emplace_back(std::exp(-i * i / (2 * deviation * deviation)));
  }
  for (float& weight : weights) weight /= sum;
  return weights;
}

int wrapped(int index, int size) { return (index % size + size) % size; }

// Light that would leave the picture is folded back, so that none is lost or made.
int mirrored(int index, int size) {
  const int place = wrapped(index, 2 * size);
  return place < size ? place : 2 * size - 1 - place;
}

Size halved(Size size, int times) {
  const int side = 1 << times;
  return {(size.width + side - 1) / side, (size.height + side - 1) / side};
}

}  // namespace

void Bloom::set_up(Size size, int side, double radius, bool wrap) {
  radius_ = radius * side;
  wrap_ = wrap;
  const int halvings =
      std::ilogb(std::max(std::min(radius_ / 3 / kLeastDeviation, side / kLeastSide), 1.));
  // Tiles are averaged in plain squares, which moves a small light to the square's centre. With
  // squares this small it does not show.
  source_halvings_ = std::clamp(halvings - 1, std::min(halvings, 2), kMostSourceHalvings);
  levels_.resize(halvings - source_halvings_ + kBlurs);
  blurred_across_.resize(levels_.size());
  for (size_t i = 0; i < levels_.size(); ++i) {
    levels_[i].resize(halved(size, source_halvings_ + static_cast<int>(i)));
  }
  glow_.resize({size.width, levels_[levels_.size() - kBlurs].size().height});
  glow_rows_ = 1 << halvings;
}

// With weights of 1, 3, 3 and 1, which keep a light's centre where it is.
void Bloom::halve(const Image& from, double step_x, Image& to, const Team& team) {
  const Size in = from.size();
  team.run(to.size().height, kRowsAtOnce, [&](int y, int thread) {
    std::vector<float>& scratch = scratch_[thread];
    scratch.resize(in.width + 2 + Image::kRowPadding);
    float* const padded = scratch.data();
    for (int c = 0; c < 3; ++c) {
      std::array<const float*, 4> rows{};
      for (int i = 0; i < 4; ++i) rows[i] = from.row(c, mirrored(2 * y - 1 + i, in.height));
      mix_rows(rows, std::array{0.125F, 0.375F, 0.375F, 0.125F}, in.width, padded + 1);
      padded[0] = padded[wrap_ ? in.width : 1];
      padded[in.width + 1] = padded[wrap_ ? 1 : in.width];
      mix_rows(std::array<const float*, 3>{padded, padded + 1, padded + 2},
               std::array{0.25F, 0.5F, 0.25F}, in.width, padded);
      resample_row({padded, padded + in.width}, step_x, wrap_,
                   {to.row(c, y), static_cast<size_t>(to.size().width)});
    }
  });
}

void Bloom::blur(int level, const Team& team) {
  Image& image = levels_[level];
  Image& across = blurred_across_[level];
  const int width = image.size().width;
  const int height = image.size().height;
  across.resize(image.size());
  const int blur_number = level + kBlurs - static_cast<int>(levels_.size());
  const double deviation = std::ldexp(radius_ / 3, blur_number - level - source_halvings_);
  // Halving and stretching blur too, by about half a pixel squared.
  const double spent = level + source_halvings_ > 0 ? 0.45 : 0;
  const std::vector<float> weights =
      gaussian(std::sqrt(std::max(deviation * deviation - spent, 0.01)));
  const auto taps = static_cast<int>(weights.size());
  const int reach = taps / 2;

  team.run(height, kRowsAtOnce, [&](int y, int thread) {
    std::vector<float>& padded = scratch_[thread];
    padded.resize(width + taps + Image::kRowPadding);
    std::vector<const float*> rows(taps);
    for (int i = 0; i < taps; ++i) rows[i] = padded.data() + i;
    for (int c = 0; c < 3; ++c) {
      const float* const row = image.row(c, y);
      std::copy_n(row, width, padded.data() + reach);
      for (int i = 1; i <= reach; ++i) {
        for (const int x : {-i, width - 1 + i}) {
          padded[reach + x] = row[wrap_ ? wrapped(x, width) : mirrored(x, width)];
        }
      }
      mix_rows(rows, weights, width, across.row(c, y));
    }
  });
  team.run(height, kRowsAtOnce, [&](int y, int) {
    std::vector<const float*> rows(taps);
    for (int c = 0; c < 3; ++c) {
      for (int i = 0; i < taps; ++i) rows[i] = across.row(c, mirrored(y + i - reach, height));
      mix_rows(rows, weights, width, image.row(c, y));
    }
  });
}

// to = keep × to + (1 - keep) × from, where a pixel of `to` spans the steps in pixels of `from`.
void Bloom::stretch(const Image& from, double step_x, double step_y, float keep, Image& to,
                    const Team& team) {
  const Size in = from.size();
  const Size out = to.size();
  team.run(out.height, kRowsAtOnce, [&](int y, int thread) {
    std::vector<float>& scratch = scratch_[thread];
    scratch.resize(in.width + out.width + 2 * Image::kRowPadding);
    float* const between = scratch.data();
    float* const stretched = between + in.width + Image::kRowPadding;
    const auto place = static_cast<float>(std::clamp((y + 0.5) * step_y - 0.5, 0., in.height - 1.));
    const auto above = static_cast<int>(place);
    for (int c = 0; c < 3; ++c) {
      float* const row = to.row(c, y);
      mix_rows(std::array{from.row(c, above), from.row(c, std::min(above + 1, in.height - 1))},
               std::array{1 - (place - above), place - above}, in.width, between);
      resample_row({between, between + in.width}, step_x, wrap_,
                   {keep > 0 ? stretched : row, static_cast<size_t>(out.width)});
      if (keep > 0) {
        mix_rows(std::array<const float*, 2>{row, stretched}, std::array{keep, 1 - keep}, out.width,
                 row);
      }
    }
  });
}

const Image& Bloom::spread(const Team& team) {
  scratch_.resize(team.threads);
  const auto count = static_cast<int>(levels_.size());
  // A level with an odd width overhangs the picture, which must not happen where it wraps.
  const auto ratio = [&](int level) {
    return wrap_ ? 1. * levels_[level - 1].size().width / levels_[level].size().width : 2;
  };
  for (int level = 1; level < count; ++level)
    halve(levels_[level - 1], ratio(level), levels_[level], team);
  const int finest = count - kBlurs;
  for (int level = finest; level < count; ++level) blur(level, team);
  for (int level = count - 1; level > finest; --level) {
    stretch(levels_[level], 1 / ratio(level), 0.5, 1.F / (count - level + 1), levels_[level - 1],
            team);
  }
  const double step =
      wrap_ ? 1. * levels_[finest].size().width / glow_.size().width : 1. / glow_rows_;
  stretch(levels_[finest], step, 1, 0, glow_, team);
  return glow_;
}

}  // namespace infinisphere
