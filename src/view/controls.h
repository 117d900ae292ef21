#pragma once

#include <string>
#include <vector>

#include "plot/canvas.h"

// The timeline, the list of keys and the messages that lie over the picture.
namespace infinisphere {

struct Controls {
  int dimensions = 3;
  bool keys_listed = true;
  double time = 0;
  double duration = 1;
  std::vector<double> key_shares{};  // of the film, for each camera key
  std::string status{};
  std::string message{};
  std::string error{};  // of the preset; several lines
};

// In page units. The bar runs along the window's foot, and the timeline is in its top row.
Rect bar_area(Size window, bool keys_listed);
Rect timeline_area(Size window, bool keys_listed);

void draw_controls(Bitmap& frame, const Controls& controls);

}  // namespace infinisphere
