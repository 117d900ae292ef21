#pragma once

#include <utility>
#include <vector>

#include "cli/arguments.h"
#include "film/film.h"
#include "plot/rays.h"

namespace infinisphere::cli {

// What --angle, --pixel, --fan and --bounces ask of `plot` and `trace`.
struct RayOptions {
  std::vector<std::pair<double, double>> angles;  // at the film's start and at its end
  std::vector<Vec> points;                        // of the picture
  int fan = 0;
  std::optional<int> bounces;

  bool empty() const { return angles.empty() && points.empty() && fan == 0; }
};

RayOptions ray_options_of(const Arguments& arguments, const Film& film, bool moving);

// The angles, then the pixels, then the fan. `sweep` runs from 0 to 1 over a moving plot.
std::vector<Aim> aims_of(const RayOptions& options, const Scene& scene, Size size,
                         double sweep = 0);

}  // namespace infinisphere::cli
