#pragma once

#include <random>
#include <string>

#include "scene/scene.h"

namespace infinisphere {

// One of tools/bench/scenes, at time 0.
Scene bench_scene(const std::string& name);

Material light(const Rgb& color, double intensity = 1);
Material of_kind(MaterialKind kind, const Rgb& color = Rgb(1));

// An empty open scene, with the camera at the origin looking along +x.
Scene open_scene(int dimensions);

// Seeded scenes, the same on every platform.
class SceneMaker {
 public:
  SceneMaker(unsigned seed, int dimensions) : random_(seed), dimensions_(dimensions) {}

  double number(double least, double most);
  bool chance(double probability) { return number(0, 1) < probability; }
  Rgb color(double least, double most);
  Vec direction();
  Axes axes();

  // A shell or none, and a camera of any projection: inside, outside or at the centre.
  Scene setting();
  // Lights that may overlap, cover the centre, poke through the wall or lie outside it.
  void add_balls(Scene& scene, int count);
  void add_solids(Scene& scene);
  // Gives about half of the objects another material.
  void mix_materials(Scene& scene, bool with_glass);

 private:
  Material some_light();

  std::mt19937 random_;
  int dimensions_;
};

// The scene with every length multiplied by `factor`.
Scene scaled(Scene scene, double factor);

}  // namespace infinisphere
