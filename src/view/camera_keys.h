#pragma once

#include <string>
#include <vector>

#include "preset/preset.h"

namespace infinisphere {

struct CameraKey {
  double tau = 0;  // the share of the film, from 0 to just under 1
  Camera camera;
};

// The keys in order of time. Those dropped at one moment, by someone who flew on without moving
// the time, are spread evenly from there to the next key or the film's end.
std::vector<CameraKey> scheduled(std::vector<CameraKey> keys, bool loop);

// What makes the film's camera pass through one or more keys.
std::vector<Override> flight_overrides(const std::vector<CameraKey>& keys, const Film& film);

// "--set KEY=[x, y, z]".
Override set_vector(const std::string& key, const Vec& value, int dimensions);

}  // namespace infinisphere
