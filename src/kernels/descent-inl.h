// The first step at which a rotation enters a window of angle, in O(log k) for step k.

#if defined(INFINISPHERE_KERNELS_DESCENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_DESCENT_INL_H
#undef INFINISPHERE_KERNELS_DESCENT_INL_H
#else
#define INFINISPHERE_KERNELS_DESCENT_INL_H
#endif

#include "kernels/functions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// More steps than anyone follows.
constexpr float kNever = 1 << 22;

// The continued fraction of a rotation. At each level, `steps` steps come back to within `miss` of
// where they began: ahead of it on even levels and behind it on odd ones. No fewer steps come as
// close. Levels are worked out when first needed, and then serve every window of the same ray.
template <class V>
class Rotation {
 public:
  struct Level {
    V steps, miss, inverse;
  };

  // `step` is a multiple of 2^-24 of a turn, which keeps every level exact.
  HWY_INLINE void reset(const V& step) {
    known_ = 2;
    levels_[0] = {V(0), V(1), V(1)};
    levels_[1] = {V(1), step, inverse_of(step)};
  }

  HWY_INLINE const Level& level(int index) {
    if (index + 1 == known_) deepen();
    return levels_[index + 1];
  }

 private:
  // Rounded up, so that a count of steps is never one too few.
  static HWY_INLINE V inverse_of(const V& miss) { return (1 + 0x1p-22) / miss; }

  HWY_INLINE void deepen() {
    const Level& before = levels_[known_ - 2];
    const Level& last = levels_[known_ - 1];
    const V times = floor(before.miss / last.miss);
    const V miss = before.miss - times * last.miss;
    // With no miss the rotation repeats, and has no new place to offer.
    const V steps = select(miss > 0, min(times * last.steps + before.steps, kNever), V(kNever));
    const V nonzero = max(miss, 0x1p-24);
    levels_[known_++] = {steps, nonzero, inverse_of(nonzero)};
  }

  // Steps grow at least as fast as Fibonacci's numbers, which pass 2^22 at the 34th.
  Level levels_[36];
  int known_;
};

// A walk toward one window. Each level takes just enough of its strides to reach the window. That
// lands inside it or past it, and the next level walks back in shorter strides.
template <class V>
struct Approach {
  V gap;  // to the near edge of the window; 0 or less once inside
  V steps{0};

  // The window runs `width` turns back from `far_edge`, measured from where the walk begins.
  HWY_INLINE Approach(const V& far_edge, const V& width) : gap(fraction(far_edge) - width) {}

  HWY_INLINE void advance(const typename Rotation<V>::Level& level, const V& width) {
    const V strides = max(ceil(gap * level.inverse), 0);
    steps = strides * level.steps + steps;
    gap = strides * level.miss - (gap + width);
  }

  HWY_INLINE V result() const { return select(gap <= 0, steps, V(kNever)); }
};

// The least number of steps, 0 or more, that ends in either of two windows of one width. Where that
// is more than `limit`, so is the result. A window's edges are good to 2^-22 of a turn.
template <class V>
HWY_INLINE V first_entry(Rotation<V>& rotation, const V& far_edge, const V& other_far_edge,
                         const V& width, const V& limit) {
  Approach<V> one(far_edge, width);
  Approach<V> other(other_far_edge, width);
  // Most walks need the first two levels, and a test would cost more than they do.
  for (int index = 0;; ++index) {
    const auto& level = rotation.level(index);
    if (index >= 2) {
      const V found = min(one.result(), other.result());
      if (!any(level.steps <= min(found, limit))) return found;
    }
    one.advance(level, width);
    other.advance(level, width);
  }
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
