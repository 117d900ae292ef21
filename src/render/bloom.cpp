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

void Bloom::set_up(Size size, double radius, bool wrap) {
  size_ = size;
  radius_ = radius;
  wrap_ = wrap;
  const int halvings = std::ilogb(std::max(radius / 3 / kLeastDeviation, 1.));
  source_halvings_ = std::min(halvings, kMostSourceHalvings);
  levels_.resize(halvings - source_halvings_ + kBlurs);
  blurred_across_.resize(levels_.size());
  for (size_t i = 0; i < levels_.size(); ++i) {
    const int times = source_halvings_ + static_cast<int>(i);
    levels_[i].resize(halved(size, times));
  }
  glow_.resize({size.width, levels_[0].size().height});
}

void Bloom::blur(int level, const Team& team) {
  Image& image = levels_[level];
  Image& across = blurred_across_[level];
  const int width = image.size().width;
  const int height = image.size().height;
  across.resize(image.size());
  const int blur_number = level + kBlurs - static_cast<int>(levels_.size());
  const double deviation = std::ldexp(radius_ / 3, blur_number - level - source_halvings_);
  // Halving and stretching blur too, by about a third of a pixel squared.
  const double spent = level + source_halvings_ > 0 ? 0.3 : 0;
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
void Bloom::resample(const Image& from, double step_x, double step_y, float keep, Image& to,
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
  for (int level = 1; level < count; ++level) {
    resample(levels_[level - 1], ratio(level), 2, 0, levels_[level], team);
  }
  for (int level = count - kBlurs; level < count; ++level) blur(level, team);
  for (int level = count - 1; level > 0; --level) {
    const int blurs = count - level + 1;
    resample(levels_[level], 1 / ratio(level), 0.5, blurs <= kBlurs ? 1.F / blurs : 0,
             levels_[level - 1], team);
  }
  resample(levels_[0], std::ldexp(1., -source_halvings_), 1, 0, glow_, team);
  return glow_;
}

}  // namespace infinisphere
