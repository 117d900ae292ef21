#pragma once

#include <utility>
#include <vector>

#include "base/errors.h"
#include "film/film.h"

namespace infinisphere::cli {

// What a few small renders from all through a film tell of it.
struct Survey {
  double seconds = 0;                            // to render every frame at full size
  std::vector<std::pair<double, double>> black;  // spans of film time
  bool all_black = false;
};

Survey survey_film(const Film& film, int threads, const Cancel& cancel);

}  // namespace infinisphere::cli
