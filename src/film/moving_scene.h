#pragma once

#include <optional>
#include <vector>

#include "film/flight.h"
#include "film/objects.h"

namespace infinisphere {

struct MovingShell {
  MovingNumber radius;
  MovingColor reflectance;
};

struct MovingSun {
  MovingVec direction;
  MovingNumber ambient;
};

struct MovingCamera {
  Flight flight;
  MovingNumber pitch;
  MovingNumber roll;
  Projection projection = Projection::perspective;
  MovingNumber fov;
  MovingNumber width;
  View view = View::slice;
  int fan = 0;
  MovingNumber fan_angle;
};

struct MovingLook {
  MovingNumber exposure;
  Tonemap tonemap = Tonemap::clip;
  MovingNumber bloom;
  MovingNumber bloom_radius;
  MovingNumber hue_shift;
};

// A `Scene` with every value over time.
struct MovingScene {
  int dimensions = 3;
  MovingColor background;
  std::optional<MovingShell> shell;
  MovingSun sun;
  std::vector<MovingSphere> spheres;
  std::vector<MovingTube> tubes;
  std::vector<MovingBox> boxes;
  std::vector<MovingPlane> planes;
  std::vector<Group> groups;
  MovingCamera camera;
  MovingLook look;
  std::optional<int> max_bounces;
  int object_count = 0;
  double pace = 0;  // of its fastest motion

  // Has the same objects in the same order at every `tau`, those of no size included.
  Scene at(double tau) const;
};

}  // namespace infinisphere
