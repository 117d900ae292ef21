#include "preset/motions.h"

#include "film/search.h"
#include "preset/motion_forms.h"

namespace infinisphere {
namespace {

// The least and the most of some numbers.
struct Extent {
  double lowest = kHuge;
  double highest = -kHuge;

  void add(double value) {
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
};

bool is_motion(const Field& field) { return field && field.node->is_table(); }

// Numbers and colours stay within their keys, so only a key outside the range calls for a search.
template <class Outside>
void require_within(const Field& field, Range range, Extent keys, double pace, Outside outside) {
  if (range.holds(keys.lowest) && range.holds(keys.highest)) return;
  const double worst = range.holds(keys.lowest) ? keys.highest : keys.lowest;
  const auto tau = first_time(outside, pace);
  field.fail(fmt::format(
      "must be {}, but {}goes to {:g}", range.describe(worst),
      tau ? fmt::format("leaves that range {} and ", field.context.when(*tau)) : "", worst));
}

Vec lab_of(const Rgb& color) {
  const Oklab lab = to_oklab(color);
  return {lab[0], lab[1], lab[2]};
}

}  // namespace

MovingNumber read_number(const Field& field, double fallback, Range range) {
  if (!is_motion(field)) {
    const double value = field.number(fallback, range);
    return {{{value, 0}}, value, value};
  }
  Extent keys;
  const auto read_key = [&](const Field& key) {
    const double value = key.number(0);
    keys.add(value);
    return Vec{value, 0};
  };
  MovingNumber number{read_motion(field, {read_key}), keys.lowest, keys.highest};
  require_within(field, range, keys, number.value.pace(),
                 [&](double tau) { return !range.holds(number.at(tau)); });
  return number;
}

MovingNumber read_radius(const Field& field) {
  return read_number(field, 1, is_motion(field) ? kNotNegative : kPositive);
}

MovingColor read_color(const Field& field, double grey_fallback, Range range) {
  if (!is_motion(field)) {
    const Rgb color = field ? field.color(range) : Rgb(grey_fallback);
    return {color, {lab_of(color)}, 0, peak(color)};
  }
  Extent keys;
  Rgb last;
  const auto read_key = [&](const Field& key) {
    last = key.color();
    for (const double channel : last.e) keys.add(channel);
    return lab_of(last);
  };
  const MovingVec lab = read_motion(field, {read_key});
  MovingColor color{last, lab, std::min(keys.lowest, 0.), keys.highest};
  require_within(field, range, keys, lab.pace(), [&](double tau) {
    const Rgb now = color.at(tau);
    return !range.holds(now[0]) || !range.holds(now[1]) || !range.holds(now[2]);
  });
  return color;
}

MovingVec read_vector(const Field& field, const Vec& fallback) {
  return field ? read_motion(field, {&Field::vector, true}) : MovingVec{fallback};
}

MovingVec read_direction(const Field& field, const Vec& fallback) {
  MovingVec direction = read_vector(field, fallback);
  const auto size = [&](double tau) { return length(direction.at(tau)); };
  if (const auto tau = first_vanishing(size, direction.pace(), kTiny * kTiny)) {
    field.fail("has no direction: it is zero " + field.context.when(*tau));
  }
  return direction;
}

MovingVec read_sides(const Field& field) {
  MovingVec sides = read_vector(field, {1, 1, 1, 1});
  const auto shortest = [&](double tau) {
    const Vec now = sides.at(tau);
    return *std::min_element(now.e.begin(), now.e.begin() + field.context.dimensions);
  };
  if (const auto tau = first_time([&](double t) { return shortest(t) < kTiny; }, sides.pace())) {
    field.fail("must be above 0 on every side, but is not " + field.context.when(*tau));
  }
  return sides;
}

}  // namespace infinisphere
