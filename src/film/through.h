#pragma once

#include <optional>
#include <vector>

#include "film/keyed.h"
#include "film/spline.h"

namespace infinisphere {

struct Keys {
  std::vector<Vec> values;
  // Rising shares of the film, or none for constant speed. In a loop they end at 1 or before, and
  // span the whole film only if the last value is the first.
  std::vector<double> times;
  Ease ease = Ease::smooth;
  bool loop = false;
  bool spatial = false;  // points, which follow a spline; numbers and colours never overshoot
};

// Whether the values differ by enough to make a motion.
bool varies(const std::vector<Vec>& values);

// A motion through keys whose values vary.
class Through {
 public:
  explicit Through(Keys keys);

  Vec at(double tau) const;

  // Of spatial keys. It is the path's own, so it has a direction during a pause too.
  Vec tangent(double tau) const { return path_ ? path_->tangent(timed(tau)[0]) : Vec{}; }

  // About how many legs as brief as its briefest would fill the film.
  double pace() const { return pace_; }

 private:
  Vec timed(double tau) const;

  std::optional<Spline> path_;
  Keyed timing_;  // gives the value, or the distance along `path_`
  bool loop_ = false;
  bool eased_ = false;  // over the whole film
  double pace_ = 1;
};

}  // namespace infinisphere
