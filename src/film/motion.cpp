#include "film/motion.h"

namespace infinisphere {
namespace {

// A motion's own time. Where it wraps at the film's very end, or runs backward, it shows the end of
// a cycle and not the start of the next.
double own_time(const Motion& motion, double tau, double lag) {
  const double time = motion.cycles * tau + motion.phase + lag;
  const double wrapped = time - std::floor(time);
  const bool at_end = tau == 1 ? motion.cycles > 0 : motion.cycles < 0;
  return wrapped == 0 && at_end ? 1 : wrapped;
}

}  // namespace

Vec turned(Vec v, TurnPlane plane, double turns) {
  const double angle = 2 * kPi * (turns - std::floor(turns));
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  const double x = v[plane.from];
  const double y = v[plane.toward];
  v[plane.from] = cos * x - sin * y;
  v[plane.toward] = sin * x + cos * y;
  return v;
}

Vec Motion::at(double tau, double lag) const {
  const double time = own_time(*this, tau, lag);
  if (const auto* between = std::get_if<Between>(&form)) {
    const double share = (1 - std::cos(2 * kPi * time)) / 2;
    return (1 - share) * between->a.at(tau, lag) + share * between->b.at(tau, lag);
  }
  if (const auto* orbit = std::get_if<Orbit>(&form)) {
    const Vec center = orbit->around.at(tau, lag);
    return center + turned(orbit->point.at(tau, lag) - center, orbit->plane, orbit->turns * time);
  }
  return std::get<Through>(form).at(time);
}

double MovingVec::pace() const {
  if (!motion) return 0;
  const double cycles = std::abs(motion->cycles);
  if (const auto* between = std::get_if<Between>(&motion->form)) {
    return cycles + std::max(between->a.pace(), between->b.pace());
  }
  if (const auto* orbit = std::get_if<Orbit>(&motion->form)) {
    return cycles * std::abs(orbit->turns) + std::max(orbit->point.pace(), orbit->around.pace());
  }
  return cycles > 0 ? cycles * std::get<Through>(motion->form).pace() : 0;
}

Vec MovingVec::heading(double tau) const {
  if (!motion) return {};
  if (const auto* through = std::get_if<Through>(&motion->form)) {
    return through->tangent(own_time(*motion, tau, 0)) * motion->cycles;
  }
  // The shortest look ahead, or failing that behind, that stands clear of rounding.
  const Vec here = at(tau);
  for (int doublings = 0; doublings <= 26; ++doublings) {
    const double reach = std::ldexp(1., doublings - 26);
    for (const double other : {std::min(tau + reach, 1.), std::max(tau - reach, 0.)}) {
      const Vec step = at(other) - here;
      if (length(step) > 1e-9 * length(here)) return other > tau ? step : -step;
    }
  }
  return {};
}

Rgb MovingColor::from_lab(const Vec& lab, double lowest, double highest) {
  Rgb color = from_oklab({lab[0], lab[1], lab[2]});
  for (double& channel : color.e) channel = std::clamp(channel, lowest, highest);
  return color;
}

Axes axes_at(const std::vector<Turn>& turns, double tau) {
  Axes axes = kIdentity;
  for (const Turn& turn : turns) {
    const double amount = turn.angle.at(tau) / 360 + turn.turns * tau;
    for (Vec& axis : axes) axis = turned(axis, turn.plane, amount);
  }
  return axes;
}

}  // namespace infinisphere
