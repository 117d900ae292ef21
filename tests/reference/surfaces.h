#pragma once

// The reference tracer reads the scene's plain values and uses no other code of the program, not
// even its vectors, so that it can disagree.

#include <cmath>
#include <vector>

#include "scene/scene.h"

namespace reference {

struct V {
  double c[4] = {};

  V() = default;
  V(const infinisphere::Vec& v) : c{v.e[0], v.e[1], v.e[2], v.e[3]} {}
  V(const infinisphere::Rgb& v) : c{v.e[0], v.e[1], v.e[2], 0} {}
};

inline V operator+(V a, const V& b) {
  for (int i = 0; i < 4; ++i) a.c[i] += b.c[i];
  return a;
}
inline V times(V a, const V& b) {
  for (int i = 0; i < 4; ++i) a.c[i] *= b.c[i];
  return a;
}
inline V operator*(double s, V a) {
  for (double& c : a.c) c *= s;
  return a;
}
inline V operator-(const V& a, const V& b) { return a + -1 * b; }
inline double inner(const V& a, const V& b) {
  return a.c[0] * b.c[0] + a.c[1] * b.c[1] + a.c[2] * b.c[2] + a.c[3] * b.c[3];
}
inline V unit(const V& a) { return 1 / std::sqrt(inner(a, a)) * a; }

struct Crossing {
  double t = INFINITY;
  V outward;
  const infinisphere::Material* material = nullptr;
  V color;  // the material's, or its checker's
};

// The first crossing of any object by `origin + t × direction`, for t above a tiny distance.
Crossing first_crossing(const infinisphere::Scene& scene, const V& origin, const V& direction);

// The share of light left after `distance` in all the glass that holds `point`.
V glass_filter(const infinisphere::Scene& scene, const V& point, double distance);

// The real roots of a t² + b t + c, in order.
bool solve_quadratic(double a, double b, double c, double roots[2]);

}  // namespace reference
