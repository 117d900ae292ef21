// Where a straight line meets each shape. All are convex, so it enters once and leaves once.

#if defined(INFINISPHERE_KERNELS_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SHAPES_INL_H
#undef INFINISPHERE_KERNELS_SHAPES_INL_H
#else
#define INFINISPHERE_KERNELS_SHAPES_INL_H
#endif

#include "kernels/functions-inl.h"
#include "kernels/points-inl.h"
#include "kernels/stage.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Distances along a line.
template <class V>
struct Span {
  Mask<V> met;
  V enter, exit;
};

// `along` is how far down the line the ball's centre lies, and `depth` is its radius squared less
// the square of the centre's distance from the line. In this form nothing large cancels.
template <class V>
HWY_INLINE Span<V> ball_span(const V& along, const V& depth) {
  const V half = sqrt(max(depth, 0));
  return {depth > 0, along - half, along + half};
}

template <class V, int D>
HWY_INLINE V depth_in_ball(const Line<V, D>& line, const Point<V, D>& center, const V& radius) {
  const Point<V, D> aside = rejected(center - line.origin, line.direction);
  return radius * radius - dot(aside, aside);
}

template <class V, int D>
HWY_INLINE Span<V> ball_span(const Line<V, D>& line, const Point<V, D>& center, const V& radius) {
  return ball_span(dot(center - line.origin, line.direction), depth_in_ball(line, center, radius));
}

// Where `start + t × slope` is no longer than `radius`. With no slope, that is all t or none.
template <class V, int D>
HWY_INLINE Span<V> within_radius(const Point<V, D>& start, const Point<V, D>& slope,
                                 const V& radius, V& depth) {
  const V inverse = 1 / max(dot(slope, slope), 1e-16);
  const V middle = -dot(start, slope) * inverse;
  const Point<V, D> nearest = start + slope * middle;
  depth = radius * radius - dot(nearest, nearest);
  return ball_span(middle, depth * inverse);
}

// A tube is a ball swept along its axis. The line crosses it where it crosses the ball that stands
// nearest to its crossing of the endless cylinder.
template <class V, int D>
HWY_INLINE Span<V> tube_span(const Line<V, D>& line, const Solid& tube) {
  const auto start = broadcast<V, D>(tube.origin);
  const auto axis = broadcast<V, D>(tube.axes[0]);
  const V radius(tube.extent[1]);
  V depth;
  Span<V> cylinder = within_radius(rejected(line.origin - start, axis),
                                   rejected(line.direction, axis), radius, depth);
  if (!any(cylinder.met)) return cylinder;
  const auto ball_near = [&](const V& t) HWY_ATTR {
    const V along = clamp(dot(point_at(line, t) - start, axis), 0, tube.extent[0]);
    return ball_span(line, start + axis * along, radius);
  };
  const Span<V> first = ball_near(cylinder.enter);
  return {cylinder.met & first.met, first.enter, ball_near(cylinder.exit).exit};
}

// A direction, or a point's offset from the centre, along a box's own axes.
template <class V, int D>
HWY_INLINE Point<V, D> in_box_axes(const Point<V, D>& offset, const Solid& box) {
  return point_of<D>([&](int i) HWY_ATTR { return dot(offset, broadcast<V, D>(box.axes[i])); });
}

template <class V>
HWY_INLINE V safe_inverse(const V& x) {
  return 1 / copy_sign(max(abs(x), 1 / kFar), x);
}

template <class V, int D>
HWY_INLINE Span<V> box_span(const Line<V, D>& line, const Solid& box) {
  const Point<V, D> center = in_box_axes(broadcast<V, D>(box.origin) - line.origin, box);
  const Point<V, D> direction = in_box_axes(line.direction, box);
  V enter(-kFar);
  V exit(kFar);
  for (int i = 0; i < D; ++i) {
    const V inverse = safe_inverse(direction[i]);
    const V half = copy_sign(V(box.extent[i]), inverse);
    enter = max(enter, (center[i] - half) * inverse);
    exit = min(exit, (center[i] + half) * inverse);
  }
  return {enter < exit, enter, exit};
}

// A plane has no inside: it is entered from either side, and never left.
template <class V, int D>
HWY_INLINE Span<V> plane_span(const Line<V, D>& line, const Solid& plane) {
  const auto normal = broadcast<V, D>(plane.axes[0]);
  const V t = dot(broadcast<V, D>(plane.origin) - line.origin, normal) *
              safe_inverse(dot(line.direction, normal));
  return {abs(t) < 1e9, t, V(-2 * kFar)};
}

template <class V, int D>
HWY_INLINE Span<V> solid_span(const Line<V, D>& line, const Solid& solid) {
  if (solid.shape == Solid::Shape::tube) return tube_span(line, solid);
  if (solid.shape == Solid::Shape::box) return box_span(line, solid);
  return plane_span(line, solid);
}

// The outward normal at a point on the surface.
template <class V, int D>
HWY_INLINE Point<V, D> solid_normal(const Point<V, D>& point, const Solid& solid) {
  const Point<V, D> offset = point - broadcast<V, D>(solid.origin);
  Point<V, D> normal = broadcast<V, D>(solid.axes[0]);
  if (solid.shape == Solid::Shape::tube) {
    return normalized(offset - normal * clamp(dot(offset, normal), 0, solid.extent[0]));
  }
  if (solid.shape == Solid::Shape::box) {
    const Point<V, D> local = in_box_axes(offset, solid);
    V farthest(-kFar);
    for (int i = 0; i < D; ++i) {
      const V beyond = abs(local[i]) - solid.extent[i];
      normal = select(beyond > farthest, broadcast<V, D>(solid.axes[i]) * copy_sign(V(1), local[i]),
                      normal);
      farthest = max(farthest, beyond);
    }
  }
  return normal;
}

// Whether the cell half a cell behind a point of the surface has the checker's second colour.
template <class V, int D>
HWY_INLINE Mask<V> in_odd_cell(const Point<V, D>& point, const Point<V, D>& normal,
                               const Solid& solid) {
  Point<V, D> offset = point - normal * V(solid.cell / 2) - broadcast<V, D>(solid.origin);
  if (solid.shape == Solid::Shape::box) {
    offset = in_box_axes(offset, solid) + broadcast<V, D>(solid.extent);
  }
  // The nudge keeps a view that lies exactly between two layers of cells in one of them.
  V cells(0);
  for (int i = 0; i < D; ++i) cells = cells + floor(offset[i] * (1 / solid.cell) + 1e-5);
  return fraction(cells * 0.5) > 0.25;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
