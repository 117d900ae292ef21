#include "film/flight.h"

#include "film/search.h"

namespace infinisphere {
namespace {

// The sine of an angle that counts as none.
constexpr double kParallel = 1e-6;

Vec square_to(const Vec& v, const Vec& a, const Vec& b = {}) { return rejected(rejected(v, a), b); }

// The first candidate with a direction of its own once it is made square to two orthonormal axes.
Vec first_square_to(std::initializer_list<Vec> candidates, const Vec& a, const Vec& b = {}) {
  for (const Vec& candidate : candidates) {
    const Vec rest = square_to(candidate, a, b);
    if (length(rest) > kParallel) return normalized(square_to(rest, a, b));
  }
  return {};
}

// Turns `v`, which is square to `from`, by the least rotation that takes `from` to `to`. A sheer
// reversal has no least rotation, and leaves it as it is.
Vec transported(const Vec& v, const Vec& from, const Vec& to) {
  const Vec middle = from + to;
  const double square = dot(middle, middle);
  return square > kParallel * kParallel ? v - 2 * dot(v, middle) / square * middle : v;
}

double pace_of(const std::optional<MovingVec>& value) { return value ? value->pace() : 0; }

}  // namespace

void turn_axes(Vec& from, Vec& toward, double angle) {
  const Vec start = from;
  from = std::cos(angle) * start + std::sin(angle) * toward;
  toward = std::cos(angle) * toward - std::sin(angle) * start;
}

// The cross product of three vectors in four dimensions: forward × up when `over` is +w.
Vec Attitude::right() const {
  Vec result =
      over[3] * cross(forward, up) + forward[3] * cross(up, over) + up[3] * cross(over, forward);
  result[3] = -dot(cross(forward, up), over);
  return result;
}

Flight::Flight(CameraAim aim, int dimensions, bool loop)
    : aim_(std::move(aim)), dimensions_(dimensions) {
  double pace = aim_.position.pace() + pace_of(aim_.look_at);
  const auto require = [&](AimFault::Axis axis, double tiny, const auto& direction) {
    const auto size = [&](double tau) { return length(direction(tau)); };
    if (const auto tau = first_vanishing(size, pace, tiny)) throw AimFault{axis, *tau};
  };
  require(AimFault::Axis::forward, 1e-30, [&](double tau) { return sight(tau); });
  if (aim_.over) {
    pace += aim_.over->pace();
    require(AimFault::Axis::over, 2 * kParallel, [&](double tau) {
      return square_to(normalized(aim_.over->at(tau)), normalized(sight(tau)));
    });
  }

  const int steps = pace > 0 && dimensions > 2 ? steps_for(4 * pace) : 1;
  steps_.push_back({first_attitude()});
  for (int i = 1; i <= steps; ++i) steps_.push_back(advanced(steps_.back(), 1. * i / steps));
  if (loop) close_loop();

  if (aim_.up) {
    pace += aim_.up->pace();
    require(AimFault::Axis::up, 2 * kParallel, [&](double tau) {
      const Attitude axes = carried(tau);
      return square_to(normalized(aim_.up->at(tau)), axes.forward, axes.over);
    });
  }
}

Vec Flight::sight(double tau) const {
  if (aim_.look_at) return aim_.look_at->at(tau) - position(tau);
  const Vec heading = aim_.position.heading(tau);
  return length(heading) > 0 ? normalized(heading) : heading;
}

Attitude Flight::first_attitude() const {
  const auto& [x, y, z, w] = kIdentity;
  const Vec forward = normalized(sight(0));
  if (dimensions_ == 2) return {forward, w, z};
  // Looking along w, `over` is where a turn from -z would have brought it.
  const Vec over =
      first_square_to({aim_.over ? normalized(aim_.over->at(0)) : w, forward[3] * z}, forward);
  return {forward, over, first_square_to({y, -z, x, w}, forward, over)};
}

Flight::Step Flight::advanced(const Step& from, double tau) const {
  const Attitude& old = from.attitude;
  const Vec forward = normalized(sight(tau));
  const Vec free_over = transported(old.over, old.forward, forward);
  const Vec over =
      first_square_to({aim_.over ? normalized(aim_.over->at(tau)) : free_over, free_over}, forward);
  const Vec up = transported(transported(old.up, old.forward, forward), free_over, over);
  return {{forward, over, first_square_to({up}, forward, over)},
          from.turned + length(forward - old.forward) + length(over - free_over)};
}

Attitude Flight::closed(Attitude attitude, double share) const {
  Vec right = attitude.right();
  turn_axes(right, attitude.up, closure_.bearing);
  turn_axes(attitude.over, right, share * closure_.swing);
  turn_axes(right, attitude.up, -closure_.bearing);
  turn_axes(attitude.up, right, share * closure_.twist);
  return attitude;
}

// Carried round a closed path, axes come back turned by the area that the view has enclosed.
void Flight::close_loop() {
  const Attitude& first = steps_.front().attitude;
  const Attitude& last = steps_.back().attitude;
  if (dimensions_ == 4) {
    const double right = dot(first.over, last.right());
    const double up = dot(first.over, last.up);
    closure_.swing = std::atan2(std::hypot(right, up), dot(first.over, last.over));
    closure_.bearing = std::atan2(up, right);
  }
  const Attitude swung = closed(last, 1);
  closure_.twist = std::atan2(dot(first.up, swung.right()), dot(first.up, swung.up));
}

Attitude Flight::carried(double tau) const {
  const auto before = static_cast<size_t>(tau * static_cast<double>(steps_.size() - 1));
  const Step step = advanced(steps_[before], tau);
  // The closure is shared out by turning and not by time, so that a camera at rest does not roll.
  const double whole = steps_.back().turned;
  return whole > kParallel ? closed(step.attitude, step.turned / whole) : step.attitude;
}

Attitude Flight::attitude(double tau) const {
  Attitude axes = carried(tau);
  if (aim_.up) {
    axes.up = first_square_to({normalized(aim_.up->at(tau)), axes.up}, axes.forward, axes.over);
  }
  return axes;
}

}  // namespace infinisphere
