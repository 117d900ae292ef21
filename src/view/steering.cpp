#include "view/steering.h"

#include <algorithm>

#include "film/flight.h"

namespace infinisphere {

void look_around(Camera& camera, double rightward, double upward) {
  const bool level = std::abs(camera.right[1]) < 1e-6;
  const double pitch = level ? std::atan2(camera.forward[1], camera.up[1]) : 0;
  turn_axes(camera.forward, camera.up, -pitch);
  turn_axes(camera.forward, camera.right, rightward);
  turn_axes(camera.forward, camera.up, pitch + upward);
}

void turn_through_w(Camera& camera, double angle) { turn_axes(camera.forward, camera.over, angle); }

void zoom(Camera& camera, double steps) {
  const double factor = std::pow(0.92, steps);
  if (camera.projection == Projection::parallel) {
    camera.width = std::clamp(camera.width * factor, 1e-6, 1e6);
  } else if (camera.projection != Projection::equirect) {
    const double widest = camera.projection == Projection::fisheye ? 360 : 179;
    camera.fov = std::clamp(camera.fov * factor, 0.1, widest);
  }
}

void carry(Camera& camera, const Vec& position, const Vec& target) {
  camera.position = position;
  if (target == position) return;
  camera.forward = normalized(target - position);
  camera.right = {camera.forward[1], -camera.forward[0]};
}

}  // namespace infinisphere
