#include "kernels/fineness.h"

namespace infinisphere {

// A pixel is searched for anything thin that could add this much light to it.
constexpr double kNoticeable = 0.01;

Fineness fineness_of(const Stage<float>& stage, const Shortlist& shortlist) {
  const Camera& camera = stage.camera;
  const bool parallel = camera.projection == Projection::parallel;
  const bool in_turns = !parallel && camera.projection != Projection::perspective;
  const double pitch = stage.lens.pitch_x * (in_turns ? 2 * kPi : 1);
  double direct = 0;
  double thinnest = kFar;
  for (const int id : shortlist.ids) {
    Vec offset = camera.position;
    for (int i = 0; i < stage.dimensions; ++i) offset[i] -= stage.column(kCenter + i)[id];
    const double girth = stage.column(kGirth)[id];
    direct = std::max(direct, (parallel ? 1 : length(offset)) / girth);
    thinnest = std::min(thinnest, girth);
  }
  // A dot that is 1 / n of a pixel across can hide among n² samples.
  direct = 2 * std::pow(direct * pitch / 2, 2);
  // An object's reflections lie in a wedge, which narrows to nothing at the axis.
  if (stage.has_shell && stage.dimensions > 2)
    direct = std::max(direct, 1 / (thinnest * std::max(shortlist.from_axis, 2.F)));
  const double deeper =
      pitch * 0.7 * (parallel ? 1 : std::max(1., length(camera.position))) / thinnest;
  double deepest = 1;
  while (deepest < stage.max_bounces && deepest < kMostWallBounces &&
         stage.brightest * std::exp2(deepest * peak(stage.wall)) >
             kNoticeable * std::max(1., direct + deeper * deepest)) {
    deepest *= 1.5;
  }
  return {static_cast<float>(std::min(direct, 1e6)), static_cast<float>(std::min(deeper, 1e6)),
          static_cast<float>(deepest / 1.25)};
}

}  // namespace infinisphere
