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
  Point<V, D> e1;   // toward the middle of chord 0
  Point<V, D> e2;   // along it
  V distance;       // of every chord from the centre
  V half;           // of a chord's length
  V start;          // the ray's origin, from the middle of chord 0
  V end;            // where chord 0 ends
  V step;           // turns from one chord to the next
  Mask<V> trapped;  // false where the ray never bounces at the wall
};

template <class V, int D>
HWY_INLINE Orbit<V, D> orbit_of(const Line<V, D>& ray, bool has_shell) {
  Orbit<V, D> orbit;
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
  return orbit;
}

// chord × step, less whole turns.
template <class V>
HWY_INLINE V angle_of_chord(const V& chord, const V& step) {
  if constexpr (kIsDouble<V>) {
    return chord * step;
  } else {
    // With the step in the top 24 bits of a word, whole turns overflow and are gone.
    constexpr hn::RebindToSigned<Register::Tag> ints;
    constexpr hn::RebindToUnsigned<Register::Tag> words;
    const V parts = each_register(
        [&](auto k, auto a) HWY_ATTR {
          const auto product =
              hn::Mul(hn::BitCast(words, hn::ConvertTo(ints, k)),
                      hn::ShiftLeft<8>(hn::BitCast(words, hn::ConvertTo(ints, a))));
          return hn::ConvertTo(Register::Tag(), hn::BitCast(ints, product));
        },
        chord, step * kLattice);
    return parts * 0x1p-32;
  }
}

template <class V, int D>
HWY_INLINE Turn<V> turn_of_chord(const Orbit<V, D>& orbit, const V& chord) {
  return turn_by(angle_of_chord(chord, orbit.step));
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

// Measures squared distances from an orbit's plane, which in 3D takes one dot product.
template <class V, int D>
class PlaneGauge {
 public:
  HWY_INLINE explicit PlaneGauge(const Orbit<V, D>& orbit) : orbit_(orbit) {
    if constexpr (D == 3) {
      const Point<V, D>& a = orbit.e1;
      const Point<V, D>& b = orbit.e2;
      normal_ = {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
    }
  }

  // The squared radius of the disc in which the plane cuts a ball.
  HWY_INLINE V cut(const Point<V, D>& center, const V& radius) const {
    if constexpr (D == 2) {
      return radius * radius;
    } else if constexpr (D == 3) {
      const V height = dot(center, normal_);
      return radius * radius - height * height;
    } else {
      const Point<V, D> off = off_plane(orbit_, center);
      return radius * radius - dot(off, off);
    }
  }

 private:
  const Orbit<V, D>& orbit_;
  Point<V, D> normal_;
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
