// Most rays that leave a mirror or glass ball meet something within three bounces at the wall. To
// try those chords against the balls, one by one, costs far less than the solver does.

#if defined(INFINISPHERE_KERNELS_HOP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_HOP_INL_H
#undef INFINISPHERE_KERNELS_HOP_INL_H
#else
#define INFINISPHERE_KERNELS_HOP_INL_H
#endif

#include "kernels/flight-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// For a stage that `can_hop`. Each step is a short loop over the whole squad.
template <int D>
class Hopper {
  using V = Register;

 public:
  HWY_INLINE explicit Hopper(const Stage<float>& stage) : stage_(stage) {}

  // Leaves each leg's `ray` on the chord that hit, if one did.
  KERNEL_STEP void hop(std::span<Leg<Floats, D>> legs) {
    const int size = 2 * static_cast<int>(legs.size());
    for (int i = 0; i < size; ++i) {
      const Line<Floats, D>& ray = legs[i / 2].ray;
      begin({half_of(ray.origin, i), half_of(ray.direction, i)}, hops_[i]);
    }
    Trial* end = trials_;
    for (int i = 0; i < size; ++i) {
      end = list_trials(hops_[i], end);
      if (i + 1 < size && end - trials_ < kTrialsAtOnce) continue;
      const std::span<const Trial> trials(trials_, std::exchange(end, trials_));
      stage_.inside_wall ? run<false>(trials) : run<true>(trials);
    }
    for (int i = 0; i < size; ++i) find_chord(hops_[i]);
    for (int i = 0; i < size; i += 2) finish(hops_[i], hops_[i + 1], legs[i / 2]);
  }

 private:
  static constexpr int kChords = 4;
  static constexpr int kTrialsAtOnce = 64;

  // An orbit, in a form that needs neither its angle nor a unit vector toward its middle.
  struct Hop {
    Line<V, D> chord;  // the first, from its middle
    V start;
    V square;  // of its distance from the centre
    V half;
    // A step takes (middle, direction) to (cosine, lift) × them and (-2 × half, cosine) × them.
    V cosine, lift;
    V place, id;  // of the first hit so far. A place is 2 × chord + t.
    V bounces;
  };

  // A ball that some lane's plane cuts.
  struct Trial {
    Hop* hop;
    int id;
  };

  static HWY_INLINE Point<V, D> half_of(const Point<Floats, D>& point, int which) {
    return point_of<D>([&](int i) HWY_ATTR { return which % 2 ? point[i].high : point[i].low; });
  }

  static HWY_INLINE void begin(const Line<V, D>& ray, Hop& hop) {
    hop.start = dot(ray.origin, ray.direction);
    hop.chord = {ray.origin - ray.direction * hop.start, ray.direction};
    hop.square = dot(hop.chord.origin, hop.chord.origin);
    hop.half = sqrt(max(1 - hop.square, 0));
    hop.cosine = 2 * hop.square - 1;
    hop.lift = 2 * hop.square * hop.half;
    hop.place = V(kFar);
    hop.id = V(-1);
  }

  HWY_INLINE Trial* list_trials(Hop& hop, Trial* end) const {
    // A little short, so that no lane's graze depends on whether another lane lists the ball.
    Point<V, D> normal;
    if constexpr (D == 3)
      normal = cross(hop.chord.origin, hop.chord.direction) * (0.98 / (sqrt(hop.square) + 1e-5));
    for (int id = 0, balls = stage_.balls; id < balls; ++id) {
      *end = {&hop, id};
      end += D != 3 || any(abs(dot(fetch_point<V, D>(stage_, kCenter, id), normal)) <
                           fetch<V>(stage_, kRadius, id));
    }
    return end;
  }

  template <bool MayPoke>
  HWY_INLINE void run(std::span<const Trial> trials) {
    // The centre's products with a chord's direction, and with twice its middle.
    struct Products {
      V along, out;
    };
    Products products[kTrialsAtOnce + kMostHopBalls][2];
    for (size_t i = 0; i < trials.size(); ++i) {
      const Hop& hop = *trials[i].hop;
      const Point<V, D> center = fetch_point<V, D>(stage_, kCenter, trials[i].id);
      const V along = dot(center, hop.chord.direction);
      const V out = dot(center, hop.chord.origin);
      products[i][0] = {along, out + out};
      products[i][1] = {along * hop.cosine - (out + out) * hop.half,
                        (out + out) * hop.cosine + (along + along) * hop.lift};
    }

    Passage<V> passages[kTrialsAtOnce + kMostHopBalls];
    for (size_t i = 0; i < trials.size(); ++i) {
      const Hop& hop = *trials[i].hop;
      const V spare = fetch<V>(stage_, kPower, trials[i].id) - hop.square;
      const V twice_cosine = hop.cosine + hop.cosine;
      Products chords[kChords] = {products[i][0], products[i][1]};
      for (int k = 2; k < kChords; ++k) {
        chords[k] = {chords[k - 1].along * twice_cosine - chords[k - 2].along,
                     chords[k - 1].out * twice_cosine - chords[k - 2].out};
      }
      const auto passage_on = [&](int k) HWY_ATTR {
        const auto& [along, out] = chords[k];
        V depth = along * along + (out + spare);
        if constexpr (MayPoke) {
          const V beyond = max(abs(along) - hop.half, 0);
          depth = select(depth > beyond * beyond, depth, V(-1));
        }
        return Passage<V>{k > 0 ? along + 2 * k : along, depth};
      };
      Passage<V> first = passage_on(kChords - 1);
      for (int k = kChords - 2; k >= 0; --k) {
        const Passage<V> here = passage_on(k);
        const Mask<V> met = k > 0 ? here.depth > 0 : (here.depth > 0) & (here.along > hop.start);
        first = {select(met, here.along, first.along), select(met, here.depth, first.depth)};
      }
      passages[i] = first;
    }

    for (size_t i = 0; i < trials.size(); ++i) {
      Hop& hop = *trials[i].hop;
      // The root of a negative depth is not a number, and so not less.
      const V place = passages[i].along - sqrt(passages[i].depth);
      const Mask<V> sooner = place < hop.place;
      hop.place = select(sooner, place, hop.place);
      hop.id = select(sooner, V(trials[i].id), hop.id);
    }
  }

  // With c the step's cosine, k steps have the cosine T_k(c) and U_(k-1)(c) times its sine, for
  // Chebyshev's polynomials T and U.
  static HWY_INLINE void find_chord(Hop& hop) {
    hop.bounces = where(hop.id >= 0, round(hop.place * 0.5));
    V times(0), before(-1), here(1), last(0);
    for (int k = 1; k < kChords; ++k) {
      const Mask<V> reached = hop.bounces >= k;
      times = select(reached, here, times);
      before = select(reached, last, before);
      const V next = 2 * hop.cosine * here - last;
      last = here;
      here = next;
    }
    const V cosine = hop.cosine * times - before;
    const auto [middle, direction] = hop.chord;
    hop.chord = {middle * cosine + direction * (hop.lift * times),
                 direction * cosine - middle * (2 * hop.half * times)};
  }

  static HWY_INLINE void finish(const Hop& low, const Hop& high, Leg<Floats, D>& leg) {
    for (int i = 0; i < D; ++i) {
      leg.ray.origin[i] = {low.chord.origin[i], high.chord.origin[i]};
      leg.ray.direction[i] = {low.chord.direction[i], high.chord.direction[i]};
    }
    leg.orbit.start = {low.start, high.start};
    leg.orbit.half = {low.half, high.half};
    Nearest<Floats, D>& nearest = leg.nearest;
    nearest.id = select(leg.live, Floats(low.id, high.id), Floats(-1));
    nearest.chord = {low.bounces, high.bounces};
    nearest.t = Floats(low.place, high.place) - 2 * nearest.chord;
    nearest.cosine = Floats(1);
  }

  const Stage<float>& stage_;
  Hop hops_[2 * kSquad];
  Trial trials_[kTrialsAtOnce + kMostHopBalls];
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
