#pragma once

#include <optional>
#include <vector>

#include "scene/objects.h"

namespace infinisphere {

struct Ray {
  Vec origin;
  Vec direction;  // unit
};

enum class Action : uint8_t { reflect, refract, total_reflect, absorb };

struct Hit {
  Vec point;
  std::optional<Label> object;  // none for the shell
  Action action = Action::reflect;
  double incidence = 0;  // degrees
  Rgb weight;            // what is left after this hit
  Vec direction;         // in which the path goes on
  // At glass, the weaker branch, which the path does not follow. Its weight is 0 elsewhere.
  Vec branch_direction;
  Rgb branch_weight;
};

enum class End : uint8_t { absorbed, escaped, faint, limit };

// One ray, hit by hit.
struct Path {
  Ray ray;
  std::vector<Hit> hits;
  End end = End::limit;
  Rgb color;  // linear, gathered along the path: after hue shift and before exposure
};

}  // namespace infinisphere
