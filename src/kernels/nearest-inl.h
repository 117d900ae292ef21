// Keeping the first of the surfaces that a ray crosses.

#if defined(INFINISPHERE_KERNELS_NEAREST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_NEAREST_INL_H
#undef INFINISPHERE_KERNELS_NEAREST_INL_H
#else
#define INFINISPHERE_KERNELS_NEAREST_INL_H
#endif

#include <limits>
#include <span>

#include "kernels/shapes-inl.h"
#include "kernels/shuffles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// `row` is an int for all lanes, or a row for each lane.
template <class V, class Row>
HWY_INLINE V fetch(const Table<Scalar<V>>& table, int column, const Row& row) {
  if constexpr (std::is_same_v<Row, int>) {
    return V(table.column(column)[row]);
  } else {
    return look_up(table.column(column), table.rows, row);
  }
}

template <class V, int N, class Row>
HWY_INLINE Point<V, N> fetch_point(const Table<Scalar<V>>& table, int column, const Row& row) {
  return point_of<N>([&](int i) HWY_ATTR { return fetch<V>(table, column + i, row); });
}

// The part of a line on which a crossing counts.
template <class V>
struct Stretch {
  V enter_after, exit_after, before;
};

// A ray remembers the object that it left, so that rounding cannot make it meet the same spot
// again: 0 for none, id + 1 if it heads away, and -(id + 1) if it heads inside.
template <class V>
HWY_INLINE V departure(const V& id, const Mask<V>& inward) {
  return select(inward, -1 - id, 1 + id);
}

// Surfaces closer than this count as touching: a ray leaves the one, and then enters the other.
template <class V>
HWY_INLINE V contact_gap(const V& t) {
  constexpr double kGap = 16 * std::numeric_limits<Scalar<V>>::epsilon();
  return abs(t) * kGap + kGap;
}

// The stretch on which a ray that starts at `start`, having left `from`, may cross the object `id`.
template <class V>
HWY_INLINE Stretch<V> stretch_after(const V& from, const V& start, const V& end, const V& id) {
  const Mask<V> same = equal(abs(from), id + 1);
  return {select(same, V(kFar), start - where(from > 0, contact_gap(start))),
          select(same, copy_sign(V(kFar), from), start), end};
}

// The first hit so far in each lane.
template <class V, int D>
struct Nearest {
  V chord;   // wall bounces before it; with no hit yet, the most that are worth following
  V t;       // along that chord
  V id;      // of the object, or -1
  V cosine;  // of incidence, and negative from inside
  // For solids only.
  Point<V, D> normal;  // outward
  V row;               // of the material at that spot

  HWY_INLINE void reset(const V& limit) {
    chord = limit;
    t = V(kFar);
    id = V(-1);
    cosine = V(0);
  }
  HWY_INLINE void record(const Mask<V>& lanes, const V& new_chord, const V& new_t,
                         const V& new_id) {
    chord = select(lanes, new_chord, chord);
    t = select(lanes, new_t, t);
    id = select(lanes, new_id, id);
  }
  HWY_INLINE Mask<V> found() const { return id >= 0; }
};

// The table's row for the material that was hit, and 0 where none was.
template <class V, int D>
HWY_INLINE V material_row(const Stage<Scalar<V>>& stage, const Nearest<V, D>& nearest) {
  const V id = max(nearest.id, 0);
  return stage.rows == stage.objects() ? id : select(nearest.id >= stage.balls, nearest.row, id);
}

template <class V>
struct Crossing {
  Mask<V> met, enters;
  V t;
};

template <class V>
HWY_INLINE Crossing<V> first_crossing(const Span<V>& span, const Stretch<V>& stretch) {
  const Mask<V> enters = span.enter > stretch.enter_after;
  const V t = select(enters, span.enter, span.exit - contact_gap(span.exit));
  return {span.met & (enters | (t > stretch.exit_after)) & (t < stretch.before), enters, t};
}

// Takes the crossing where it is the first so far, and says where that is.
template <class V, int D>
HWY_INLINE Mask<V> take(const Crossing<V>& crossing, const V& chord, const V& id,
                        Nearest<V, D>& nearest) {
  const Mask<V> first = crossing.met & ((chord < nearest.chord) |
                                        (equal(chord, nearest.chord) & (crossing.t < nearest.t)));
  nearest.record(first, chord, crossing.t, id);
  return first;
}

// These two return the lanes in which the object is crossed, first or not.
template <class V, int D>
HWY_INLINE Mask<V> offer_ball(const Span<V>& span, const Stretch<V>& stretch, const V& chord,
                              const V& id, const V& radius, Nearest<V, D>& nearest) {
  const Crossing<V> crossing = first_crossing(span, stretch);
  const V cosine = (span.exit - span.enter) * (0.5 / radius);
  nearest.cosine = select(take(crossing, chord, id, nearest),
                          select(crossing.enters, cosine, -cosine), nearest.cosine);
  return crossing.met;
}

template <class V, int D>
KERNEL_STEP Mask<V> offer_solid(const Solid& solid, int id, const Line<V, D>& line,
                                const Mask<V>& live, const Stretch<V>& stretch, const V& chord,
                                Nearest<V, D>& nearest) {
  Crossing<V> crossing = first_crossing(solid_span(line, solid), stretch);
  crossing.met = crossing.met & live;
  if (!any(crossing.met)) return crossing.met;
  const Mask<V> first = take(crossing, chord, V(id), nearest);
  const Point<V, D> point = point_at(line, crossing.t);
  const Point<V, D> normal = solid_normal(point, solid);
  nearest.normal = select(first, normal, nearest.normal);
  nearest.cosine = select(first, -dot(normal, line.direction), nearest.cosine);
  V row(id);
  if (solid.cell > 0) row = select(in_odd_cell(point, normal, solid), V(solid.checker_row), row);
  nearest.row = select(first, row, nearest.row);
  return crossing.met;
}

// How far a ray goes before the wall turns it.
template <class V, int D>
HWY_INLINE V way_to_wall(const Stage<Scalar<V>>& stage, const Line<V, D>& ray) {
  if (!stage.has_shell) return V(kFar);
  const Span<V> shell = ball_span(ray, broadcast<V, D>(Vec()), V(1));
  return select(shell.met & (shell.exit > 0), shell.exit, V(kFar));
}

// The first of the objects `ids` on a straight line, from `start` to `end`.
template <class V, int D>
KERNEL_STEP Nearest<V, D> cast(const Stage<Scalar<V>>& stage, std::span<const int> ids,
                               const Line<V, D>& line, const Mask<V>& live, const V& from,
                               const V& start, const V& end) {
  Nearest<V, D> nearest;
  nearest.reset(V(0));
  for (const int id : ids) {
    const Point<V, D> center = fetch_point<V, D>(stage, kCenter, id);
    const V radius = fetch<V>(stage, kRadius, id);
    const Mask<V> near = live & (depth_in_ball(line, center, radius) > 0);
    if (!any(near)) continue;
    const Stretch<V> stretch = stretch_after(from, start, end, V(id));
    if (id < stage.balls) {
      Span<V> span = ball_span(line, center, radius);
      span.met = near;
      offer_ball(span, stretch, V(0), V(id), radius, nearest);
    } else {
      offer_solid(stage.solids[id - stage.balls], id, line, near, stretch, V(0), nearest);
    }
  }
  return nearest;
}

// The objects in those leaves of the stage's tree for which `may_meet(center, radius)` holds in
// some lane; or all of them, if it has no tree.
template <class V, int D, class MayMeet>
HWY_INLINE std::span<const int> search_tree(const Stage<Scalar<V>>& stage, std::vector<int>& found,
                                            const MayMeet& may_meet) {
  if (stage.tree.empty()) return stage.order;
  found.clear();
  for (size_t index = 0; index < stage.tree.size();) {
    const Node& node = stage.tree[index];
    if (any(may_meet(broadcast<V, D>(node.center), V(node.radius)))) {
      const auto first = stage.order.begin() + node.first;
      found.insert(found.end(), first, first + node.count);
      ++index;
    } else {
      index = node.next;
    }
  }
  return found;
}

// The objects that rays going straight on from their origins may meet.
template <class V, int D>
HWY_INLINE std::span<const int> objects_ahead(const Stage<Scalar<V>>& stage, const Line<V, D>& ray,
                                              const Mask<V>& live, std::vector<int>& found) {
  return search_tree<V, D>(stage, found, [&](const Point<V, D>& center, const V& radius) HWY_ATTR {
    return live & (depth_in_ball(ray, center, radius) > 0) &
           (dot(center - ray.origin, ray.direction) > -radius);
  });
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
