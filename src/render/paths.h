#pragma once

#include <memory>
#include <optional>

#include "math/picture.h"
#include "scene/path.h"
#include "scene/scene.h"

namespace infinisphere {

// The camera's ray through a point of the picture, in pixels from its top left corner: the centre
// of pixel (0, 0) is (0.5, 0.5). None outside a fisheye's circle. In 4D, the fan's middle ray.
std::optional<Ray> camera_ray(const Scene& scene, Size size, double x, double y);

// Follows rays hit by hit, in double precision, with the optics that make the picture.
class PathWalker {
 public:
  explicit PathWalker(const Scene& scene);
  ~PathWalker();

  // Ends with `End::limit` after `max_hits` hits, or where the picture's ray would be stopped by
  // `max_bounces` or by the bounds on scenes in which nothing absorbs. Safe from several threads.
  Path walk(const Ray& ray, std::optional<int> max_hits = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace infinisphere
