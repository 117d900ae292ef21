#include <set>

#include "render/comparison.h"
#include "render/paths.h"
#include "render/patterns.h"
#include "render/renderer.h"
#include "render/scenes.h"
#include "support/targets.h"

using namespace infinisphere;

TEST_CASE("samples are centred on the pixel, and cover it and the fan evenly") {
  const int count = GENERATE(1, 2, 3, 4, 7, 10, 64, 200, 4096);
  const int dimensions = GENERATE(2, 3);
  Vec sum;
  std::set<int> leans;
  double in_corner = 0;
  for (const SamplePoint& point : even_points(count, 1, dimensions)) {
    sum = sum + Vec(point.x, point.y);
    leans.insert(static_cast<int>(point.lean * count));
    in_corner += point.x + point.y < 0.77;
  }
  CHECK(length(sum / count - Vec(0.5, 0.5)) < 1e-6);
  CHECK(static_cast<int>(leans.size()) == count);
  const double corner = dimensions == 2 ? 0.27 : 0.77 * 0.77 / 2;
  CHECK(in_corner / count == Approx(corner).margin(0.5 / std::sqrt(count)));
}

TEST_CASE("the picture is the same at any thread count") {
  Scene scene = bench_scene(GENERATE("ring24", "glass"));
  scene.look.bloom = 0.2;
  const Samples samples = GENERATE(Samples(), Samples(2));
  const Values alone = rendered(scene, {150, 70}, samples, Layout::linear, 1);
  CHECK(pixels_apart(rendered(scene, {150, 70}, samples, Layout::linear, 5), alone, 0) == 0);
}

TEST_CASE("a picture does not depend on the one before") {
  Renderer renderer(1);
  Picture picture({150, 70}, Layout::linear);
  renderer.render(bench_scene("glass"), {}, picture);
  const Scene scene = bench_scene("mirrors");
  renderer.render(scene, {}, picture);
  CHECK(pixels_apart(values_of(picture), rendered(scene, {150, 70}, {}, Layout::linear), 0) == 0);
}

TEST_CASE("auto is 42 dB from the converged picture at 1080p", "[heavy]") {
  const std::string name = GENERATE("three", "ring24", "swarm150", "deep");
  CAPTURE(name);
  const Scene scene = bench_scene(name);
  const Values converged = rendered(scene, {1920, 1080}, 121);
  CHECK(psnr(rendered(scene, {1920, 1080}, {}), converged) >= 42);
}

TEST_CASE("auto is 42 dB from the converged picture of a crowd", "[heavy]") {
  Scene scene = bench_scene("swarm150");
  scene.spheres.clear();
  SceneMaker maker(1, 3);
  for (int i = 0; i < 1000; ++i) {
    const Vec center = maker.direction() * maker.number(0.4, 0.8);
    scene.spheres.push_back({center, 0.01, light(maker.color(0, 1))});
  }
  const Size size{960, 540};
  CHECK(psnr(rendered(scene, size, {}), rendered(scene, size, 144)) >= 42);
}

TEST_CASE("auto keeps to 42 dB as mirrors and glass fill more of the picture", "[heavy]") {
  const std::string name = GENERATE("mirrors", "glass");
  Scene scene = bench_scene(name);
  scene.camera.fov = GENERATE(90, 70);
  CAPTURE(name, scene.camera.fov);
  const Size size{384, 216};
  CHECK(psnr(rendered(scene, size, {}), rendered(scene, size, 400)) >= 42);
}

TEST_CASE("auto loses no wedge of reflections where it narrows to the axis") {
  const Scene scene = bench_scene("deep");
  const Size size{240, 135};
  CHECK(pixels_apart(rendered(scene, size, {}), rendered(scene, size, 144), 80) == 0);
}

TEST_CASE("auto is as good on every target", "[heavy]") {
  const Scene scene = bench_scene(GENERATE("ring24", "deep", "mirrors"));
  const Size size{128, 72};
  const Values converged = rendered(scene, size, 1024);
  const double best = psnr(rendered(scene, size, {}), converged);
  CHECK(best > psnr(rendered(scene, size, 16), converged));
  on_each_target(
      [&] { CHECK(psnr(rendered(scene, size, {}), converged) == Approx(best).margin(0.5)); });
}

TEST_CASE("auto loses no light that is smaller than a pixel") {
  Scene scene = open_scene(3);
  SceneMaker maker(1, 3);
  const Size size{100, 100};
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    const Ray ray = *camera_ray(scene, size, 10 + i % 5 * 20 + maker.number(0, 1),
                                10 + row * 20 + maker.number(0, 1));
    scene.spheres.push_back({ray.direction, 0.002, light(Rgb(1))});
  }
  const Values codes = rendered(scene, size, {});
  std::set<size_t> seen;
  for (size_t pixel = 0; pixel < codes.size() / 3; ++pixel) {
    if (codes[3 * pixel] > 20) seen.insert(pixel / 100 / 20 * 5 + pixel % 100 / 20);
  }
  CHECK(seen.size() == 25);
}

TEST_CASE("motion blur shares a pixel's samples among the moments") {
  const Samples samples = GENERATE(Samples(), Samples(8), Samples(200));
  std::vector<Scene> moments(shutter_moments(samples), open_scene(3));
  for (size_t i = 0; i < moments.size(); ++i)
    moments[i].background = Rgb((i + 0.5) / moments.size());
  Picture picture({8, 8}, Layout::linear);
  Renderer(1).render(moments, samples, picture);
  CHECK(mean(values_of(picture)) == Approx(0.5).margin(0.01));
}

TEST_CASE("each projection puts a known direction where it belongs") {
  Scene scene = open_scene(3);
  const auto check = [&](Size size, double x, double y, const Vec& expected) {
    CHECK(length(camera_ray(scene, size, x, y)->direction - normalized(expected)) < 1e-12);
  };
  scene.camera.fov = 90;
  check({200, 100}, 100, 0, {1, 1, 0});
  check({100, 200}, 100, 100, {1, 0, 1});

  scene.camera.projection = Projection::fisheye;
  scene.camera.fov = 180;
  check({100, 100}, 50, 25, {1, 1, 0});
  check({100, 100}, 0, 50, {0, 0, -1});
  CHECK_FALSE(camera_ray(scene, {100, 100}, 10, 10));

  scene.camera.projection = Projection::equirect;
  check({200, 100}, 150, 50, {0, 0, 1});
  check({200, 100}, 0, 25, {-1, 1, 0});

  scene.camera.projection = Projection::parallel;
  scene.camera.width = 3;
  check({200, 100}, 7, 9, {1, 0, 0});
  CHECK(length(camera_ray(scene, {200, 100}, 100, 0)->origin - Vec(0, 1.5, 0)) < 1e-12);
}

TEST_CASE("a 2D picture is one row, repeated") {
  Scene scene = bench_scene("circle");
  scene.look.bloom = 0.3;
  const Values row = rendered(scene, {300, 1}, {});
  const Values strip = rendered(scene, {300, 5}, {});
  CHECK(mean(row) > 10);
  for (size_t i = 0; i < strip.size(); ++i) REQUIRE(strip[i] == row[i % row.size()]);
}

TEST_CASE("a cancel stops the renderer") {
  const Cancel cancel = true;
  Picture picture({64, 64}, Layout::rgb8);
  CHECK_THROWS_AS(Renderer(2, &cancel).render(bench_scene("three"), 1, picture), Interrupted);
}
