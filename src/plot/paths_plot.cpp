#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plot/diagram.h"
#include "plot/kinds.h"

namespace infinisphere {
namespace {

// Cell `i` of the grid of `count` whose cells are nearest to square.
Rect cell_of(const Rect& area, size_t i, size_t count) {
  const auto rows_for = [count](size_t columns) { return (count + columns - 1) / columns; };
  const auto side = [&](size_t columns) {
    return std::min(area.width / columns, area.height / rows_for(columns));
  };
  size_t columns = 1;
  for (size_t tried = 2; tried <= count; ++tried) {
    if (side(tried) > side(columns)) columns = tried;
  }
  const double width = area.width / columns;
  const double height = area.height / rows_for(columns);
  const size_t row = i / columns;
  return {area.x + (i % columns) * width, area.y + row * height, width, height};
}

std::string name_of(const Panel& panel, size_t rays) {
  if (!panel.sheet) return "each ray in its own plane, without the objects";
  if (rays == 1) return "the ray’s own plane";
  if (panel.rays.size() == rays) return "the rays’ plane";
  if (rays > kFewRays) return fmt::format("the plane of {} of the rays", panel.rays.size());
  std::vector<std::string> letters;
  for (const size_t ray : panel.rays) letters.push_back(letter_of(ray));
  return fmt::format("the plane of {}", fmt::join(letters, ", "));
}

void draw_picture(Canvas& canvas, const Figure& figure, const Rect& rect) {
  const Theme& theme = figure.request.theme;
  const bool strip = figure.scene.dimensions == 2;
  canvas.text({rect.x, rect.y - (strip ? 46 : 20)}, "What the camera sees",
              {15, theme.ink, Align::left, true});
  canvas.rectangle(rect, kClear, {theme.grid, 3});
  canvas.image(figure.picture, rect);
  if (strip) draw_strip_scale(canvas, figure, rect);
  mark_pixels(canvas, figure, rect);
}

}  // namespace

void draw_panel(Canvas& canvas, const Figure& figure, const Panel& panel, const Mapping& mapping,
                Features& features) {
  canvas.clip(mapping.area);
  draw_scenery(canvas, figure, panel, mapping, features);
  draw_rays(canvas, figure, panel, mapping, features);
  draw_camera(canvas, figure, panel, mapping);
  canvas.clip(canvas.page());
}

void draw_paths(Canvas& canvas, const Figure& figure, const PageLayout& layout) {
  const PlotRequest& request = figure.request;
  const Bounds bounds = request.bounds ? *request.bounds : bounds_of(figure);
  const std::vector<Panel> panels = panels_of(figure);
  Features features;
  for (size_t i = 0; i < panels.size(); ++i) {
    Rect area = cell_of(layout.diagram, i, panels.size());
    if (figure.scene.dimensions > 2) {
      area.height -= 20;
      canvas.text(area.at(0.5, 1) + Vec{0, 10}, name_of(panels[i], figure.rays.size()),
                  {13, request.theme.muted, Align::center});
    }
    draw_panel(canvas, figure, panels[i], mapping_of(area, bounds), features);
  }
  draw_picture(canvas, figure, layout.picture);
  draw_caption(canvas, figure, features, layout.caption);
}

}  // namespace infinisphere
