// The orbit solver: which object a ray meets first, after any number of wall bounces, without
// following them. See docs/architecture.md.

#if defined(INFINISPHERE_KERNELS_SOLVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SOLVER_INL_H
#undef INFINISPHERE_KERNELS_SOLVER_INL_H
#else
#define INFINISPHERE_KERNELS_SOLVER_INL_H
#endif

#include "kernels/descent-inl.h"
#include "kernels/discs-inl.h"
#include "kernels/nearest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// A chord meets a disc when its angle is from `low` to `high` turns away from `middle`, either way.
template <class V>
struct Windows {
  V middle, low, high;
};

// Clears the lanes of `live` in which no chord meets the disc.
template <class V, int D>
HWY_INLINE Windows<V> windows_of(const Orbit<V, D>& orbit, const Disc<V>& disc, Mask<V>& live) {
  const V square = max(disc.x * disc.x + disc.y * disc.y, 1e-30);
  const V away = sqrt(square);
  const V inverse = 1 / away;
  const V radius = sqrt(max(disc.square, 0));
  const V outer = orbit.distance + radius;
  const V inner = orbit.distance - radius;
  live = live & (inner < away);
  Windows<V> windows{atan2_turns(disc.y, disc.x), acos_turns(outer * inverse),
                     acos_turns(inner * inverse)};

  if (HWY_UNLIKELY(any(live & (away + radius > 1)))) {
    // Where the chord would touch the disc beyond the wall, the chord's end decides instead. The
    // disc covers `arc` of the wall to each side.
    live = live & (away - radius < 1);
    const V gap = clamp((disc.square - (1 - away) * (1 - away)) * inverse * 0.5, 0, 2);
    const V arc = acos_turns(1 - gap, min(gap, 2 - gap));
    const V half_square = orbit.half * orbit.half;
    windows.low =
        select(square - outer * outer > half_square, max(orbit.step * 0.5 - arc, 0), windows.low);
    windows.high = select(square - inner * inner > half_square, min(orbit.step * 0.5 + arc, 0.5),
                          windows.high);
  }
  return windows;
}

// Rays that are ready to be solved.
template <class V, int D>
class Solver {
 public:
  // `from` is what each ray left, and `limit` the most wall bounces worth following.
  HWY_INLINE Solver(const Stage<float>& stage, const Orbit<V, D>& orbit, const Mask<V>& live,
                    const V& from, const V& limit)
      : stage_(stage),
        orbit_(orbit),
        gauge_(orbit),
        live_(live),
        from_(from),
        nearest_(where(orbit.trapped, limit)),
        rotation_(orbit.step) {}

  HWY_INLINE std::span<const int> objects_in_plane(std::vector<int>& found) const {
    return search_tree<V, D>(stage_, found,
                             [&](const Point<V, D>& center, const V& radius)
                                 HWY_ATTR { return live_ & (gauge_.cut(center, radius) > 0); });
  }

  // A ball that most lanes' planes cut is solved at once. The others wait, each in its own lanes,
  // until a round can solve a different ball in every lane.
  HWY_INLINE const Nearest<V, D>& solve(std::span<const int> ids) {
    const int many = count(live_) * 2 / 3;
    for (const int id : ids) {
      const Point<V, D> center = fetch_point<V, D>(stage_, kCenter, id);
      const V radius = fetch<V>(stage_, kRadius, id);
      const Mask<V> cut = live_ & (gauge_.cut(center, radius) > 0);
      if (!any(cut)) continue;
      if (id >= stage_.balls) {
        solve_solid(id, cut);
      } else if (count(cut) > many) {
        solve_ball(V(id), center, radius, cut);
      } else {
        if (any(cut & (waiting_[kWaiting - 1] >= 0))) solve_waiting();
        for (int i = kWaiting - 1; i > 0; --i)
          waiting_[i] = select(cut, waiting_[i - 1], waiting_[i]);
        waiting_[0] = select(cut, V(id), waiting_[0]);
      }
    }
    while (any(waiting_[0] >= 0)) solve_waiting();
    return nearest_;
  }

  // Lanes whose orbit could have met something after a bounce.
  HWY_INLINE const Mask<V>& searched() const { return searched_; }

 private:
  static constexpr int kWaiting = 4;
  // A window that is too wide can offer chords that miss for ever, if the orbit repeats.
  static constexpr int kMostMisses = 1024;

  HWY_INLINE void solve_waiting() {
    const V id = max(waiting_[0], 0);
    const Mask<V> cut = waiting_[0] >= 0;
    for (int i = 1; i < kWaiting; ++i) waiting_[i - 1] = waiting_[i];
    waiting_[kWaiting - 1] = V(-1);
    solve_ball(id, fetch_point<V, D>(stage_, kCenter, id), fetch<V>(stage_, kRadius, id), cut);
  }

  HWY_NOINLINE void solve_ball(const V& id, const Point<V, D>& center, const V& radius,
                               const Mask<V>& cut) {
    const Disc<V> disc{dot(center, orbit_.e1), dot(center, orbit_.e2), gauge_.cut(center, radius)};
    const auto depth_at = [&](const V& height) HWY_ATTR {
      return disc.square - (height - orbit_.distance) * (height - orbit_.distance);
    };
    const V depth = where(cut, depth_at(disc.x));
    if (any(depth > 0))
      offer_ball(ball_span(disc.y, depth), first_stretch(id), V(0), id, radius, nearest_);

    // A ball that holds the whole circle has no surface in it.
    Mask<V> live = cut;
    if (HWY_UNLIKELY(any(disc.square > 1))) {
      live = live & (sqrt(disc.square) < sqrt(disc.x * disc.x + disc.y * disc.y) + 1);
    }
    search(disc, live, [&](const V& chord, const Turn<V>& turn, const Mask<V>& due) HWY_ATTR {
      Span<V> span = ball_span(disc.y * turn.cos - disc.x * turn.sin,
                               depth_at(disc.x * turn.cos + disc.y * turn.sin));
      span.met = due;  // the window is exact, even where rounding says otherwise
      return offer_ball(span, whole_chord(), chord, id, radius, nearest_);
    });
  }

  HWY_NOINLINE void solve_solid(int id, const Mask<V>& cut) {
    const Solid& solid = stage_.solids[id - stage_.balls];
    offer_solid(solid, id, Line<V, D>{orbit_.e1 * orbit_.distance, orbit_.e2}, cut,
                first_stretch(V(id)), V(0), nearest_);
    if (!solid.in_shell || !any(cut & (nearest_.chord >= 1))) return;
    const Disc<V> disc = solid_disc(orbit_, solid);
    search(disc, cut & (disc.square > 0),
           [&](const V& chord, const Turn<V>& turn, const Mask<V>& due) HWY_ATTR {
             return offer_solid(solid, id, line_of_chord(orbit_, turn), due, whole_chord(), chord,
                                nearest_);
           });
  }

  // Hands `meet` the chords from 1 on that meet the disc, until it says that one hit.
  template <class Meet>
  HWY_INLINE void search(const Disc<V>& disc, Mask<V> live, const Meet& meet) {
    live = live & (nearest_.chord >= 1);
    if (!any(live)) return;
    const Windows<V> windows = windows_of(orbit_, disc, live);
    searched_ = searched_ | live;
    // Widened by a rounding error, so that windows that join leave no crack.
    const V width = max(windows.high - windows.low, 0) + 0x1p-23;
    V first(1);
    V angle = orbit_.step;
    for (int misses = 0; misses < kMostMisses; ++misses) {
      const V ahead = windows.middle - angle;
      const V limit = where(live, nearest_.chord - first);
      const V steps =
          first_entry(rotation_, ahead + windows.high, ahead - windows.low, width, limit);
      live = live & (steps <= limit);
      if (!any(live)) return;
      const V chord = where(live, first + steps);
      angle = angle_of_chord(chord, orbit_.step);
      live = except(live, meet(chord, turn_by(angle), live));
      if (HWY_LIKELY(!any(live))) return;
      first = chord + 1;
      angle = angle + orbit_.step;
    }
  }

  HWY_INLINE Stretch<V> first_stretch(const V& id) const {
    return stretch_after(from_, orbit_.start, orbit_.end, id);
  }
  HWY_INLINE Stretch<V> whole_chord() const { return {-orbit_.half, -orbit_.half, orbit_.half}; }

  const Stage<float>& stage_;
  const Orbit<V, D>& orbit_;
  PlaneGauge<V, D> gauge_;
  Mask<V> live_;
  Mask<V> searched_ = V(0) > 0;
  V from_;
  Nearest<V, D> nearest_;
  V waiting_[kWaiting] = {V(-1), V(-1), V(-1), V(-1)};
  Rotation<V> rotation_;
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
