#include "math/color.h"

#include "support/catch.h"

using namespace infinisphere;

TEST_CASE("the sRGB curve has its known values and an inverse") {
  CHECK(srgb_from_linear(0.5) == Approx(0.735357));
  for (int code = 0; code < 256; ++code) {
    CHECK(srgb_from_linear(linear_from_srgb(code / 255.)) == Approx(code / 255.).margin(1e-12));
  }
}

TEST_CASE("OKLab has its known values and an inverse") {
  const Oklab red = to_oklab({1, 0, 0});
  CHECK(red[0] == Approx(0.627955));
  CHECK(red[1] == Approx(0.224863));
  CHECK(red[2] == Approx(0.125846));
  const Rgb color{0.2, 3, 0.01};
  for (int i = 0; i < 3; ++i) CHECK(from_oklab(to_oklab(color))[i] == Approx(color[i]));
}
