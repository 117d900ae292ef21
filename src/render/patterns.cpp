#include "render/patterns.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "render/progressive_points.h"

namespace infinisphere {
namespace {

// The centres of `count` equal parts of 0 to 1, in the order in which multiples of an irrational
// `stride` visit them.
std::vector<float> shuffled_centres(int count, double stride) {
  std::vector<double> place(count);
  for (int i = 0; i < count; ++i) {
    const double turns = 0.5 + (i - (count - 1) / 2.) * stride;
    place[i] = turns - std::floor(turns);
  }
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return place[i]; });
  std::vector<float> centres(count);
  for (int rank = 0; rank < count; ++rank) centres[order[rank]] = (rank + 0.5) / count;
  return centres;
}

// The binary digits of `index`, mirrored about the point.
float mirrored_digits(int index) {
  float result = 0;
  for (float digit = 0.5; index > 0; index /= 2, digit /= 2) result += digit * (index % 2);
  return result;
}

// Neighbours in the list that share a moment are traced together.
void sort_by_moment(std::span<SamplePoint> points) {
  std::ranges::stable_sort(points, {}, &SamplePoint::moment);
}

}  // namespace

std::vector<SamplePoint> even_points(int count, int moments, int dimensions) {
  const std::vector<float> lean = shuffled_centres(count, std::numbers::sqrt2);
  const std::vector<float> time = shuffled_centres(count, std::numbers::phi);
  const int rows = dimensions == 2 ? 1 : static_cast<int>(std::ceil(std::sqrt(count) - 0.3));
  std::vector<SamplePoint> points;
  for (int row = 0; row < rows; ++row) {
    // A row's height is in proportion to its points, so that all stand for the same area.
    const auto first = static_cast<int>(points.size());
    const int columns = (2 * (row + 1) * count + rows) / (2 * rows) - first;
    for (int i = 0; i < columns; ++i) {
      // Two points, one above the other, would tell nothing of an upright edge.
      const float x = count == 2 ? (first + i + 0.5F) / 2 : (i + 0.5F) / columns;
      points.push_back({x, (first + columns / 2.F) / count, lean[first + i],
                        static_cast<int>(time[first + i] * moments)});
    }
  }
  sort_by_moment(points);
  return points;
}

std::vector<SamplePoint> progressive_points(int moments) {
  constexpr int kCount = std::size(kProgressivePoints) / 2;
  std::vector<SamplePoint> points(kCount);
  for (int i = 0; i < kCount; ++i) {
    // The shift centres the first 16 leans, and the whole set stays evenly spread.
    const float lean = std::fmod(mirrored_digits(i) + 1.F / 32 + 1.F / 512, 1.F);
    const float time = mirrored_digits(i ^ (i / 16));
    points[i] = {(kProgressivePoints[2 * i] + 0.5F) / 1000,
                 (kProgressivePoints[2 * i + 1] + 0.5F) / 1000, lean,
                 static_cast<int>(time * moments)};
  }
  for (int round = 4; round < kCount; round *= 2)
    sort_by_moment(std::span(points).subspan(round, round));
  return points;
}

}  // namespace infinisphere
