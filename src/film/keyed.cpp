#include "film/keyed.h"

#include <algorithm>

namespace infinisphere {

Keyed::Keyed(const std::vector<double>& times, const std::vector<Vec>& values, Ease ease,
             bool closed)
    : linear_(ease == Ease::linear) {
  keys_.reserve(times.size());
  for (size_t i = 0; i < times.size(); ++i) keys_.push_back({times[i], values[i], {}});
  const size_t last_span = keys_.size() - 2;
  for (size_t i = 1; i <= last_span; ++i) keys_[i].slope = slope_between(i - 1, i);
  if (ease == Ease::in_out) return;
  keys_.front().slope = closed ? slope_between(last_span, 0) : secant(0);
  keys_.back().slope = closed ? keys_.front().slope : secant(last_span);
}

Vec Keyed::secant(size_t span) const {
  const double time = span_time(span);
  return time > 0 ? (keys_[span + 1].value - keys_[span].value) / time : Vec{};
}

// Fritsch and Butland's weighted harmonic mean is at most three times either secant, which is what
// keeps a cubic monotone.
Vec Keyed::slope_between(size_t before, size_t after) const {
  const Vec in = secant(before);
  const Vec out = secant(after);
  const double in_weight = span_time(before) + 2 * span_time(after);
  const double out_weight = 2 * span_time(before) + span_time(after);
  Vec slope;
  for (int i = 0; i < kMaxDimensions; ++i) {
    if (in[i] * out[i] > 0) {
      slope[i] = (in_weight + out_weight) / (in_weight / in[i] + out_weight / out[i]);
    }
  }
  return slope;
}

Vec Keyed::at(double time) const {
  if (time <= keys_.front().time) return keys_.front().value;
  if (time >= keys_.back().time) return keys_.back().value;
  const auto next = std::upper_bound(keys_.begin(), keys_.end(), time,
                                     [](double t, const Key& key) { return t < key.time; });
  const Key& a = next[-1];
  const Key& b = *next;
  const double span = b.time - a.time;
  const double u = (time - a.time) / span;
  const Vec step = b.value - a.value;
  if (linear_) return a.value + u * step;
  return a.value + u * u * (3 - 2 * u) * step +
         span * u * (1 - u) * ((1 - u) * a.slope - u * b.slope);
}

}  // namespace infinisphere
