#pragma once

#include <optional>

#include "kernels/stage.h"
#include "scene/path.h"

namespace infinisphere {

// Both work in the scene's own coordinates, on one lane of double.
std::optional<Ray> ray_of_pixel(const Scene& scene, Size size, double x, double y);
Path walk_path(const Stage<double>& stage, const Ray& ray, int max_hits);

}  // namespace infinisphere
