#pragma once

#include "film/motion.h"
#include "preset/field.h"

// Readers of values that may be motions. Each refuses one that leaves its range, with the time.
namespace infinisphere {

MovingNumber read_number(const Field& field, double fallback, Range range = {});

// A ball's or a tube's: above 0, though one that moves may shrink to nothing.
MovingNumber read_radius(const Field& field);

MovingColor read_color(const Field& field, double grey_fallback, Range range);

MovingVec read_vector(const Field& field, const Vec& fallback = {});

// A vector that is never zero.
MovingVec read_direction(const Field& field, const Vec& fallback);

// A vector whose every coordinate stays above 0.
MovingVec read_sides(const Field& field);

std::vector<Turn> read_rotate(const Field& field);

}  // namespace infinisphere
