#include "math/color.h"

#include <cmath>

namespace infinisphere {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

constexpr Triple times(const Matrix& m, const Triple& v) {
  Triple result{};
  for (int i = 0; i < 3; ++i) result[i] = m[i][0] * v[0] + m[i][1] * v[1] + m[i][2] * v[2];
  return result;
}

// Computed, not copied, so that a colour comes back from OKLab to the last few bits.
constexpr Matrix inverse(const Matrix& m) {
  const auto cofactor = [&](int i, int j) {
    return m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
           m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
  };
  const double determinant =
      m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  Matrix result{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) result[i][j] = cofactor(j, i) / determinant;
  }
  return result;
}

constexpr Matrix kConesFromRgb{{{0.4122214708, 0.5363325363, 0.0514459929},
                                {0.2119034982, 0.6806995451, 0.1073969566},
                                {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix kLabFromRoots{{{0.2104542553, 0.7936177850, -0.0040720468},
                                {1.9779984951, -2.4285922050, 0.4505937099},
                                {0.0259040371, 0.7827717662, -0.8086757660}}};
constexpr Matrix kRgbFromCones = inverse(kConesFromRgb);
constexpr Matrix kRootsFromLab = inverse(kLabFromRoots);

}  // namespace

double srgb_from_linear(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

double linear_from_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

Oklab to_oklab(const Rgb& color) {
  Triple cones = times(kConesFromRgb, color.e);
  for (double& cone : cones) cone = std::cbrt(cone);
  return times(kLabFromRoots, cones);
}

Rgb from_oklab(const Oklab& lab) {
  Triple cones = times(kRootsFromLab, lab);
  for (double& cone : cones) cone = cone * cone * cone;
  const Triple rgb = times(kRgbFromCones, cones);
  return {rgb[0], rgb[1], rgb[2]};
}

}  // namespace infinisphere
