#pragma once

#include <vector>

#include "plot/figure.h"

// The scene and its rays, drawn on a sheet.
namespace infinisphere {

// Between a sheet, whose y runs up, and the page.
struct Mapping {
  Rect area;
  Vec middle;    // the sheet's point at the middle of `area`
  double scale;  // page units in a unit of the scene

  Vec to_page(const Vec& p) const {
    return area.at(0.5, 0.5) + Vec{p[0] - middle[0], middle[1] - p[1]} * scale;
  }
  Vec to_sheet(const Vec& p) const {
    const Vec offset = (p - area.at(0.5, 0.5)) / scale;
    return middle + Vec{offset[0], -offset[1]};
  }
};

// The shell's radius, or else the distance from the camera to the farthest object.
double size_of(const Scene& scene);

// Fits `bounds` in `area`, with room for labels.
Mapping mapping_of(const Rect& area, const Bounds& bounds);

// Rays that are drawn together.
struct Panel {
  // None if they lie in many planes, which are then laid on one another without the objects.
  std::optional<Sheet> sheet;
  std::vector<size_t> rays;  // places in the figure's list
};

// One for each plane, if the figure's rays lie in only a few.
std::vector<Panel> panels_of(const Figure& figure);

// Holds the wall, the camera and the objects of every panel.
Bounds bounds_of(const Figure& figure);

// What a legend has to explain.
struct Features {
  bool caustic = false;
  bool density = false;
  bool branches = false;
  bool off_sheet = false;
  std::array<bool, 4> materials{};
};

void draw_scenery(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping,
                  Features& features);
void draw_rays(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping,
               Features& features);
void draw_camera(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping);

// All three, within the mapping's area.
void draw_panel(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping,
                Features& features);

// An outline in page units, in the manner of its material.
void draw_object(Canvas& canvas, const Theme& theme, const Outline& outline);

// How the caption describes the rays, and the legend under it.
void draw_caption(Canvas& canvas, const Figure& figure, const Features& features, const Rect& area);

// The distance from the centre that a path keeps while it meets only the wall.
double caustic_radius(const Path& path);

inline Pen caustic_pen(const Theme& theme) { return {theme.guide, 1.4, 5}; }

}  // namespace infinisphere
