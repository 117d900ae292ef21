#include "render/paths.h"

#include "kernels/walker.h"

namespace infinisphere {

std::optional<Ray> camera_ray(const Scene& scene, Size size, double x, double y) {
  return ray_of_pixel(scene, size, x, y);
}

struct PathWalker::State {
  Stage<double> stage;
};

PathWalker::PathWalker(const Scene& scene) : state_(std::make_unique<State>()) {
  // A path is worth drawing even in a scene with no light.
  const Fidelity fidelity{.faintest = 1e-4 / std::max(std::exp2(scene.look.exposure), 1.),
                          .least_light = 1};
  prepare(scene, {}, fidelity, state_->stage);
}

PathWalker::~PathWalker() = default;

Path PathWalker::walk(const Ray& ray, std::optional<int> max_hits) const {
  // The cap keeps a path between perfect mirrors within memory.
  return walk_path(state_->stage, ray, max_hits.value_or(kMostWallBounces));
}

}  // namespace infinisphere
