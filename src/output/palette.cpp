#include "output/palette.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "math/vec.h"

namespace infinisphere {
namespace {

constexpr int kRefinements = 4;

// An occupied cell of the histogram.
struct Shade {
  Vec color;
  double weight;
  size_t cell;
};

struct Moments {
  double weight = 0;
  Vec sum;

  void add(const Shade& shade) {
    weight += shade.weight;
    sum = sum + shade.color * shade.weight;
  }
  Vec mean() const { return sum * (1 / weight); }
};

struct Cluster {
  std::span<Shade> shades;
  Vec mean;
  int axis = 0;      // along which it spreads most
  double error = 0;  // the weighted sum of squares along that axis

  explicit Cluster(std::span<Shade> members) : shades(members) {
    Moments moments;
    for (const Shade& shade : shades) moments.add(shade);
    mean = moments.mean();
    for (int i = 0; i < 3 && shades.size() > 1; ++i) {
      double squares = 0;
      for (const Shade& s : shades) squares += s.weight * std::pow(s.color[i] - mean[i], 2);
      if (squares > error) std::tie(error, axis) = std::pair(squares, i);
    }
  }
};

// Halves the cluster with the most error, again and again.
std::vector<Vec> split(std::vector<Shade>& shades, size_t most) {
  std::vector<Cluster> clusters{Cluster(shades)};
  while (clusters.size() < most) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    const std::span<Shade> all = worst.shades;
    const size_t lower = std::partition(all.begin(), all.end(),
                                        [&](const Shade& shade) {
                                          return shade.color[worst.axis] < worst.mean[worst.axis];
                                        }) -
                         all.begin();
    if (lower == 0 || lower == all.size()) break;
    worst = Cluster(all.first(lower));
    clusters.emplace_back(all.subspan(lower));
  }
  std::vector<Vec> means(clusters.size());
  std::ranges::transform(clusters, means.begin(), &Cluster::mean);
  return means;
}

size_t nearest(const std::vector<Vec>& colors, const Vec& color, size_t except = SIZE_MAX) {
  size_t best = 0;
  double least = INFINITY;
  for (size_t i = 0; i < colors.size(); ++i) {
    const Vec offset = colors[i] - color;
    if (const double distance = dot(offset, offset); distance < least && i != except) {
      least = distance;
      best = i;
    }
  }
  return best;
}

// One step of k-means. A shade that makes up most of its cluster, as a background does, is kept
// exactly, so that it needs no dither.
void refine(std::vector<Vec>& colors, const std::vector<Shade>& shades) {
  std::vector<Moments> moments(colors.size());
  std::vector<const Shade*> heaviest(colors.size());
  for (const Shade& shade : shades) {
    const size_t i = nearest(colors, shade.color);
    moments[i].add(shade);
    if (!heaviest[i] || shade.weight > heaviest[i]->weight) heaviest[i] = &shade;
  }
  for (size_t i = 0; i < colors.size(); ++i) {
    if (!heaviest[i]) continue;
    colors[i] =
        2 * heaviest[i]->weight > moments[i].weight ? heaviest[i]->color : moments[i].mean();
  }
}

// Bayer's 8 x 8 matrix: 0 to 63, with neighbours far apart.
int threshold(int x, int y) {
  int value = 0;
  for (int bit = 0; bit < 3; ++bit) value = value << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  return value;
}

}  // namespace

Palette::Palette(const Histogram& histogram, int most_colors) : pairs_(Histogram::kCells) {
  std::vector<Shade> shades;
  for (size_t i = 0; i < Histogram::kCells; ++i) {
    const auto& [count, sum] = histogram.cells()[i];
    if (count == 0) continue;
    shades.push_back({Vec(sum[0], sum[1], sum[2]) * (1.0 / count), static_cast<double>(count), i});
  }
  std::vector<Vec> colors = split(shades, most_colors);
  for (int i = 0; i < kRefinements; ++i) refine(colors, shades);
  for (Vec& color : colors) {
    Rgb8& rounded = colors_.emplace_back();
    for (int i = 0; i < 3; ++i) color[i] = rounded[i] = std::lround(color[i]);
  }
  for (const Shade& shade : shades) {
    // The partner lies on the far side of the shade from its nearest colour.
    const size_t first = nearest(colors, shade.color);
    const size_t second = nearest(colors, shade.color * 2 - colors[first], first);
    pairs_[shade.cell] = {static_cast<uint8_t>(first), static_cast<uint8_t>(second)};
  }
}

uint8_t Palette::index(const Rgb8& color, int x, int y) const {
  const auto [first, second] = pairs_[Histogram::cell_of(color)];
  int along = 0;
  int length = 0;
  for (int i = 0; i < 3; ++i) {
    const int step = colors_[second][i] - colors_[first][i];
    along += (color[i] - colors_[first][i]) * step;
    length += step * step;
  }
  return 128 * along > (2 * threshold(x, y) + 1) * length ? second : first;
}

}  // namespace infinisphere
