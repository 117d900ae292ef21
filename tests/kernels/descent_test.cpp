#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/descent_test.cpp"
#include <hwy/foreach_target.h>

#include "kernels/descent-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

// All in turns.
float entry(float step, float far_edge, float other_far_edge, float width, float limit) {
  Rotation<Floats> rotation;
  rotation.reset(Floats(step));
  return first_lane(first_entry(rotation, Floats(far_edge), Floats(other_far_edge), Floats(width),
                                Floats(limit)));
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include <random>

#include "support/targets.h"

namespace infinisphere {
namespace {

HWY_EXPORT(entry);

// On a circle of `places`, a window holds the `width` places from each start.
struct Problem {
  int places, step, start, other_start, width, limit;
};

// Anything past the limit is limit + 1.
int by_brute_force(const Problem& p) {
  int steps = 0;
  for (int place = 0; steps <= p.limit; ++steps, place = (place + p.step) % p.places) {
    if ((place - p.start + p.places) % p.places < p.width) break;
    if ((place - p.other_start + p.places) % p.places < p.width) break;
  }
  return steps;
}

// The window's edges lie halfway between places.
int by_descent(const Problem& p) {
  const float part = 1.F / p.places;
  const auto far_edge = [&](int start) { return ((start + p.width) % p.places - 0.5F) * part; };
  const float steps = HWY_DYNAMIC_DISPATCH(entry)(p.step * part, far_edge(p.start),
                                                  far_edge(p.other_start), p.width * part, p.limit);
  return static_cast<int>(std::min(steps, p.limit + 1.F));
}

}  // namespace

TEST_CASE("first_entry agrees with brute force on every problem of a small circle") {
  on_each_target([] {
    constexpr int kPlaces = 32;
    int wrong = 0;
    for (int step = 1; step < kPlaces; ++step) {
      for (int start = 0; start < kPlaces; ++start) {
        for (int width = 1; width <= kPlaces; ++width) {
          for (const int limit : {0, 3, 100}) {
            const Problem problem{kPlaces, step, start, start, width, limit};
            wrong += by_descent(problem) != by_brute_force(problem);
          }
        }
      }
    }
    CHECK(wrong == 0);
  });
}

TEST_CASE("first_entry agrees with brute force on a fine circle, for up to a million steps") {
  constexpr int kPlaces = 1 << 20;
  std::mt19937 random(1);
  const auto below = [&](int most) { return static_cast<int>(random() % most); };
  for (int trial = 0; trial < 2000; ++trial) {
    // Steps near a simple fraction of a turn have the longest and the most uneven descents.
    const int step = trial % 3 ? 1 + below(kPlaces / 2) : kPlaces / (2 + below(7)) + below(9) - 4;
    const Problem problem{kPlaces,
                          step,
                          below(kPlaces),
                          below(kPlaces),
                          1 + below(1 << below(20)),
                          trial % 50 ? below(5000) : kPlaces};
    const int expected = by_brute_force(problem);
    CAPTURE(trial);
    on_each_target([&] { REQUIRE(by_descent(problem) == expected); });
  }
}

}  // namespace infinisphere
#endif
