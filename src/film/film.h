#pragma once

#include <memory>
#include <string>

#include "math/picture.h"
#include "scene/scene.h"

namespace infinisphere {

struct MovingScene;

// Frames a second, in lowest terms.
struct Fps {
  int numerator = 30;
  int denominator = 1;
  double value() const { return static_cast<double>(numerator) / denominator; }
  bool operator==(const Fps&) const = default;
};

// A whole film, checked and ready to render. Cheap to copy.
struct Film {
  std::string description;
  Size size{1920, 1080};
  Samples samples;
  double shutter = 0;    // the share of a frame's time, from its start, that the shutter is open
  double duration = 10;  // seconds
  Fps fps;
  bool loop = false;

  // A digest, in hexadecimal, of the preset with its overrides. Comments, layout, the order of keys
  // and the description do not count, nor do changes made to the fields above after loading.
  std::string fingerprint;

  // The objects, camera and look, over time.
  std::shared_ptr<const MovingScene> moving;

  // The scene `time` seconds in. Outside the film, a loop repeats and any other film holds its
  // first or last scene. Safe from several threads.
  Scene at(double time) const;

  int frame_count() const;
  double frame_time(int frame) const { return frame * duration / frame_count(); }
  int dimensions() const;
  int object_count() const;
};

}  // namespace infinisphere
