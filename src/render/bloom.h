#pragma once

#include <vector>

#include "math/image.h"
#include "render/team.h"

namespace infinisphere {

// The glow: the mean of three Gaussian blurs, whose deviations are a third, two thirds and four
// thirds of the radius. Each is made at a size at which it is a few pixels wide.
class Bloom {
 public:
  // `radius` is a share of `side`. With `wrap`, the left and right edges are neighbours.
  void set_up(Size size, int side, double radius, bool wrap);

  // To be filled with the picture's light, halved in size this many times.
  Image& source() { return levels_[0]; }
  int source_halvings() const { return source_halvings_; }

  // The glow, as wide as the picture, with one row for each `glow_rows()` of it.
  const Image& spread(const Team& team);
  int glow_rows() const { return glow_rows_; }

 private:
  static constexpr int kBlurs = 3;

  void blur(int level, const Team& team);
  void halve(const Image& from, double step_x, Image& to, const Team& team);
  void stretch(const Image& from, double step_x, double step_y, float keep, Image& to,
               const Team& team);

  double radius_ = 0;  // in pixels
  int glow_rows_ = 1;
  bool wrap_ = false;
  int source_halvings_ = 0;
  std::vector<Image> levels_;  // each half the size of the one before
  std::vector<Image> blurred_across_;
  std::vector<std::vector<float>> scratch_;  // for each thread
  Image glow_;
};

}  // namespace infinisphere
