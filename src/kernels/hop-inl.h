// Most rays that leave a mirror or glass ball meet something within three bounces at the wall. To
// try those chords against the balls, one by one, costs far less than the solver does.

#if defined(INFINISPHERE_KERNELS_HOP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_HOP_INL_H
#undef INFINISPHERE_KERNELS_HOP_INL_H
#else
#define INFINISPHERE_KERNELS_HOP_INL_H
#endif

#include "kernels/bits-inl.h"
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
    // A lane's plane cuts few of the balls. In each round, every lane tries the next of its own.
    for (int first = 0; first < stage_.balls; first += kInHand) {
      int waiting = 0;
      for (int i = 0; i < size; i += 2) find_cut_balls(first, &hops_[i]);
      for (Hop& hop : std::span(hops_, size)) waiting = take_next(hop, waiting);
      while (waiting > 0)
        waiting = stage_.inside_wall ? run<false>(first, waiting) : run<true>(first, waiting);
    }
    for (int i = 0; i < size; ++i) find_chord(hops_[i]);
    for (int i = 0; i < size; i += 2) finish(hops_[i], hops_[i + 1], legs[i / 2]);
  }

 private:
  static constexpr int kChords = 4;
  static constexpr int kInHand = std::clamp(2 * V::kLanes, 8, 16);

  // An orbit, in a form that needs neither its angle nor a unit vector toward its middle.
  struct Hop {
    Line<V, D> chord;    // the first, from its middle
    Point<V, D> normal;  // of its plane, in 3D only. It is a little short.
    V start;
    V square;  // of its distance from the centre
    V half;
    // A step takes (middle, direction) to (cosine, lift) × them and (-2 × half, cosine) × them.
    V cosine, lift;
    V place, id;  // of the first hit so far. A place is 2 × chord + t.
    V bounces;
    V pending;  // a bit for each ball in hand that is still to be tried
    V ball;     // the place in hand of the one to try now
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
    if constexpr (D == 3)
      hop.normal = cross(ray.origin, ray.direction) * (0.98 / (rough_root(hop.square) + 1e-5));
    hop.place = V(kFar);
    hop.id = V(-1);
  }

  // There is room for rounding, so that no lane's graze depends on whether it tries the ball for
  // want of another.
  HWY_INLINE Mask<V> may_cut(const Hop& hop, int id) const {
    const Point<V, D> center = fetch_point<V, D>(stage_, kCenter, id);
    if constexpr (D == 3) return abs(dot(center, hop.normal)) < fetch<V>(stage_, kRadius, id);
    const V along = dot(center, hop.chord.direction);
    const V out = dot(center, hop.chord.origin);
    return (along * along + fetch<V>(stage_, kPower, id) + 1e-4) * hop.square + out * out > -1e-8;
  }

  // Takes the balls from `first` in hand.
  HWY_INLINE void find_cut_balls(int first, Hop* pair) const {
    V bits[2] = {V(0), V(0)};
    for (int id = std::min(first + kInHand, stage_.balls) - 1; id >= first; --id) {
      for (int i = 0; i < 2; ++i) bits[i] = push_bit(bits[i], may_cut(pair[i], id));
    }
    for (int i = 0; i < 2; ++i) pair[i].pending = number_of(bits[i]);
  }

  // Adds the hop to the `size` that are waiting, if it has a ball left.
  HWY_INLINE int take_next(Hop& hop, int size) {
    waiting_[size] = &hop;
    size += any(hop.pending > 0);
    hop.ball = take_leading_bit(hop.pending);
    return size;
  }

  // One round. Returns how many hops need another.
  template <bool MayPoke>
  HWY_INLINE int run(int first_ball, int size) {
    // The centre's products with a chord's direction, and with twice its middle.
    struct Products {
      V along, out;
    };
    Products products[2 * kSquad][2];
    V spares[2 * kSquad];
    for (int i = 0; i < size; ++i) {
      const Hop& hop = *waiting_[i];
      const auto field = [&](int column) HWY_ATTR {
        return look_up(stage_.column(column) + first_ball, kInHand, hop.ball);
      };
      const Point<V, D> center = point_of<D>([&](int c) HWY_ATTR { return field(kCenter + c); });
      const V along = dot(center, hop.chord.direction);
      const V out = dot(center, hop.chord.origin);
      products[i][0] = {along, out + out};
      products[i][1] = {along * hop.cosine - (out + out) * hop.half,
                        (out + out) * hop.cosine + (along + along) * hop.lift};
      spares[i] = field(kPower) - hop.square;
    }

    Passage<V> passages[2 * kSquad];
    for (int i = 0; i < size; ++i) {
      const Hop& hop = *waiting_[i];
      const V twice_cosine = hop.cosine + hop.cosine;
      Products chords[kChords] = {products[i][0], products[i][1]};
      for (int k = 2; k < kChords; ++k) {
        chords[k] = {chords[k - 1].along * twice_cosine - chords[k - 2].along,
                     chords[k - 1].out * twice_cosine - chords[k - 2].out};
      }
      const auto passage_on = [&](int k) HWY_ATTR {
        const auto& [along, out] = chords[k];
        V depth = along * along + (out + spares[i]);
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

    int left = 0;
    for (int i = 0; i < size; ++i) {
      Hop& hop = *waiting_[i];
      // The root of a negative depth is not a number, and so not less.
      const V place = passages[i].along - sqrt(passages[i].depth);
      const Mask<V> sooner = place < hop.place;
      hop.place = select(sooner, place, hop.place);
      hop.id = select(sooner, hop.ball + first_ball, hop.id);
      left = take_next(hop, left);
    }
    return left;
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
  Hop* waiting_[2 * kSquad];
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
