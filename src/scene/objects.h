#pragma once

#include <cstdint>
#include <string>

#include "math/color.h"
#include "math/vec.h"

namespace infinisphere {

enum class MaterialKind : uint8_t { light, matte, mirror, glass };

struct Material {
  MaterialKind kind = MaterialKind::light;
  Rgb color{1};
  Rgb reflectance{0};    // light and matte
  double intensity = 1;  // light
  double limb = 0;       // light
  double ior = 1.5;      // glass
};

// Cubic cells that alternate between the material's colour (the first cell) and `color`.
struct Checker {
  double size = 0;  // 0 for none
  Rgb color{0};
};

// Where in the preset an object comes from.
struct Label {
  enum class Table : uint8_t { sphere, tube, box, plane, group, group_edge };
  Table table = Table::sphere;
  int index = 0;
  int member = 0;  // within a group
};

// Such as "sphere[2]", "group[0].member[7]" or "group[0].edge[3]".
std::string name_of(const Label& label);

struct Sphere {
  Vec center;
  double radius = 0;
  Material material{};
  Label label{};
};

// Every point within `radius` of a segment.
struct Tube {
  Vec from;
  Vec to;
  double radius = 0;
  Material material{};
  Label label{};
};

struct Box {
  Vec center;
  Vec size;  // side lengths along `axes`
  Axes axes = kIdentity;
  Material material{};
  Checker checker{};
  Label label{};
};

struct Plane {
  Vec point;
  Vec normal;  // unit
  Material material{};
  Checker checker{};
  Label label{};
};

// How far `point` is from the surface: negative inside the object, or behind a plane.
double signed_distance(const Sphere& sphere, const Vec& point);
double signed_distance(const Tube& tube, const Vec& point);
double signed_distance(const Box& box, const Vec& point, int dimensions);
double signed_distance(const Plane& plane, const Vec& point);

}  // namespace infinisphere
