#pragma once

#include <array>
#include <cmath>
#include <numbers>

namespace infinisphere {

inline constexpr int kMaxDimensions = 4;
inline constexpr double kPi = std::numbers::pi;

constexpr double radians(double angle) { return angle * (kPi / 180); }
constexpr double degrees(double angle) { return angle * (180 / kPi); }

// A point or direction in up to four dimensions. Coordinates that a scene lacks are 0.
struct Vec {
  std::array<double, kMaxDimensions> e{};

  constexpr Vec() = default;
  constexpr Vec(double x, double y, double z = 0, double w = 0) : e{x, y, z, w} {}
  constexpr double& operator[](int i) { return e[i]; }
  constexpr double operator[](int i) const { return e[i]; }
  bool operator==(const Vec&) const = default;
};

constexpr Vec operator+(const Vec& a, const Vec& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}
constexpr Vec operator*(const Vec& a, double s) { return {a[0] * s, a[1] * s, a[2] * s, a[3] * s}; }
constexpr Vec operator*(double s, const Vec& a) { return a * s; }
constexpr Vec operator/(const Vec& a, double s) { return {a[0] / s, a[1] / s, a[2] / s, a[3] / s}; }
constexpr Vec operator-(const Vec& a) { return a * -1; }
constexpr Vec operator-(const Vec& a, const Vec& b) { return a + -b; }

constexpr double dot(const Vec& a, const Vec& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}
inline double length(const Vec& a) { return std::sqrt(dot(a, a)); }
inline Vec normalized(const Vec& a) { return a / length(a); }

// The part of `a` that is square to `unit`.
constexpr Vec rejected(const Vec& a, const Vec& unit) { return a - dot(a, unit) * unit; }

// Of the first three coordinates.
constexpr Vec cross(const Vec& a, const Vec& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// Orthonormal axes: where a rotation takes x, y, z and w.
using Axes = std::array<Vec, kMaxDimensions>;
inline constexpr Axes kIdentity{Vec{1, 0, 0, 0}, Vec{0, 1, 0, 0}, Vec{0, 0, 1, 0}, Vec{0, 0, 0, 1}};

}  // namespace infinisphere
