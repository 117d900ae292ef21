// A camera ray tries the chords and balls on its band's list, which costs far less than solving for
// every ball. Where the list runs out, the solver takes over.

#if defined(INFINISPHERE_KERNELS_TIMETABLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_TIMETABLE_INL_H
#undef INFINISPHERE_KERNELS_TIMETABLE_INL_H
#else
#define INFINISPHERE_KERNELS_TIMETABLE_INL_H
#endif

#include <utility>

#include "kernels/flight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

constexpr int kBands = std::max(16, Floats::kLanes);
static_assert(kBands <= Timetable::kMostBands);

// Leaves in each leg's `nearest` a row of the timetable's balls, in place of an id.
template <class V, int D>
KERNEL_STEP void follow_timetable(const Timetable& timetable, std::span<Leg<V, D>> legs) {
  const Table<float>& balls = timetable.balls;
  struct Rider {
    Leg<V, D>* leg;
    V band, stop;
  } riders[kSquad];
  // Moves to the next stop, and says whether any lane needs that tried.
  const auto advance = [&](int round, Rider& rider) HWY_ATTR {
    Leg<V, D>& leg = *rider.leg;
    rider.stop = look_up(timetable.round(round), kBands, rider.band);
    leg.open = leg.open & (rider.stop < leg.nearest.chord + 1);
    return any(leg.open & (rider.stop < timetable.horizon));
  };

  Rider* waiting[kSquad];
  int size = 0;
  for (Leg<V, D>& leg : legs) {
    Rider& rider = riders[&leg - legs.data()];
    rider.leg = &leg;
    const Orbit<V, D>& orbit = leg.orbit;
    const V band =
        orbit.distance * timetable.band[0] + (orbit.start * timetable.band[1] + timetable.band[2]);
    rider.band = where(leg.live, floor(clamp(band, 0, kBands - 1)));
    if (!timetable.all_cut) {
      V most(0);
      for (int i = 0; i < balls.rows; ++i) {
        most = max(most, cut_square(orbit, fetch_point<V, D>(balls, kCenter, i),
                                    fetch<V>(balls, kRadius, i)));
      }
      leg.open = leg.live & (most > 0);
    }
    leg.searched = leg.open;
    waiting[size] = &rider;
    size += advance(0, rider);
  }

  for (int round = 1; round <= timetable.length && size > 0; ++round) {
    const int tried = std::exchange(size, 0);
    Turn<V> turns[kSquad];
    for (int i = 0; i < tried; ++i)
      turns[i] = turn_of_chord(waiting[i]->leg->orbit, floor(waiting[i]->stop));
    V balls_tried[kSquad], radii[kSquad];
    Passage<V> passages[kSquad];
    for (int i = 0; i < tried; ++i) {
      const Orbit<V, D>& orbit = waiting[i]->leg->orbit;
      const V ball = balls_tried[i] = fraction(waiting[i]->stop) * Timetable::kMostBalls;
      radii[i] = fetch<V>(balls, kRadius, ball);
      passages[i] = passage_of(
          orbit, ball_disc(orbit, fetch_point<V, D>(balls, kCenter, ball), radii[i]), turns[i]);
    }
    for (int i = 0; i < tried; ++i) {
      Rider& rider = *waiting[i];
      Leg<V, D>& leg = *rider.leg;
      const V chord = floor(rider.stop);
      Span<V> span = ball_span(passages[i].along, passages[i].depth);
      span.met = span.met & leg.open;
      Nearest<V, D>& nearest = leg.nearest;
      if (timetable.plain) {
        // Stops come in order, so a hit that is already there is on the same chord.
        const Mask<V> first =
            span.met & (span.enter < nearest.t) & ((chord > 0) | (span.enter > leg.orbit.start));
        nearest.record(first, chord, span.enter, balls_tried[i]);
        nearest.cosine = select(first, (passages[i].along - span.enter) / radii[i], nearest.cosine);
      } else {
        const V start = select(chord > 0, -leg.orbit.half, leg.orbit.start);
        offer_ball(span, {start, start, leg.orbit.end}, chord, balls_tried[i], radii[i], nearest);
      }
      waiting[size] = &rider;
      size += advance(round, rider);
    }
  }
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
