#include "render/scenes.h"

#include "preset/preset.h"

namespace infinisphere {

Scene bench_scene(const std::string& name) {
  return load_film(find_preset(SOURCE_DIR "/tools/bench/scenes/" + name + ".toml")).at(0);
}

Material light(const Rgb& color, double intensity) {
  return {.color = color, .intensity = intensity};
}

Material of_kind(MaterialKind kind, const Rgb& color) { return {.kind = kind, .color = color}; }

Scene open_scene(int dimensions) {
  Scene scene;
  scene.dimensions = dimensions;
  scene.camera.forward = {1, 0};
  scene.camera.right = dimensions == 2 ? Vec(0, -1) : Vec(0, 0, 1);
  return scene;
}

double SceneMaker::number(double least, double most) {
  return least + (most - least) * std::ldexp(random_(), -32);
}

Rgb SceneMaker::color(double least, double most) {
  return {number(least, most), number(least, most), number(least, most)};
}

Vec SceneMaker::direction() {
  Vec v;
  do {
    for (int i = 0; i < dimensions_; ++i) v[i] = number(-1, 1);
  } while (length(v) > 1 || length(v) < 0.1);
  return normalized(v);
}

Axes SceneMaker::axes() {
  Axes axes = kIdentity;
  for (int i = 0; i < dimensions_; ++i) {
    axes[i] = direction();
    for (int j = 0; j < i; ++j) axes[i] = normalized(rejected(axes[i], axes[j]));
  }
  return axes;
}

Scene SceneMaker::setting() {
  Scene scene;
  scene.dimensions = dimensions_;
  if (chance(0.85)) {
    scene.shell = Shell{.reflectance = chance(0.5) ? color(0.6, 0.97) : Rgb(number(0.7, 0.97))};
    if (chance(0.1)) scene.shell->reflectance = Rgb(0);
    if (chance(0.1)) {
      scene.shell->reflectance = Rgb(1);
      scene.max_bounces = 100;
    }
  }
  if (chance(0.2)) scene.max_bounces = static_cast<int>(number(0, 6));
  if (chance(0.5)) scene.background = color(0, 0.5);
  if (chance(0.3)) scene.look.hue_shift = number(-40, 40);
  if (chance(0.3)) scene.look.exposure = number(-1, 2);
  scene.sun.direction = direction();

  Camera& camera = scene.camera;
  const Axes view = axes();
  camera.forward = view[0];
  camera.right = view[1];
  camera.up = view[2];
  camera.over = view[3];
  camera.fov = number(30, 120);
  camera.width = number(1, 2.5);
  if (chance(0.4)) camera.projection = static_cast<Projection>(number(1, 4));
  if (!scene.shell || chance(0.25)) {
    camera.position = camera.forward * -number(1.1, 2) + direction() * 0.2;
  } else if (chance(0.9)) {
    camera.position = direction() * number(0.1, 0.98);
  }
  return scene;
}

Material SceneMaker::some_light() {
  Material material = light(color(0, 1), number(0.5, 2));
  if (chance(0.5)) material.limb = number(0, 1);
  return material;
}

void SceneMaker::add_balls(Scene& scene, int count) {
  // A plane in 4D misses most balls, unless they are large.
  const double size = (dimensions_ == 4   ? 0.8
                       : dimensions_ == 3 ? 0.5
                                          : 0.3) /
                      std::sqrt(count + 2);
  for (int i = 0; i < count; ++i) {
    const double away = chance(0.03) ? 0 : chance(0.15) ? number(0.9, 1.3) : number(0.1, 0.95);
    scene.spheres.push_back({direction() * away, size * number(0.1, 1), some_light()});
  }
}

void SceneMaker::add_solids(Scene& scene) {
  for (int i = 0; i < 3; ++i) {
    const Vec from = direction() * number(0, 1.1);
    const Vec to = chance(0.1) ? from : direction() * number(0, 1.1);
    scene.tubes.push_back({from, to, number(0.01, 0.04) * dimensions_, some_light()});
  }
  for (int i = 0; i < 2; ++i) {
    Box box{direction() * number(0.2, 1), {}, axes(), some_light()};
    for (int j = 0; j < dimensions_; ++j) box.size[j] = number(0.02, 0.15) * dimensions_;
    if (chance(0.5)) box.checker = {number(0.05, 0.2), color(0, 1)};
    scene.boxes.push_back(box);
  }
  if (chance(0.5)) {
    const Vec normal = direction();
    Plane plane{normal * number(0.6, 1.2) + direction() * 0.05, chance(0.5) ? normal : -normal,
                some_light()};
    if (scene.shell && chance(0.5)) plane.checker = {number(0.3, 1), color(0, 1)};
    scene.planes.push_back(plane);
  }
}

void SceneMaker::mix_materials(Scene& scene, bool with_glass) {
  const auto mix = [&](auto& objects, bool may_be_glass) {
    for (auto& object : objects) {
      if (chance(0.5)) continue;
      Material& material = object.material;
      material =
          of_kind(static_cast<MaterialKind>(number(0, may_be_glass ? 4 : 3)), color(0.3, 0.95));
      material.ior = number(1.1, 2);
      if (material.kind <= MaterialKind::matte) material.reflectance = color(0, 0.5);
      if constexpr (requires { object.checker; }) {
        if (material.kind == MaterialKind::glass) object.checker = {};
      }
    }
  };
  mix(scene.spheres, with_glass);
  mix(scene.tubes, with_glass);
  mix(scene.boxes, with_glass);
  mix(scene.planes, false);
}

Scene scaled(Scene scene, double factor) {
  if (scene.shell) scene.shell->radius *= factor;
  scene.camera.position = scene.camera.position * factor;
  scene.camera.width *= factor;
  for (Sphere& s : scene.spheres) s = {s.center * factor, s.radius * factor, s.material};
  for (Tube& t : scene.tubes) t = {t.from * factor, t.to * factor, t.radius * factor, t.material};
  for (Box& box : scene.boxes) {
    box.center = box.center * factor;
    box.size = box.size * factor;
    box.checker.size *= factor;
  }
  for (Plane& plane : scene.planes) {
    plane.point = plane.point * factor;
    plane.checker.size *= factor;
  }
  return scene;
}

}  // namespace infinisphere
