#pragma once

#include <functional>

#include "film/motion.h"
#include "preset/field.h"

namespace infinisphere {

// What a motion is made of.
struct KeyKind {
  std::function<Vec(const Field&)> read;  // one plain value
  bool spatial = false;
};

// A plain value, or a `through`, `between` or `orbit` table.
MovingVec read_motion(const Field& field, const KeyKind& kind);

}  // namespace infinisphere
