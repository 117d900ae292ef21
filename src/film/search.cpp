#include "film/search.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace infinisphere {

int steps_for(double pace) { return 512 * static_cast<int>(std::clamp(std::ceil(pace), 1., 256.)); }

double least_between(const std::function<double(double)>& f, double low, double high) {
  for (int round = 0; round < 64; ++round) {
    const double third = (high - low) / 3;
    if (f(low + third) <= f(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return (low + high) / 2;
}

double boundary(const std::function<bool(double)>& holds, double no, double yes) {
  for (int round = 0; round < 40; ++round) {
    const double middle = (no + yes) / 2;
    (holds(middle) ? yes : no) = middle;
  }
  return yes;
}

std::optional<double> first_time(const std::function<bool(double)>& holds, double pace) {
  if (holds(0)) return 0;
  const int steps = pace > 0 ? steps_for(pace) : 0;
  for (int i = 1; i <= steps; ++i) {
    if (holds(1. * i / steps)) return boundary(holds, (i - 1.) / steps, 1. * i / steps);
  }
  return {};
}

std::optional<double> first_vanishing(const std::function<double(double)>& length, double pace,
                                      double tiny) {
  if (length(0) <= tiny) return 0;
  if (pace == 0) return {};
  const int steps = steps_for(pace);
  std::vector<double> lengths(steps + 1);
  for (int i = 0; i <= steps; ++i) lengths[i] = length(1. * i / steps);
  tiny = std::max(tiny, 1e-9 * *std::max_element(lengths.begin(), lengths.end()));
  for (int i = 0; i <= steps; ++i) {
    if (lengths[i] <= tiny) return 1. * i / steps;
    const int before = std::max(i - 1, 0);
    const int after = std::min(i + 1, steps);
    // A zero between steps shows as a dip to a third of its higher side, or less.
    const auto [lower, higher] = std::minmax(lengths[before], lengths[after]);
    if (lengths[i] > lower || lengths[i] > 0.75 * higher) continue;
    const double dip = least_between(length, 1. * before / steps, 1. * after / steps);
    if (length(dip) <= tiny) return dip;
  }
  return {};
}

}  // namespace infinisphere
