#pragma once

#include <optional>
#include <vector>

#include "math/picture.h"
#include "scene/path.h"
#include "scene/scene.h"

// The rays that a plot or a trace follows. `size` is that of the picture, and a point of the
// picture is in pixels from its top left corner.
namespace infinisphere {

struct Aim {
  Ray ray;
  std::optional<Vec> point;  // of the picture; none for a ray outside the field of view
};

// None outside a fisheye's circle.
std::optional<Aim> aim_through(const Scene& scene, Size size, const Vec& point);

// In 2D, `angle` degrees counter-clockwise of the direction of view.
Aim aim_at_angle(const Scene& scene, Size size, double angle);

// In 2D, the inverse of that, from -180 to 180.
double angle_of(const Camera& camera, const Vec& direction);

// Along the picture's middle row, through the centres of `count` equal parts of the field of view.
std::vector<Aim> aim_fan(const Scene& scene, Size size, int count);

// The centre of a pixel whose ray is worth showing: one that finds a light after a few bounces.
Vec telling_point(const Scene& scene, Size size);

// Hits at which the path went on.
int bounces_of(const Path& path);

}  // namespace infinisphere
