// The solver against the naive tracer.

#include "render/comparison.h"
#include "render/paths.h"
#include "render/renderer.h"
#include "render/scenes.h"
#include "support/targets.h"

using namespace infinisphere;

namespace {

Size size_for(int dimensions) { return dimensions == 2 ? Size{3001, 1} : Size{83, 70}; }

// On every target, at most `share` of the pixels are more than two codes off.
void check_pixels(const Scene& scene, double share) {
  const Size size = size_for(scene.dimensions);
  const Values expected = reference_codes(scene, size, 1);
  on_each_target([&] {
    CHECK(pixels_apart(rendered(scene, size, 1), expected, 2) <= share * size.width * size.height);
  });
}

// Glass drops faint branches by chance, so no pixel is exact.
void check_glass(const Scene& scene) {
  const Size size = size_for(scene.dimensions);
  const Values expected = reference_codes(scene, size, 1);
  on_each_target([&] {
    const Values actual = rendered(scene, size, 1);
    CHECK(psnr(actual, expected) > 42);
    CHECK(mean(actual) == Approx(mean(expected)).epsilon(0.005).margin(0.05));
  });
}

}  // namespace

TEST_CASE("random lights match the reference") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(range(0, 24));
  CAPTURE(dimensions, seed);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  maker.add_balls(scene, seed == 0 ? 1500 : seed % 8 == 0 ? 150 : 1 + seed);
  check_pixels(scene, 0.001);
}

TEST_CASE("random tubes, boxes and planes of light match the reference") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(range(100, 112));
  CAPTURE(dimensions, seed);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  maker.add_balls(scene, 2);
  maker.add_solids(scene);
  check_pixels(scene, 0.001);
}

TEST_CASE("the benchmark's scenes of lights match the reference") {
  const std::string name = GENERATE("three", "ring24", "swarm150", "circle");
  CAPTURE(name);
  check_pixels(bench_scene(name), 0.001);
}

TEST_CASE("a perfect wall is followed for thousands of bounces") {
  Scene scene = bench_scene("three");
  scene.shell->reflectance = Rgb(1);
  scene.max_bounces = 3000;
  check_pixels(scene, 0.001);
}

TEST_CASE("a camera inside a light that pokes through the wall sees its far side") {
  Scene scene = bench_scene("three");
  scene.spheres.push_back({{0, 0, 1}, 1.2, light({0.1, 0.6, 0.2})});
  scene.spheres.push_back({{0, 0, 0}, 5, light({1, 1, 1})});
  scene.camera.projection = Projection::equirect;
  check_pixels(scene, 0.001);
}

// Curved mirrors magnify rounding, so a few bounces are all that can be compared pixel by pixel.
TEST_CASE("random mirrors and sunlit surfaces match the reference") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(range(200, 212));
  CAPTURE(dimensions, seed);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  scene.max_bounces = 3;
  maker.add_balls(scene, seed % 4 == 0 ? 80 : 6);
  maker.add_solids(scene);
  maker.mix_materials(scene, false);
  check_pixels(scene, 0.002);
}

// Rays go on from these by hops. Mirrors may overlap, and lights poke through the wall.
TEST_CASE("mirror balls and a lone glass ball in the shell match the reference") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(range(250, 258));
  const size_t balls = GENERATE(12, 35);
  CAPTURE(dimensions, seed, balls);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  scene.shell = Shell{.reflectance = maker.color(0.6, 0.9)};
  scene.max_bounces = 6;
  scene.camera.projection = Projection::perspective;
  scene.camera.position = scene.camera.forward * (seed % 4 == 3 ? -1.5 : -0.9);
  const bool glass = seed % 2 == 0;
  scene.spheres.push_back(
      {maker.direction() * 0.1, 0.25,
       of_kind(glass ? MaterialKind::glass : MaterialKind::mirror, maker.color(0.5, 1))});
  while (scene.spheres.size() < balls) {
    const bool mirror = scene.spheres.size() < 3;
    const Sphere ball{
        maker.direction() * (mirror ? 0.6 : maker.number(0.6, seed < 254 ? 0.75 : 1.1)),
        mirror ? 0.24 : maker.number(0.05, 0.2),
        mirror ? of_kind(MaterialKind::mirror, maker.color(0.5, 1)) : light(maker.color(0, 1))};
    if (length(ball.center - scene.camera.position) > ball.radius) scene.spheres.push_back(ball);
  }
  if (!glass) return check_pixels(scene, 0.002);
  check_glass(scene);
}

// So many that they are put in a tree, and so small that fewer bounces can be compared.
TEST_CASE("a crowd of mirrors and sunlit surfaces matches the reference") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(200, 204, 208);
  CAPTURE(dimensions, seed);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  scene.max_bounces = dimensions == 2 ? 1 : 2;
  maker.add_balls(scene, 300);
  maker.add_solids(scene);
  maker.mix_materials(scene, false);
  check_pixels(scene, 0.002);
}

TEST_CASE("random glass matches the reference") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(range(300, 308));
  CAPTURE(dimensions, seed);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  scene.max_bounces = 6;
  maker.add_balls(scene, 6);
  maker.add_solids(scene);
  maker.mix_materials(scene, true);
  scene.spheres.push_back({scene.camera.position + scene.camera.forward * (seed % 2 * 0.5), 0.25,
                           of_kind(MaterialKind::glass, maker.color(0.2, 1))});
  check_glass(scene);
}

TEST_CASE("the benchmark's mirrors and glass are 45 dB from the reference at 16 samples",
          "[heavy]") {
  const std::string name = GENERATE("mirrors", "glass");
  const Scene scene = bench_scene(name);
  const Size size{96, 54};
  const double decibels = psnr(rendered(scene, size, 16), reference_codes(scene, size, 16));
  CAPTURE(name);
  CHECK(decibels >= 45);
}

TEST_CASE("each view of the fourth dimension matches the reference") {
  const View view = GENERATE(View::average, View::nearest, View::first);
  const int seed = GENERATE(range(400, 404));
  CAPTURE(view, seed);
  SceneMaker maker(seed, 4);
  Scene scene = maker.setting();
  scene.camera.view = view;
  scene.camera.fan = 7;
  maker.add_balls(scene, 12);
  const Size size{60, 50};
  CHECK(pixels_apart(rendered(scene, size, 3), reference_codes(scene, size, 3), 2) <= 6);
}

TEST_CASE("a path gathers the colour that its pixel shows, in as many bounces as are counted") {
  const int dimensions = GENERATE(2, 3, 4);
  const int seed = GENERATE(range(500, 504));
  CAPTURE(dimensions, seed);
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  scene.look.exposure = 0;
  scene.max_bounces = 4;
  maker.add_balls(scene, 8);
  maker.add_solids(scene);
  maker.mix_materials(scene, false);
  const Size size = dimensions == 2 ? Size{1200, 1} : Size{40, 30};
  const std::vector<int> counted = Renderer(1).count_bounces(scene, size);
  const PathWalker walker(scene);
  Values colors;
  int miscounted = 0;
  for (int i = 0; i < size.width * size.height; ++i) {
    const int row = i / size.width;
    const auto ray = camera_ray(scene, size, i % size.width + 0.5, row + 0.5);
    const Path path = ray ? walker.walk(*ray) : Path();
    colors.insert(colors.end(), path.color.e.begin(), path.color.e.end());
    const auto hits = static_cast<int>(path.hits.size());
    miscounted += counted[i] > hits || (counted[i] < 0 && peak(path.color) > 1e-3);
  }
  CHECK(pixels_apart(colors, rendered(scene, size, 1, Layout::linear), 0.005) <= 3);
  CHECK(miscounted <= 1);
}
