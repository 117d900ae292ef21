// The orbit solver: which object a ray meets first, after any number of wall bounces, without
// following them. See docs/architecture.md.

#if defined(INFINISPHERE_KERNELS_SOLVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SOLVER_INL_H
#undef INFINISPHERE_KERNELS_SOLVER_INL_H
#else
#define INFINISPHERE_KERNELS_SOLVER_INL_H
#endif

#include <utility>

#include "kernels/discs-inl.h"
#include "kernels/flight-inl.h"
#include "kernels/windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// The most wall bounces that are worth following, for rays of this weight and bounces so far.
template <class V>
HWY_INLINE V bounce_limit(const Stage<float>& stage, const V& weight, const V& bounces) {
  const V until_faint = floor((log2_bound(weight) - stage.log_faint) * stage.bounces_to_halve);
  return clamp(min(until_faint, stage.max_bounces - bounces), 0, kMostWallBounces);
}

// Works on the open lanes of a squad of legs. A hit that comes before a leg's `nearest` replaces
// it.
template <class V, int D>
class Solver {
 public:
  HWY_INLINE Solver(const Stage<float>& stage, std::span<const int> ids)
      : stage_(stage), ids_(ids) {}

  // A lane's plane cuts only a few of the balls, and not the same ones as its neighbour's. So in
  // each round, every lane solves the next ball of its own.
  KERNEL_STEP void solve(std::span<Leg<V, D>> legs) {
    Search searches[kSquad];
    Search* waiting[kSquad];
    int size = 0;
    for (Leg<V, D>& leg : legs) {
      if (!any(leg.open)) continue;
      Search& search = searches[size];
      search.leg = &leg;
      search.next = 0;
      search.rotation.reset(leg.orbit.step);
      waiting[size] = &search;
      size += refill(search);
    }
    while (size > 0) {
      const std::span<Search* const> round(waiting, std::exchange(size, 0));
      for (Search* search : round) take_ball(*search);
      for (Search* search : round) find_windows(*search);
      for (Search* search : round) find_chord(*search);
      for (Search* search : round) search->turn = turn_of_chord(search->leg->orbit, search->chord);
      for (Search* search : round) {
        const Mask<V> missed = except(search->live, meet_ball(*search));
        if (HWY_UNLIKELY(any(missed))) retry_ball(*search, missed);
        waiting[size] = search;
        size += any(search->pending > 0) || refill(*search);
      }
    }
  }

 private:
  // As many as a float has bits.
  static constexpr int kMostInHand = 24;
  // A window that is too wide can offer chords that miss for ever, if the orbit repeats.
  static constexpr int kMostMisses = 1024;

  struct Search {
    Leg<V, D>* leg;
    size_t next;  // of the ids
    // The balls in hand, and for each lane a bit for each that it has still to solve, the first
    // highest.
    float in_hand[kMostInHand + Register::kLanes];
    int held;
    V pending;

    // The object in work.
    V id, radius;
    Disc<V> disc;
    Windows<V> windows;
    Mask<V> direct;  // where it is met on chord 0
    Mask<V> has_windows;
    Mask<V> live;  // where `chord` is to be tried
    V chord;
    Turn<V> turn;
    Rotation<V> rotation;
  };

  HWY_INLINE Mask<V> is_cut(const Leg<V, D>& leg, int id) const {
    return cut_square(leg.orbit, fetch_point<V, D>(stage_, kCenter, id),
                      fetch<V>(stage_, kRadius, id)) > 0;
  }

  // Takes the next balls in hand, and solves the solids on the way. False once no ball is left.
  KERNEL_STEP bool refill(Search& search) {
    const Leg<V, D>& leg = *search.leg;
    while (search.next < ids_.size()) {
      V bits(0);
      int held = 0;
      size_t next = search.next;
      for (; next < ids_.size() && held < kMostInHand; ++next) {
        const int id = ids_[next];
        const Mask<V> cut = leg.open & is_cut(leg, id);
        if (id < stage_.balls) {
          // A ball that no lane needs takes no bit.
          constexpr float kShift[] = {1, 2};
          const bool needed = any(cut);
          bits = bits * kShift[needed] + where(cut, V(1));
          search.in_hand[held] = id;
          held += needed;
        } else if (any(cut)) {
          solve_solid(search, id, cut);
        }
      }
      search.next = next;
      search.held = held;
      search.pending = bits;
      if (held > 0) return true;
    }
    return false;
  }

  HWY_INLINE void take_ball(Search& search) {
    const Leg<V, D>& leg = *search.leg;
    const Orbit<V, D>& orbit = leg.orbit;
    search.has_windows = search.pending > 0;
    search.id =
        look_up(search.in_hand, search.held, (search.held - 1) - take_leading_bit(search.pending));
    search.radius = fetch<V>(stage_, kRadius, search.id);
    const Disc<V> disc =
        ball_disc(orbit, fetch_point<V, D>(stage_, kCenter, search.id), search.radius);
    search.disc = disc;

    // On chord 0 only what is ahead counts, and of the ball just left only its inside.
    const V gap = disc.x - orbit.distance;
    const V behind = max(orbit.start - disc.y, 0);
    search.direct = except(search.has_windows & (disc.square - gap * gap > behind * behind),
                           equal(leg.from, search.id + 1));
  }

  HWY_INLINE void find_windows(Search& search) {
    Leg<V, D>& leg = *search.leg;
    const Disc<V>& disc = search.disc;
    search.windows = windows_of(leg.orbit, disc, search.has_windows);
    // A ball that holds the whole circle has no surface in it.
    if (HWY_UNLIKELY(any(disc.square > 1))) {
      search.has_windows =
          search.has_windows & (sqrt(disc.square) < sqrt(disc.x * disc.x + disc.y * disc.y) + 1);
    }
    leg.searched = leg.searched | search.has_windows;
  }

  HWY_INLINE void find_chord(Search& search) {
    const Leg<V, D>& leg = *search.leg;
    Mask<V> later = except(search.has_windows, search.direct);
    search.chord = first_chord_in(search.windows, search.rotation, V(1), leg.orbit.step,
                                  leg.nearest.chord, later);
    search.live = search.direct | later;
  }

  HWY_INLINE Stretch<V> stretch_of(const Search& search) const {
    const Leg<V, D>& leg = *search.leg;
    const Mask<V> first = search.chord < 1;
    return stretch_after(where(first, leg.from), select(first, leg.orbit.start, -leg.orbit.half),
                         leg.orbit.end, search.id);
  }

  HWY_INLINE Mask<V> meet_ball(Search& search) {
    Leg<V, D>& leg = *search.leg;
    const Passage<V> passage = passage_of(leg.orbit, search.disc, search.turn);
    Span<V> span = ball_span(passage.along, passage.depth);
    span.met = search.live;  // the window is exact, even where rounding says otherwise
    return offer_ball(span, stretch_of(search), search.chord, search.id, search.radius,
                      leg.nearest);
  }

  // A chord can miss a ball that pokes through the wall, by starting and ending inside it.
  KERNEL_STEP void retry_ball(Search& search, const Mask<V>& missed) {
    search.live = missed & search.has_windows;
    try_later_chords(search, [&]() HWY_ATTR { return meet_ball(search); });
  }

  KERNEL_STEP void solve_solid(Search& search, int id, const Mask<V>& cut) {
    Leg<V, D>& leg = *search.leg;
    const Solid& solid = stage_.solids[id - stage_.balls];
    const auto meet = [&]() HWY_ATTR {
      return offer_solid(solid, id, line_of_chord(leg.orbit, search.turn), search.live,
                         stretch_of(search), search.chord, leg.nearest);
    };
    search.id = V(id);
    search.chord = V(0);
    search.turn = {V(1), V(0)};
    search.live = cut;
    meet();
    search.live = cut & (leg.nearest.chord >= 1);
    if (!solid.in_shell || !any(search.live)) return;
    const Disc<V> disc = solid_disc(leg.orbit, solid);
    search.live = search.live & (disc.square > 0);
    if (!any(search.live)) return;
    search.windows = windows_of(leg.orbit, disc, search.live);
    leg.searched = leg.searched | search.live;
    try_later_chords(search, meet);
  }

  // Goes through the windows' chords after `search.chord`, until `meet` says that one hit.
  template <class Meet>
  HWY_INLINE void try_later_chords(Search& search, const Meet& meet) {
    const Leg<V, D>& leg = *search.leg;
    for (int misses = 0; misses < kMostMisses && any(search.live); ++misses) {
      const V first = search.chord + 1;
      search.chord =
          first_chord_in(search.windows, search.rotation, first,
                         angle_of_chord(first, leg.orbit.step), leg.nearest.chord, search.live);
      if (!any(search.live)) return;
      search.turn = turn_of_chord(leg.orbit, search.chord);
      search.live = except(search.live, meet());
    }
  }

  const Stage<float>& stage_;
  std::span<const int> ids_;
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
