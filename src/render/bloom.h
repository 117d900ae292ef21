#pragma once

#include <vector>

#include "math/image.h"
#include "render/team.h"

namespace infinisphere {

// The glow: the mean of three Gaussian blurs, whose deviations are a third, two thirds and four
// thirds of the radius. Each is made at a size at which it is a few pixels wide.
class Bloom {
 public:
  // `radius` is in pixels. With `wrap`, the left and right edges are neighbours.
  void set_up(Size size, double radius, bool wrap);

  // To be filled with the picture's light, halved in size this many times.
  Image& source() { return levels_[0]; }
  int source_halvings() const { return source_halvings_; }

  // The glow, at the picture's width and the source's height.
  const Image& spread(const Team& team);

 private:
  static constexpr int kBlurs = 3;

  void blur(int level, const Team& team);
  void resample(const Image& from, double step_x, double step_y, float keep, Image& to,
                const Team& team);

  Size size_;
  double radius_ = 0;
  bool wrap_ = false;
  int source_halvings_ = 0;
  std::vector<Image> levels_;  // each half the size of the one before
  std::vector<Image> blurred_across_;
  std::vector<std::vector<float>> scratch_;  // for each thread
  Image glow_;
};

}  // namespace infinisphere
