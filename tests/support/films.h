#pragma once

#include <string>
#include <vector>

#include "base/errors.h"
#include "preset/preset.h"

namespace infinisphere {

inline PresetSource source_of(const std::string& text) { return {"test", text, "test.toml"}; }

inline Film film_of(const std::string& text, const std::vector<Override>& overrides = {}) {
  return load_film(source_of(text), overrides);
}

// The message that refuses a preset, or "accepted".
inline std::string refusal_of(const std::string& text,
                              const std::vector<Override>& overrides = {}) {
  try {
    film_of(text, overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// Every number of a scene that a preset can move.
inline std::vector<double> numbers_of(const Scene& scene) {
  std::vector<double> all;
  const auto add = [&](const auto&... lists) {
    (all.insert(all.end(), lists.e.begin(), lists.e.end()), ...);
  };
  const auto add_surface = [&](const Material& m, double extent, const Rgb& second = {}) {
    add(m.color, m.reflectance, Vec{m.intensity, m.limb, m.ior, extent}, second);
  };
  const Camera& c = scene.camera;
  const Look& look = scene.look;
  add(scene.background, scene.sun.direction, c.position, c.forward, c.right, c.up, c.over,
      Vec{c.fov, c.width, c.fan_angle, scene.sun.ambient},
      Vec{look.exposure, look.bloom, look.bloom_radius, look.hue_shift});
  if (scene.shell) add(scene.shell->reflectance, Vec{scene.shell->radius, 0});
  for (const Sphere& sphere : scene.spheres) {
    add(sphere.center);
    add_surface(sphere.material, sphere.radius);
  }
  for (const Tube& tube : scene.tubes) {
    add(tube.from, tube.to);
    add_surface(tube.material, tube.radius);
  }
  for (const Box& box : scene.boxes) {
    add(box.center, box.size, box.axes[0], box.axes[1], box.axes[2], box.axes[3]);
    add_surface(box.material, box.checker.size, box.checker.color);
  }
  for (const Plane& plane : scene.planes) {
    add(plane.point, plane.normal);
    add_surface(plane.material, plane.checker.size, plane.checker.color);
  }
  return all;
}

}  // namespace infinisphere
