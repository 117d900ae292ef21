// Users' films depend on these values.

#include <set>

#include "render/comparison.h"
#include "render/renderer.h"
#include "render/scenes.h"
#include "support/targets.h"

using namespace infinisphere;

namespace {

Scene sky(const Rgb& color) {
  Scene scene = open_scene(3);
  scene.background = color;
  return scene;
}

// A small bright ball straight ahead.
Scene glowing_dot() {
  Scene scene = open_scene(3);
  scene.spheres.push_back({{1, 0}, 0.04, light(Rgb(1), 50)});
  scene.look.bloom = 0.3;
  scene.look.bloom_radius = 0.1;
  return scene;
}

double red_at(const Values& values, int width, int x, int y) {
  return values.at(3 * (y * width + x));
}

}  // namespace

TEST_CASE("every 8-bit code survives, and 16 bits are exact to one code") {
  on_each_target([] {
    for (int code = 0; code < 256; code += 3) {
      const double linear = linear_from_srgb(code / 255.);
      REQUIRE(pixels_apart(rendered(sky(Rgb(linear)), {19, 3}, 1), Values(171, code), 0) == 0);
      REQUIRE(rendered(sky(Rgb(linear)), {1, 1}, 1, Layout::rgb16)[0] ==
              Approx(code * 257).margin(1));
    }
  });
}

TEST_CASE("YUV is BT.709 in limited range") {
  const auto [layout, scale] = GENERATE(
      table<Layout, int>({{Layout::yuv420_8, 1}, {Layout::yuv420_10, 4}, {Layout::yuv422_10, 4}}));
  Picture picture({35, 7}, layout);
  Renderer(1).render(sky({1, 0, 0}), 1, picture);
  const std::array red{62.56, 102.34, 240.};
  for (int plane = 0; plane < 3; ++plane) {
    const auto [width, height] = picture.plane_size(plane);
    const int code = scale == 1 ? picture.row(height - 1, plane)[width - 1]
                                : picture.row<uint16_t>(height - 1, plane)[width - 1];
    CHECK(code == Approx(red[plane] * scale).margin(1));
  }
}

TEST_CASE("a dark level between two codes is dithered to its mean") {
  const double code = GENERATE(3.25, 12.5, 30.8);
  CHECK(mean(rendered(sky(Rgb(linear_from_srgb(code / 255))), {32, 32}, 1)) ==
        Approx(code).margin(0.03));
}

TEST_CASE("exposure is in stops, and linear pictures are neither clipped nor tone-mapped") {
  Scene scene = sky({0.5, 1, 2});
  scene.look.exposure = 2;
  scene.look.tonemap = Tonemap::filmic;
  CHECK(pixels_apart(rendered(scene, {1, 1}, 4, Layout::linear), {2, 4, 8}, 1e-5) == 0);
}

TEST_CASE("the filmic tone map keeps darks and rolls bright colours off toward white") {
  const auto [color, codes] = GENERATE(table<Rgb, Values>({{{0.1, 0, 0}, {89, 0, 0}},
                                                           {{1, 0.25, 0}, {219, 135, 0}},
                                                           {{8, 0, 0}, {254, 147, 147}},
                                                           {{1000, 0, 0}, {255, 255, 255}}}));
  Scene scene = sky(color);
  scene.look.tonemap = Tonemap::filmic;
  CHECK(pixels_apart(rendered(scene, {1, 1}, 4), codes, 1) == 0);
}

TEST_CASE("hue shift turns red to green in 120 degrees of wall bounces") {
  Scene scene = open_scene(3);
  scene.shell = Shell{.reflectance = Rgb(1)};
  scene.spheres.push_back({{-0.5, 0}, 0.1, light({1, 0, 0})});
  const auto [angle, color] =
      GENERATE(table<double, Values>({{120, {0, 1, 0}}, {30, {1, 0.5, 0}}, {-60, {1, 0, 1}}}));
  scene.look.hue_shift = angle;
  CHECK(pixels_apart(rendered(scene, {1, 1}, 1, Layout::linear), color, 1e-5) == 0);
}

TEST_CASE("bloom moves light, and makes none") {
  Scene scene = glowing_dot();
  scene.look.bloom_radius = GENERATE(0.001, 0.05, 1.);
  const double with = mean(rendered(scene, {130, 100}, 4, Layout::linear));
  scene.look.bloom = 0;
  CHECK(with == Approx(mean(rendered(scene, {130, 100}, 4, Layout::linear))).epsilon(0.03));
}

TEST_CASE("bloom is three Gaussians, at any resolution") {
  const int side = GENERATE(101, 333, 1001);
  Scene scene = glowing_dot();
  scene.spheres[0].radius = 0.015;
  const Values light = rendered(scene, {side, side}, 16, Layout::linear);
  for (const double share : {0.06, 0.12, 0.25}) {
    const auto pixels = static_cast<int>(share * side);
    const double away = 1. * pixels / side;
    double expected = 0;
    for (const double deviation : {0.1 / 3, 0.2 / 3, 0.4 / 3}) {
      expected +=
          std::exp(-away * away / (2 * deviation * deviation)) / (2 * kPi * deviation * deviation);
    }
    expected *= 0.3 / 3 * mean(light);
    CAPTURE(side, share);
    CHECK(red_at(light, side, side / 2 + pixels, side / 2) == Approx(expected).epsilon(0.06));
    CHECK(red_at(light, side, side / 2, side / 2 - pixels) == Approx(expected).epsilon(0.06));
  }
}

TEST_CASE("bloom wraps round an equirect picture, and stays inside a fisheye's circle") {
  Scene scene = glowing_dot();
  scene.camera.projection = Projection::equirect;
  scene.spheres[0].center = {-1, 0, 0.15};
  const Values wrapped = rendered(scene, {300, 150}, 4, Layout::linear);
  CHECK(red_at(wrapped, 300, 0, 75) == Approx(red_at(wrapped, 300, 299, 75)).epsilon(0.25));

  scene.camera.projection = Projection::fisheye;
  scene.background = Rgb(1);
  const Values dome = rendered(scene, {100, 100}, 4);
  CHECK(red_at(dome, 100, 12, 12) == 0);
  CHECK(red_at(dome, 100, 50, 50) == 255);
}

TEST_CASE("a very bright light has a soft edge") {
  Scene scene = open_scene(3);
  scene.spheres.push_back({{1, 0.013, 0.031}, 0.4, light(Rgb(1), 1000)});
  scene.look.tonemap = GENERATE(Tonemap::clip, Tonemap::filmic);
  const Values codes = rendered(scene, {64, 64}, GENERATE(Samples(), Samples(16)));
  CHECK(std::set(codes.begin(), codes.end()).size() >= 12);
}
