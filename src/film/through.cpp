#include "film/through.h"

#include <algorithm>

namespace infinisphere {
namespace {

// Values whose squared distance underflows count as one.
bool same(const Vec& a, const Vec& b) { return length(a - b) < 1e-100; }

void close_loop(Keys& keys) {
  const bool timed = !keys.times.empty();
  if (timed && keys.times.back() >= keys.times.front() + 1) return;
  keys.values.push_back(keys.values.front());
  if (timed) keys.times.push_back(keys.times.front() + 1);
}

}  // namespace

bool varies(const std::vector<Vec>& values) {
  return !std::all_of(values.begin(), values.end(),
                      [&](const Vec& value) { return same(value, values.front()); });
}

Through::Through(Keys keys) : loop_(keys.loop) {
  if (loop_) close_loop(keys);

  std::vector<Vec> points;       // the values without their repeats
  std::vector<size_t> point_of;  // for each key
  for (const Vec& value : keys.values) {
    if (points.empty() || !same(value, points.back())) points.push_back(value);
    point_of.push_back(points.size() - 1);
  }
  if (keys.spatial) path_.emplace(points, keys.ease == Ease::linear, loop_);
  const auto keyed_value = [&](size_t i) {
    return path_ ? Vec{path_->distance_to(i), 0} : points[i];
  };

  std::vector<Vec> values;
  if (keys.times.empty()) {
    // Constant speed: each point is reached at its share of the whole distance.
    for (size_t i = 0; i < points.size(); ++i) {
      values.push_back(keyed_value(i));
      keys.times.push_back(i == 0 ? 0 : keys.times.back() + length(values[i] - values[i - 1]));
    }
    const double whole = keys.times.back();
    for (double& time : keys.times) time /= whole;
    eased_ = keys.ease == Ease::in_out;
    if (eased_) keys.ease = Ease::smooth;
    pace_ = static_cast<double>(points.size());
  } else {
    for (const size_t i : point_of) values.push_back(keyed_value(i));
    for (size_t i = 1; i < keys.times.size(); ++i) {
      pace_ = std::max(pace_, 1 / (keys.times[i] - keys.times[i - 1]));
    }
  }
  timing_ = Keyed(keys.times, values, keys.ease, loop_);
}

Vec Through::timed(double tau) const {
  if (eased_) tau = tau * tau * (3 - 2 * tau);
  return timing_.at(loop_ && tau < timing_.start() ? tau + 1 : tau);
}

Vec Through::at(double tau) const { return path_ ? path_->at(timed(tau)[0]) : timed(tau); }

}  // namespace infinisphere
