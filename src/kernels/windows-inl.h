// A disc in an orbit's plane is two windows of angle. See docs/architecture.md.

#if defined(INFINISPHERE_KERNELS_WINDOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_WINDOWS_INL_H
#undef INFINISPHERE_KERNELS_WINDOWS_INL_H
#else
#define INFINISPHERE_KERNELS_WINDOWS_INL_H
#endif

#include "kernels/descent-inl.h"
#include "kernels/orbit-inl.h"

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

// The first chord that meets the disc, from `first`, whose angle is `angle`, up to `last`. Clears
// the lanes of `live` that have none.
template <class V>
HWY_INLINE V first_chord_in(const Windows<V>& windows, Rotation<V>& rotation, const V& first,
                            const V& angle, const V& last, Mask<V>& live) {
  // Widened by a rounding error, so that windows that join leave no crack.
  const V width = max(windows.high - windows.low, 0) + 0x1p-23;
  const V ahead = windows.middle - angle;
  const V limit = where(live, last - first);
  const V steps = first_entry(rotation, ahead + windows.high, ahead - windows.low, width, limit);
  live = live & (steps <= limit);
  return where(live, first + steps);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
