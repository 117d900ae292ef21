// Answers that are known without a tracer.

#include "render/comparison.h"
#include "render/paths.h"
#include "render/scenes.h"
#include "support/catch.h"

using namespace infinisphere;

namespace {

// A ray in the plane of `view`'s first two axes meets a large glass slab at `angle`.
Hit hit_on_slab(int dimensions, double angle, bool from_inside) {
  const Axes view = SceneMaker(7, dimensions).axes();
  Scene scene = open_scene(dimensions);
  Vec size;
  for (int i = 0; i < dimensions; ++i) size[i] = i == 0 ? 2 : 1000;
  scene.boxes.push_back(
      {view[0] * (from_inside ? 0 : 2), size, view, of_kind(MaterialKind::glass)});
  const Vec direction = view[0] * std::cos(radians(angle)) + view[1] * std::sin(radians(angle));
  Hit hit = PathWalker(scene).walk({{}, direction}, 1).hits.at(0);
  hit.direction = {dot(hit.direction, view[0]), dot(hit.direction, view[1])};
  return hit;
}

}  // namespace

TEST_CASE("glass obeys Snell and Fresnel in every dimension") {
  const int dimensions = GENERATE(2, 3, 4);
  CHECK(hit_on_slab(dimensions, 0, false).branch_weight[0] == Approx(0.04));
  CHECK(hit_on_slab(dimensions, 0, true).branch_weight[0] == Approx(0.04));

  const Hit slanted = hit_on_slab(dimensions, 30, false);
  CHECK(slanted.action == Action::refract);
  CHECK(slanted.incidence == Approx(30));
  CHECK(slanted.direction[1] == Approx(0.5 / 1.5));
  CHECK(slanted.weight[0] + slanted.branch_weight[0] == Approx(1));

  // At Brewster's angle only one polarisation reflects.
  const Hit brewster = hit_on_slab(dimensions, degrees(std::atan(1.5)), false);
  CHECK(brewster.branch_weight[0] == Approx(std::pow(1.25 / 3.25, 2) / 2));

  CHECK(hit_on_slab(dimensions, 41.80, true).action != Action::total_reflect);
  const Hit total = hit_on_slab(dimensions, 41.82, true);
  CHECK(total.action == Action::total_reflect);
  CHECK(total.weight[0] == 1);
  CHECK(total.direction[0] == Approx(-std::cos(radians(41.82))));
  CHECK(total.direction[1] == Approx(std::sin(radians(41.82))));
}

TEST_CASE("one diameter of glass leaves its colour") {
  Scene scene = open_scene(GENERATE(2, 3, 4));
  scene.background = Rgb(1);
  Material glass = of_kind(MaterialKind::glass, {0.25, 0, 1});
  glass.ior = 1;
  scene.spheres.push_back({{3, 0}, 0.7, glass});
  const Values pixel = rendered(scene, {1, 1}, 1, Layout::linear);
  CHECK(pixels_apart(pixel, {0.25, 0, 1}, 1e-4) == 0);
}

TEST_CASE("clear glass and perfect mirrors are invisible under an even sky") {
  const int dimensions = GENERATE(2, 3, 4);
  const int samples = GENERATE(1, 16);
  Scene scene = open_scene(dimensions);
  scene.background = {0.2, 0.5, 0.8};
  const Values sky = rendered(scene, {64, 48}, samples);
  scene.spheres.push_back({{2, 0.5}, 0.5, of_kind(MaterialKind::glass)});
  scene.spheres.push_back({{2, -0.5}, 0.5, of_kind(MaterialKind::mirror)});
  scene.tubes.push_back({{3, -2}, {3.5, 2}, 0.3, of_kind(MaterialKind::glass)});
  CHECK(pixels_apart(rendered(scene, {64, 48}, samples), sky, 1) == 0);
}

TEST_CASE("glass that rests on a floor lets no ray through it") {
  Scene scene = open_scene(3);
  scene.camera.position = {0, 2.3};
  scene.camera.forward = normalized({1, -1});
  scene.camera.up = normalized({1, 1});
  scene.camera.fov = 20;
  scene.background = {0, 0, 1};
  scene.planes.push_back({{0, 0.3}, {0, 1}, light({1, 0, 0})});
  scene.boxes.push_back({{2, 0.4}, {9, 0.2, 9}, kIdentity, of_kind(MaterialKind::glass)});
  const Values light = rendered(scene, {64, 64}, 1, Layout::linear);
  // Two faces of glass at about 45 degrees send a tenth of the light back up.
  for (size_t i = 0; i < light.size(); i += 3) REQUIRE(light[i] == Approx(0.9).margin(0.04));
}

TEST_CASE("a 4D scene with w = 0 throughout equals its 3D twin") {
  SceneMaker maker(GENERATE(range(0, 6)), 3);
  Scene scene = maker.setting();
  scene.max_bounces = 4;
  maker.add_balls(scene, 10);
  maker.add_solids(scene);
  maker.mix_materials(scene, false);
  for (Box& box : scene.boxes) box.checker = {};
  Scene twin = scene;
  twin.dimensions = 4;
  for (Box& box : twin.boxes) box.size[3] = 1;
  CHECK(pixels_apart(rendered(scene, {80, 60}, 1), rendered(twin, {80, 60}, 1), 2) <= 4);
}

TEST_CASE("a scene is the same at any scale") {
  SceneMaker maker(GENERATE(range(0, 6)), 3);
  Scene scene = maker.setting();
  maker.add_balls(scene, 10);
  maker.add_solids(scene);
  const double factor = GENERATE(1e-12, 1e12);
  CHECK(pixels_apart(rendered(scene, {80, 60}, 1), rendered(scaled(scene, factor), {80, 60}, 1),
                     2) <= 4);
}

TEST_CASE("a scene in which nothing absorbs comes to an end") {
  Scene scene = bench_scene("glass");
  scene.max_bounces = {};
  scene.shell->reflectance = Rgb(1);
  scene.spheres.back().material.color = Rgb(1);
  for (Sphere& sphere : scene.spheres) {
    sphere.material.reflectance = Rgb(1);
    sphere.material.intensity = 1e-3;
  }
  const Values light = rendered(scene, {24, 16}, 1, Layout::linear);
  CHECK(all_finite(light));
  CHECK(mean(light) > 0);
  CHECK(*std::ranges::max_element(light) <= 4096 * 1e-3);
  scene.spheres[12].material.kind = MaterialKind::mirror;
  CHECK(PathWalker(scene).walk({scene.camera.position, scene.camera.forward}).end == End::limit);
}

TEST_CASE("awkward geometry gives no NaN") {
  const int dimensions = GENERATE(2, 3, 4);
  const auto kind = static_cast<MaterialKind>(GENERATE(range(0, 4)));
  const Vec eye = GENERATE(Vec(0, 0), Vec(-1, 0), Vec(0.25, 0), Vec(0.5, 0));
  Scene scene = open_scene(dimensions);
  scene.shell = Shell{.reflectance = {0.8, 0, 1}};
  scene.camera.position = eye;
  scene.background = Rgb(0.1);
  const Material material = of_kind(kind, {0.7, 0, 0.5});
  for (const double x : {0., 0.5, 0.5, 0.75}) scene.spheres.push_back({{x, 0}, 0.25, material});
  scene.spheres.push_back({{0, 0}, 1, material});
  scene.spheres.push_back({{0, 0.6}, 0.1, light(Rgb(1))});
  scene.tubes.push_back({{0, -0.5}, {0, -0.5}, 0.1, material});
  scene.tubes.push_back({{-0.9, 0}, {-0.5, 0}, 0.05, material});
  scene.planes.push_back({{0, 0}, {0, 1}, light({0.2, 0.2, 0})});
  CHECK(all_finite(rendered(scene, {15, 15}, 1, Layout::linear)));
  const Path path = PathWalker(scene).walk({eye, {1, 0}}, 1000);
  CHECK(all_finite({path.color[0], path.color[1], path.color[2]}));
}
