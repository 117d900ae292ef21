#pragma once

#include <vector>

#include "film/film.h"

namespace infinisphere {

// A span of seconds in which the camera is inside an object. For a plane it is the instant at which
// the camera crosses it, and `from` equals `to`.
struct Collision {
  Label object;
  double from = 0;
  double to = 0;
};

// The film's first `most` collisions in order of time, those between two frames included.
std::vector<Collision> find_collisions(const Film& film, size_t most = 100);

}  // namespace infinisphere
