#pragma once

#include <algorithm>
#include <array>

namespace infinisphere {

// Linear light, with sRGB's primaries.
struct Rgb {
  std::array<double, 3> e{};

  constexpr Rgb() = default;
  constexpr explicit Rgb(double grey) : e{grey, grey, grey} {}
  constexpr Rgb(double r, double g, double b) : e{r, g, b} {}
  constexpr double& operator[](int i) { return e[i]; }
  constexpr double operator[](int i) const { return e[i]; }
  bool operator==(const Rgb&) const = default;
};

constexpr Rgb operator+(const Rgb& a, const Rgb& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
constexpr Rgb operator*(const Rgb& a, const Rgb& b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}
constexpr Rgb operator*(const Rgb& a, double s) { return a * Rgb(s); }
constexpr double peak(const Rgb& a) { return std::max({a[0], a[1], a[2]}); }

// The sRGB transfer curve and its inverse, on values from 0 to 1.
double srgb_from_linear(double linear);
double linear_from_srgb(double encoded);

// Björn Ottosson's OKLab, in which equal steps look equal.
using Oklab = std::array<double, 3>;
Oklab to_oklab(const Rgb& color);
Rgb from_oklab(const Oklab& lab);

}  // namespace infinisphere
