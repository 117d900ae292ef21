#include "film/spline.h"

#include <algorithm>

namespace infinisphere {
namespace {

// The velocity at `point` when knots lie the square root of their points' distance apart.
Vec knot_velocity(const Vec& before, const Vec& point, const Vec& after) {
  const double in = std::sqrt(length(point - before));
  const double out = std::sqrt(length(after - point));
  return ((point - before) * (out / in) + (after - point) * (in / out)) / (in + out);
}

}  // namespace

Spline::Spline(const std::vector<Vec>& points, bool straight, bool closed) : distances_{0} {
  const size_t last = points.size() - 1;
  spans_.reserve(last);
  distances_.reserve(last * kSteps + 1);
  for (size_t i = 0; i < last; ++i) {
    const Vec chord = points[i + 1] - points[i];
    const double knots = std::sqrt(length(chord));
    const auto velocity = [&](size_t k) {
      if (straight || (!closed && (k == 0 || k == last))) return chord;
      return knots *
             knot_velocity(points[k == 0 ? last - 1 : k - 1], points[k], points[k % last + 1]);
    };
    const Vec out = velocity(i);
    const Vec in = velocity(i + 1);
    spans_.push_back({points[i], out, 3 * chord - 2 * out - in, out + in - 2 * chord});
    for (int step = 0; step < kSteps; ++step) {
      distances_.push_back(distances_.back() +
                           spans_.back().length_between(1. * step / kSteps, (step + 1.) / kSteps));
    }
  }
}

// Two-point Gauss quadrature, exact to third order.
double Spline::Cubic::length_between(double from, double to) const {
  const double half = (to - from) / 2;
  const double offset = half * std::numbers::inv_sqrt3;
  return half * (length(velocity(from + half - offset)) + length(velocity(from + half + offset)));
}

std::pair<const Spline::Cubic&, double> Spline::locate(double distance) const {
  const size_t step = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) -
                      distances_.begin() - 1;
  const Cubic& span = spans_[step / kSteps];
  const double start = static_cast<double>(step % kSteps) / kSteps;
  const double whole = distances_[step + 1] - distances_[step];
  const double wanted = std::clamp(distance - distances_[step], 0., whole);
  double low = start;
  double high = start + 1. / kSteps;
  if (wanted == whole) return {span, high};
  double u = start + wanted / whole / kSteps;
  // Newton's method, kept inside a bracket because the speed falls to nothing at a cusp. It stops
  // on a step so small that the error left, which is its square, is negligible.
  for (int round = 0; round < 40; ++round) {
    const double excess = span.length_between(start, u) - wanted;
    if (excess == 0) break;
    (excess > 0 ? high : low) = u;
    const double change = excess / length(span.velocity(u));
    u = u - change >= low && u - change <= high ? u - change : (low + high) / 2;
    if (std::abs(change) < 1e-5) break;
  }
  return {span, u};
}

Vec Spline::at(double distance) const {
  const auto [span, u] = locate(distance);
  return span.at(u);
}

Vec Spline::tangent(double distance) const {
  const auto [span, u] = locate(distance);
  const Vec chord = span.b + span.c + span.d;
  const Vec velocity = span.velocity(u);
  return length(velocity) > 1e-9 * length(chord) ? velocity : chord;
}

}  // namespace infinisphere
