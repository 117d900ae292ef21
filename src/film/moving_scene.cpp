#include "film/moving_scene.h"

namespace infinisphere {
namespace {

Camera camera_at(const MovingCamera& camera, double tau) {
  Attitude axes = camera.flight.attitude(tau);
  Vec right = axes.right();
  turn_axes(axes.forward, axes.up, radians(camera.pitch.at(tau)));
  turn_axes(axes.up, right, radians(camera.roll.at(tau)));
  return {.position = camera.flight.position(tau),
          .forward = axes.forward,
          .right = right,
          .up = axes.up,
          .over = axes.over,
          .projection = camera.projection,
          .fov = camera.fov.at(tau),
          .width = camera.width.at(tau),
          .view = camera.view,
          .fan = camera.fan,
          .fan_angle = camera.fan_angle.at(tau)};
}

Look look_at(const MovingLook& look, double tau) {
  return {.exposure = look.exposure.at(tau),
          .tonemap = look.tonemap,
          .bloom = look.bloom.at(tau),
          .bloom_radius = look.bloom_radius.at(tau),
          .hue_shift = look.hue_shift.at(tau)};
}

}  // namespace

Scene MovingScene::at(double tau) const {
  Scene scene;
  scene.dimensions = dimensions;
  scene.background = background.at(tau);
  if (shell) scene.shell = Shell{shell->radius.at(tau), shell->reflectance.at(tau)};
  scene.sun = {normalized(sun.direction.at(tau)), sun.ambient.at(tau)};
  scene.camera = camera_at(camera, tau);
  scene.look = look_at(look, tau);
  scene.max_bounces = max_bounces;

  scene.spheres.reserve(object_count - tubes.size() - boxes.size() - planes.size());
  scene.tubes.reserve(tubes.size());
  scene.boxes.reserve(boxes.size());
  const auto add_all = [&](const auto& objects) {
    for (int index = 0; const auto& object : objects) add_to(scene, object, index++, tau);
  };
  add_all(spheres);
  add_all(tubes);
  add_all(boxes);
  add_all(planes);
  add_all(groups);
  return scene;
}

}  // namespace infinisphere
