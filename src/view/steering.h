#pragma once

#include "scene/scene.h"

// A camera moved by hand. Angles are in radians.
namespace infinisphere {

// A camera whose horizon is level keeps it so.
void look_around(Camera& camera, double rightward, double upward);

// Turns the direction of view toward the camera's fourth axis.
void turn_through_w(Camera& camera, double angle);

// Positive steps narrow the view.
void zoom(Camera& camera, double steps);

// In 2D: moves it, and keeps it facing `target`.
void carry(Camera& camera, const Vec& position, const Vec& target);

}  // namespace infinisphere
