// The painter against rays. A limb too slight to see makes a fixed number of samples use rays
// alone.

#include "render/comparison.h"
#include "render/scenes.h"
#include "support/targets.h"

using namespace infinisphere;

namespace {

Scene with_limb(Scene scene, double limb) {
  for (Sphere& sphere : scene.spheres) sphere.material.limb = limb;
  return scene;
}

// Balls that may overlap, poke through the wall or hold the eye, in any projection.
Scene random_lights(int seed, int dimensions) {
  SceneMaker maker(seed, dimensions);
  Scene scene = maker.setting();
  if (!scene.shell) scene.shell = Shell();
  maker.add_balls(scene, seed % 4 == 0 ? 60 : 2 + seed % 16);
  return with_limb(scene, 0);
}

}  // namespace

TEST_CASE("painting changes no pixel of a fixed number of samples") {
  const int seed = GENERATE(range(600, 624));
  CAPTURE(seed);
  const Scene scene = random_lights(seed, 3 + seed % 2);
  const Size size{701, 403};
  const Values traced = rendered(with_limb(scene, 1e-9), size, 4);
  // Rounding differs between targets, and between ways of finding a ray's first hit.
  CHECK(pixels_apart(rendered(scene, size, 4), traced, 1) <= 3);
}

TEST_CASE("painted pictures are 44 dB from the converged one, or as near as 9 rays a pixel",
          "[heavy]") {
  const int seed = GENERATE(range(700, 716));
  CAPTURE(seed);
  const Scene scene = with_limb(random_lights(seed, 3 + seed % 2), seed % 3 * 0.4);
  const Size size{501, 283};
  const Values converged = rendered(scene, size, 144);
  const Values painted = rendered(scene, size, {});
  CHECK(psnr(painted, converged) > std::min(psnr(rendered(scene, size, 9), converged), 44.));
  CHECK(mean(painted) == Approx(mean(converged)).epsilon(0.003).margin(0.02));
}

// There every reflection ends on one curve, and the largest error of any would show.
TEST_CASE("the outer end of a wedge of reflections is painted where it belongs") {
  Scene scene = bench_scene("mirrors");
  std::erase_if(scene.spheres, [](const Sphere& ball) { return ball.radius > 0.1; });
  scene.camera.fov = 90;
  const Size size{384, 216};
  const Values converged = rendered(scene, size, 144);
  const Values painted = rendered(scene, size, {});
  int spilt = 0;
  for (size_t i = 0; i < painted.size(); ++i) spilt += converged[i] == 0 && painted[i] > 16;
  CHECK(spilt <= 3);
}

TEST_CASE("every target paints the same picture") {
  const Scene scene = with_limb(bench_scene("swarm150"), 0.5);
  const Size size{480, 270};
  const Values expected = rendered(scene, size, {});
  on_each_target([&] { CHECK(psnr(rendered(scene, size, {}), expected) > 50); });
}

// As the view slides by a pixel, each part of the picture should keep its light.
TEST_CASE("no thin reflection blinks from frame to frame", "[heavy]") {
  Scene scene = bench_scene(GENERATE("ring24", "swarm150"));
  const Size size{640, 360};
  Values before;
  for (int frame = 0; frame < 4; ++frame) {
    const Camera& camera = scene.camera;
    scene.camera.forward = normalized(camera.forward + camera.right * 0.0007);
    scene.camera.right = normalized(rejected(camera.right, camera.forward));
    // What is left when the converged picture's own change is taken away.
    Values error = rendered(scene, size, {});
    std::ranges::transform(error, rendered(scene, size, 144), error.begin(), std::minus());
    if (frame > 0) CHECK(pixels_apart(error, before, 64) <= size.width * size.height / 5000);
    before = error;
  }
}
