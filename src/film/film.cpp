#include "film/film.h"

#include "film/moving_scene.h"

namespace infinisphere {

Scene Film::at(double time) const {
  const double tau = time / duration;
  Scene scene = moving->at(loop ? tau - std::floor(tau) : std::clamp(tau, 0., 1.));
  std::erase_if(scene.spheres, [](const Sphere& sphere) { return sphere.radius == 0; });
  std::erase_if(scene.tubes, [](const Tube& tube) { return tube.radius == 0; });
  return scene;
}

int Film::frame_count() const {
  const double frames = std::round(duration * fps.numerator / fps.denominator);
  return static_cast<int>(std::clamp(frames, 1., 1e9));
}

int Film::dimensions() const { return moving->dimensions; }

int Film::object_count() const { return moving->object_count; }

}  // namespace infinisphere
