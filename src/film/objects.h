#pragma once

#include <vector>

#include "film/motion.h"
#include "scene/scene.h"

// The objects of a scene, with every value over time.
namespace infinisphere {

struct MovingMaterial {
  MaterialKind kind = MaterialKind::light;
  MovingColor color;
  MovingColor reflectance;
  MovingNumber intensity;
  MovingNumber limb;
  MovingNumber ior;
};

struct MovingChecker {
  MovingNumber size;
  MovingColor color;
};

struct MovingSphere {
  MovingVec center;
  MovingNumber radius;
  MovingMaterial material;
};

struct MovingTube {
  MovingVec from;
  MovingVec to;
  MovingNumber radius;
  MovingMaterial material;
};

struct MovingBox {
  MovingVec center;
  MovingVec size;
  std::vector<Turn> rotate;
  MovingMaterial material;
  MovingChecker checker;
};

struct MovingPlane {
  MovingVec point;
  MovingVec normal;
  MovingMaterial material;
  MovingChecker checker;
};

struct Edges {
  std::vector<std::pair<int, int>> ends;  // members
  MovingNumber radius;
  MovingMaterial material;
};

struct Group {
  std::vector<Vec> places;  // from a layout
  MovingNumber windings;    // when it moves, a spiral's places are worked out afresh
  MovingVec center;
  MovingNumber size;
  std::vector<Turn> rotate;
  MovingNumber radius;
  MovingMaterial material;
  std::vector<MovingColor> colors;  // if any, in place of the material's colour
  MovingNumber stagger;
  Edges edges;
};

// Each adds to `scene` what the table at `index` of its kind holds at `tau`.
void add_to(Scene& scene, const MovingSphere& sphere, int index, double tau);
void add_to(Scene& scene, const MovingTube& tube, int index, double tau);
void add_to(Scene& scene, const MovingBox& box, int index, double tau);
void add_to(Scene& scene, const MovingPlane& plane, int index, double tau);
void add_to(Scene& scene, const Group& group, int index, double tau);

}  // namespace infinisphere
