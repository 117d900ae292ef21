// A ray that meets only the wall stays in one plane through the centre, and each of its chords is
// the one before, turned by the same angle. See docs/architecture.md.

#if defined(INFINISPHERE_KERNELS_ORBIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_ORBIT_INL_H
#undef INFINISPHERE_KERNELS_ORBIT_INL_H
#else
#define INFINISPHERE_KERNELS_ORBIT_INL_H
#endif

#include "kernels/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// In floats the step is a whole number of these parts of a turn, so its multiples are exact.
constexpr int kLattice = 1 << 24;

template <class V, int D>
struct Orbit {
  Point<V, D> e1;      // toward the middle of chord 0
  Point<V, D> e2;      // along it
  Point<V, D> normal;  // of their plane, in 3D only
  V distance;          // of every chord from the centre
  V half;              // of a chord's length
  V start;             // the ray's origin, from the middle of chord 0
  V end;               // where chord 0 ends
  V step;              // turns from one chord to the next
  Mask<V> trapped;     // false where the ray never bounces at the wall
};

template <class V, int D>
HWY_INLINE void find_plane(const Line<V, D>& ray, Orbit<V, D>& orbit) {
  orbit.e2 = ray.direction;
  orbit.start = dot(ray.origin, ray.direction);
  // Twice: near the centre, what the first pass leaves is mostly rounding.
  Point<V, D> middle = rejected(ray.origin - ray.direction * orbit.start, ray.direction);
  const V square = dot(middle, middle);
  orbit.distance = sqrt(square);
  const Mask<V> central = square < (kIsDouble<V> ? 1e-50 : 1e-20);
  V length = orbit.distance;
  if (HWY_UNLIKELY(any(central))) {
    const Point<V, D> axis = select(abs(ray.direction[0]) < 0.7, broadcast<V, D>(kIdentity[0]),
                                    broadcast<V, D>(kIdentity[1]));
    middle = select(central, rejected(axis, ray.direction), middle);
    length = sqrt(dot(middle, middle));
  }
  orbit.e1 = middle * (1 / length);
  if constexpr (D == 3) orbit.normal = cross(orbit.e1, orbit.e2);
}

// The rest of an orbit, once it has its plane.
template <class V, int D>
HWY_INLINE void find_step(bool has_shell, Orbit<V, D>& orbit) {
  const V square = orbit.distance * orbit.distance;
  // A ray that starts on the wall is inside, whichever way it was rounded.
  constexpr double kOnWall = 8 * std::numeric_limits<Scalar<V>>::epsilon();
  const Mask<V> inside = orbit.start * orbit.start + square < 1 + kOnWall;
  const Mask<V> enters = (square < 1) & (orbit.start < 0);
  orbit.trapped = (inside | enters) & (V(has_shell) > 0);
  orbit.half = sqrt(max(1 - square, 0));
  orbit.end = select(orbit.trapped, orbit.half, V(kFar));
  const V cosine = min(orbit.distance, 1);
  orbit.step = 2 * acos_turns(cosine, 1 - cosine);
  if constexpr (!kIsDouble<V>) {
    orbit.step = max(round(orbit.step * kLattice), 1) * (1. / kLattice);
  }
}

template <class V, int D>
HWY_INLINE Orbit<V, D> orbit_of(const Line<V, D>& ray, bool has_shell) {
  Orbit<V, D> orbit;
  find_plane(ray, orbit);
  find_step(has_shell, orbit);
  return orbit;
}

// chord × step, less the nearest whole number of turns.
template <class V>
HWY_INLINE V angle_of_chord(const V& chord, const V& step) {
  if constexpr (kIsDouble<V> || HWY_NATIVE_FMA) {
    return multiply_subtract(chord, step, round(chord * step));
  } else {
    // With the step in the top 24 bits of a word, whole turns overflow and are gone.
    constexpr hn::RebindToSigned<Register::Tag> ints;
    constexpr hn::RebindToUnsigned<Register::Tag> words;
    const V parts = each_register(
        [&](auto k, auto a) HWY_ATTR {
          const auto product =
              hn::Mul(hn::BitCast(words, hn::ConvertTo(ints, k)),
                      hn::ShiftLeft<8>(hn::BitCast(words, hn::ConvertTo(ints, a))));
          return hn::BitCast(Register::Tag(), product);
        },
        chord, step * kLattice);
    return number_of(parts) * 0x1p-32;
  }
}

template <class V, int D>
HWY_INLINE Turn<V> turn_of_chord(const Orbit<V, D>& orbit, const V& chord) {
  return small_turn(angle_of_chord(chord, orbit.step));
}

// A chord as a line whose origin is its middle.
template <class V, int D>
HWY_INLINE Line<V, D> line_of_chord(const Orbit<V, D>& orbit, const Turn<V>& turn) {
  return {(orbit.e1 * turn.cos + orbit.e2 * turn.sin) * orbit.distance,
          orbit.e2 * turn.cos - orbit.e1 * turn.sin};
}

// A disc in the orbit's plane, along e1 and e2.
template <class V>
struct Disc {
  V x, y;
  V square;  // of its radius; 0 or less for no disc
};

// The part of `point` that sticks out of the orbit's plane.
template <class V, int D>
HWY_INLINE Point<V, D> off_plane(const Orbit<V, D>& orbit, const Point<V, D>& point) {
  return point - orbit.e1 * dot(point, orbit.e1) - orbit.e2 * dot(point, orbit.e2);
}

// The squared radius of the disc in which the orbit's plane cuts a ball.
template <class V, int D>
HWY_INLINE V cut_square(const Orbit<V, D>& orbit, const Point<V, D>& center, const V& radius) {
  if constexpr (D == 2) {
    return radius * radius;
  } else if constexpr (D == 3) {
    const V height = dot(center, orbit.normal);
    return radius * radius - height * height;
  } else {
    const Point<V, D> off = off_plane(orbit, center);
    return radius * radius - dot(off, off);
  }
}

template <class V, int D>
HWY_INLINE Disc<V> ball_disc(const Orbit<V, D>& orbit, const Point<V, D>& center, const V& radius) {
  return {dot(center, orbit.e1), dot(center, orbit.e2), cut_square(orbit, center, radius)};
}

// How far the point (x, y) of the orbit's plane lies beyond a chord's line.
template <class V, int D>
HWY_INLINE V gap_of(const Orbit<V, D>& orbit, const V& x, const V& y, const Turn<V>& turn) {
  return x * turn.cos + (y * turn.sin - orbit.distance);
}

// How a chord's line passes a disc, in the terms of `ball_span`.
template <class V>
struct Passage {
  V along, depth;
};

template <class V, int D>
HWY_INLINE Passage<V> passage_of(const Orbit<V, D>& orbit, const Disc<V>& disc,
                                 const Turn<V>& turn) {
  const V gap = gap_of(orbit, disc.x, disc.y, turn);
  return {disc.y * turn.cos - disc.x * turn.sin, disc.square - gap * gap};
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
