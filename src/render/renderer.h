#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/errors.h"
#include "math/picture.h"
#include "scene/scene.h"

namespace infinisphere {

// The CPUs that this process may use, within its affinity and its cgroup's quota, unless
// OMP_NUM_THREADS says otherwise.
int default_threads();

// The instruction set that the kernels run on, such as "AVX2".
std::string simd_target();

// How many scenes, evenly spread over the open shutter, a motion-blurred picture should be given.
int shutter_moments(Samples samples);

// Turns scenes into pictures. It keeps its buffers, so use one for all of a film's frames.
class Renderer {
 public:
  // Once `cancel` is set, a call soon throws `Interrupted`.
  explicit Renderer(int threads, const Cancel* cancel = nullptr);
  ~Renderer();

  // Fills `picture`, at its size and in its layout. A pixel's samples are shared among the
  // `moments`: one scene, or several for motion blur.
  void render(std::span<const Scene> moments, Samples samples, Picture& picture);
  void render(const Scene& scene, Samples samples, Picture& picture) {
    render({&scene, 1}, samples, picture);
  }

  // For each pixel's centre, row by row, the bounces before its ray met a light or matte surface
  // or left the scene; -1 where it never did. At glass the stronger branch counts.
  std::vector<int> count_bounces(const Scene& scene, Size size);

  // Writes an `rgb8` picture, such as a plot, into one of the same size in any layout.
  void convert(const Picture& from, Picture& to);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace infinisphere
