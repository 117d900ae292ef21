#pragma once

#include <optional>
#include <vector>

#include "film/motion.h"

namespace infinisphere {

// Where a camera is and what it faces. An axis that is not given is carried along.
struct CameraAim {
  MovingVec position;
  std::optional<MovingVec> look_at;  // none for the tangent of the path
  std::optional<MovingVec> up;
  std::optional<MovingVec> over;
};

// Orthonormal axes of a camera. Below four dimensions `over` is +w, and in two `up` is +z.
struct Attitude {
  Vec forward;
  Vec over;
  Vec up;
  Vec right() const;
};

// Thrown for an aim that leaves an axis with no direction at some time.
struct AimFault {
  enum class Axis : uint8_t { forward, over, up };
  Axis axis = Axis::forward;
  double tau = 0;
};

// A camera's position and attitude over a film.
class Flight {
 public:
  Flight() = default;
  Flight(CameraAim aim, int dimensions, bool loop);

  Vec position(double tau) const { return aim_.position.at(tau); }
  Attitude attitude(double tau) const;

 private:
  // The attitude at one of many even steps, and how far it has turned since the first.
  struct Step {
    Attitude attitude;
    double turned = 0;
  };

  // What brings a loop's last attitude back to its first: a swing of `over` toward a bearing
  // between right and up, and then a twist of up toward right. In radians.
  struct Closure {
    double swing = 0;
    double bearing = 0;
    double twist = 0;
  };

  Vec sight(double tau) const;
  Attitude first_attitude() const;
  Step advanced(const Step& from, double tau) const;
  Attitude closed(Attitude attitude, double share) const;
  Attitude carried(double tau) const;
  void close_loop();

  CameraAim aim_;
  int dimensions_ = 3;
  std::vector<Step> steps_;
  Closure closure_;
};

// Turns two axes in their own plane, the first toward the second.
void turn_axes(Vec& from, Vec& toward, double angle);

}  // namespace infinisphere
