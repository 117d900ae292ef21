#pragma once

#include <optional>
#include <vector>

#include "scene/objects.h"

namespace infinisphere {

struct Shell {
  double radius = 1;
  Rgb reflectance{0.95};
};

struct Sun {
  Vec direction{0, 1};  // unit, toward the sun
  double ambient = 0.2;
};

enum class Projection : uint8_t { perspective, fisheye, equirect, parallel };

// What a pixel makes of its fan of rays in 4D.
enum class View : uint8_t { slice, average, nearest, first };

// The axes are orthonormal, with pitch and roll applied. `up` is unused in 2D, `over` below 4D.
struct Camera {
  Vec position;
  Vec forward{0, 0, -1};
  Vec right{1, 0, 0};
  Vec up{0, 1, 0};
  Vec over{0, 0, 0, 1};
  Projection projection = Projection::perspective;
  double fov = 70;   // degrees across the picture's shorter side; in 2D, across its width
  double width = 2;  // of a parallel view, in scene units, across the same side
  View view = View::slice;
  int fan = 100;
  double fan_angle = 60;  // degrees
};

enum class Tonemap : uint8_t { clip, filmic };

struct Look {
  double exposure = 0;  // stops
  Tonemap tonemap = Tonemap::clip;
  double bloom = 0;
  double bloom_radius = 0.02;
  double hue_shift = 0;  // degrees for each wall bounce
};

// Everything at one instant.
struct Scene {
  int dimensions = 3;
  Rgb background{0};
  std::optional<Shell> shell;
  Sun sun;
  std::vector<Sphere> spheres;
  std::vector<Tube> tubes;
  std::vector<Box> boxes;
  std::vector<Plane> planes;
  Camera camera;
  Look look;
  std::optional<int> max_bounces;
};

// Rays in each pixel; none for "auto".
using Samples = std::optional<int>;

}  // namespace infinisphere
