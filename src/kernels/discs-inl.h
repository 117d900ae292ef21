// Discs that hold all that an orbit's plane cuts from a solid. They may be too large, never too
// small. Where no chord of the orbit can reach the solid, there is no disc.

#if defined(INFINISPHERE_KERNELS_DISCS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_DISCS_INL_H
#undef INFINISPHERE_KERNELS_DISCS_INL_H
#else
#define INFINISPHERE_KERNELS_DISCS_INL_H
#endif

#include "kernels/orbit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Room for rounding.
constexpr float kDiscMargin = 1e-4;

template <class V>
HWY_INLINE Disc<V> disc_if(const Mask<V>& reachable, const V& x, const V& y, const V& radius) {
  return {x, y, where(reachable, (radius + kDiscMargin) * (radius + kDiscMargin))};
}

// Only the piece of the axis that lies within a radius of the plane counts.
template <class V, int D>
HWY_INLINE Disc<V> tube_disc(const Orbit<V, D>& orbit, const Point<V, D>& start,
                             const Solid& tube) {
  const auto axis = broadcast<V, D>(tube.axes[0]);
  V depth;
  const Span<V> piece =
      within_radius(off_plane(orbit, start), off_plane(orbit, axis), V(tube.extent[1]), depth);
  const V from = max(piece.enter, 0);
  const V to = min(piece.exit, tube.extent[0]);
  const auto flat = [&](const Point<V, D>& point) HWY_ATTR {
    return Point<V, 2>{{dot(point, orbit.e1), dot(point, orbit.e2)}};
  };
  const Point<V, 2> flat_axis = flat(axis);
  const Point<V, 2> one = flat(start) + flat_axis * from;
  const Point<V, 2> other = flat(start) + flat_axis * to;
  const V thickness = sqrt(max(depth, 0));
  const V reach = sqrt(max(dot(one, one), dot(other, other))) + thickness;
  return disc_if(piece.met & (from <= to) & (orbit.distance < reach), (one[0] + other[0]) * 0.5,
                 (one[1] + other[1]) * 0.5,
                 (to - from) * 0.5 * sqrt(dot(flat_axis, flat_axis)) + thickness);
}

// The cut is a polygon, with a corner wherever two faces meet inside all the others.
template <class V, int D>
HWY_INLINE Disc<V> box_disc(const Orbit<V, D>& orbit, const Solid& box) {
  const Point<V, D> a = in_box_axes(orbit.e1, box);
  const Point<V, D> b = in_box_axes(orbit.e2, box);
  const Point<V, D> center = in_box_axes(broadcast<V, D>(box.origin), box);
  const double slack = kDiscMargin * (length(box.origin) + length(box.extent));
  V left(kFar), right(-kFar), bottom(kFar), top(-kFar), reach(-1);
  for (int i = 0; i < D; ++i) {
    for (int j = i + 1; j < D; ++j) {
      const V inverse = safe_inverse(a[i] * b[j] - a[j] * b[i]);
      for (int corner = 0; corner < 4; ++corner) {
        const V face_i = center[i] + (corner & 1 ? box.extent[i] : -box.extent[i]);
        const V face_j = center[j] + (corner & 2 ? box.extent[j] : -box.extent[j]);
        const V x = (face_i * b[j] - face_j * b[i]) * inverse;
        const V y = (face_j * a[i] - face_i * a[j]) * inverse;
        V beyond(-kFar);
        for (int k = 0; k < D; ++k) {
          beyond = max(beyond, abs(a[k] * x + b[k] * y - center[k]) - box.extent[k]);
        }
        const Mask<V> real = beyond < slack;
        left = select(real, min(left, x), left);
        right = select(real, max(right, x), right);
        bottom = select(real, min(bottom, y), bottom);
        top = select(real, max(top, y), top);
        reach = select(real, max(reach, x * x + y * y), reach);
      }
    }
  }
  left = max(left, -1);
  right = min(right, 1);
  bottom = max(bottom, -1);
  top = min(top, 1);
  const Point<V, 2> sides{{right - left, top - bottom}};
  return disc_if((orbit.distance * orbit.distance < reach) & (sides[0] >= 0) & (sides[1] >= 0),
                 (left + right) * 0.5, (bottom + top) * 0.5, sqrt(dot(sides, sides)) * 0.5);
}

// The cut is a line, and its part inside the wall is the disc's diameter.
template <class V, int D>
HWY_INLINE Disc<V> plane_disc(const Orbit<V, D>& orbit, const Solid& plane) {
  const auto normal = broadcast<V, D>(plane.axes[0]);
  const double height = dot(plane.origin, plane.axes[0]);
  const V x = dot(normal, orbit.e1);
  const V y = dot(normal, orbit.e2);
  const V to_foot = height / max(x * x + y * y, 1e-16);
  const V square = 1 - to_foot * height;
  return disc_if(square > 0, x * to_foot, y * to_foot, sqrt(max(square, 0)));
}

template <class V, int D>
HWY_INLINE Disc<V> solid_disc(const Orbit<V, D>& orbit, const Solid& solid) {
  if (solid.shape == Solid::Shape::tube)
    return tube_disc(orbit, broadcast<V, D>(solid.origin), solid);
  if (solid.shape == Solid::Shape::box) return box_disc(orbit, solid);
  return plane_disc(orbit, solid);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
