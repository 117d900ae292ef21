// Points of any dimension, and colours, with one ray in each lane.

#if defined(INFINISPHERE_KERNELS_POINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_POINTS_INL_H
#undef INFINISPHERE_KERNELS_POINTS_INL_H
#else
#define INFINISPHERE_KERNELS_POINTS_INL_H
#endif

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <class V, int D>
struct Point {  // NOLINT(bugprone-reserved-identifier): it sees the compiler's own copy loop
  V e[D];

  HWY_INLINE V& operator[](int i) { return e[i]; }
  HWY_INLINE const V& operator[](int i) const { return e[i]; }
};

template <class V>
using Color = Point<V, 3>;

template <class V, int D>
struct Line {
  Point<V, D> origin;
  Point<V, D> direction;  // unit
};

// The point whose coordinate i is `coordinate(i)`.
template <int D, class Coordinate>
HWY_INLINE auto point_of(const Coordinate& coordinate) {
  return [&]<int... I>(std::integer_sequence<int, I...>) HWY_ATTR {
    return Point<decltype(coordinate(0)), D>{{coordinate(I)...}};
  }
  (std::make_integer_sequence<int, D>());
}

// The same point in every lane.
template <class V, int D, class Coordinates>
HWY_INLINE Point<V, D> broadcast(const Coordinates& from) {
  return point_of<D>([&](int i) HWY_ATTR { return V(from[i]); });
}

template <class V, int D>
HWY_INLINE Point<V, D> operator+(const Point<V, D>& a, const Point<V, D>& b) {
  return point_of<D>([&](int i) HWY_ATTR { return a[i] + b[i]; });
}
template <class V, int D>
HWY_INLINE Point<V, D> operator-(const Point<V, D>& a, const Point<V, D>& b) {
  return point_of<D>([&](int i) HWY_ATTR { return a[i] - b[i]; });
}
template <class V, int D>
HWY_INLINE Point<V, D> operator-(const Point<V, D>& a) {
  return point_of<D>([&](int i) HWY_ATTR { return -a[i]; });
}
template <class V, int D>
HWY_INLINE Point<V, D> operator*(const Point<V, D>& a, const Point<V, D>& b) {
  return point_of<D>([&](int i) HWY_ATTR { return a[i] * b[i]; });
}
template <class V, int D>
HWY_INLINE Point<V, D> operator*(const Point<V, D>& a, const V& factor) {
  return point_of<D>([&](int i) HWY_ATTR { return a[i] * factor; });
}
template <class V, int D>
HWY_INLINE Point<V, D> select(const Mask<V>& mask, const Point<V, D>& yes, const Point<V, D>& no) {
  return point_of<D>([&](int i) HWY_ATTR { return select(mask, yes[i], no[i]); });
}
template <class V, int D>
HWY_INLINE Point<V, D> where(const Mask<V>& mask, const Point<V, D>& value) {
  return point_of<D>([&](int i) HWY_ATTR { return where(mask, value[i]); });
}

template <class V, int D>
HWY_INLINE V dot(const Point<V, D>& a, const Point<V, D>& b) {
  V sum = a[0] * b[0];
  for (int i = 1; i < D; ++i) sum = a[i] * b[i] + sum;
  return sum;
}

template <class V>
HWY_INLINE Point<V, 3> cross(const Point<V, 3>& a, const Point<V, 3>& b) {
  return point_of<3>([&](int i) HWY_ATTR {
    return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
  });
}

template <class V, int D>
HWY_INLINE Point<V, D> normalized(const Point<V, D>& a) {
  return a * (1 / sqrt(max(dot(a, a), 1e-36)));
}

// The part of `a` that is square to `unit`.
template <class V, int D>
HWY_INLINE Point<V, D> rejected(const Point<V, D>& a, const Point<V, D>& unit) {
  return a - unit * dot(a, unit);
}

template <class V>
HWY_INLINE V peak(const Color<V>& color) {
  return max(max(color[0], color[1]), color[2]);
}

template <class V, int D>
HWY_INLINE Point<V, D> point_at(const Line<V, D>& line, const V& t) {
  return line.origin + line.direction * t;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
