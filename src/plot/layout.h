#pragma once

#include "plot/figure.h"

namespace infinisphere {

// The parts of a plot's page, in page units.
struct PageLayout {
  Rect header;
  Rect diagram;  // paths
  Rect picture;  // paths: with room above for a heading and marks, and below for a scale
  Rect caption;  // paths
  Rect chart;    // phase and bounces: with room around for axes and a colour bar
};

PageLayout layout_of(const PlotRequest& request, int dimensions);

}  // namespace infinisphere
