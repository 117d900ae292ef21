#include "view/shot.h"

#include <algorithm>

#include "plot/diagram.h"
#include "plot/kinds.h"
#include "plot/listing.h"

namespace infinisphere {
namespace {

void draw_inset(Canvas& canvas, const Shot& shot, const Rect& picture) {
  constexpr double kSide = 380;
  constexpr double kCaption = 40;
  const Figure figure{shot.plot, shot.scene, trace_rays(shot.scene, shot.aims, shot.plot.max_hits)};
  const Theme& theme = shot.plot.theme;
  mark_pixels(canvas, figure, picture);

  // On the side away from the marked pixel.
  const Rect room = shot.free_area.inset(14);
  const bool on_left = shot.aims[0].point.value_or(Vec{})[0] > shot.plot.picture.width / 2.0;
  const Rect inset{on_left ? room.x : room.right() - kSide, room.bottom() - kSide - kCaption, kSide,
                   kSide + kCaption};
  canvas.rectangle(inset, theme.paper.faded(0.94), {theme.grid, 1.5});
  Features features;
  draw_panel(canvas, figure, panels_of(figure)[0],
             mapping_of({inset.x, inset.y, kSide, kSide}, bounds_of(figure)), features);
  const Font font{13.5, theme.ink, Align::center};
  Vec at{inset.x + kSide / 2, inset.y + kSide + 8};
  for (const std::string& line :
       canvas.wrapped(ending_of(figure.rays[0].path), font, kSide - 20, 2)) {
    canvas.text(at, line, font);
    at[1] += 18;
  }
}

}  // namespace

Rect picture_area(Size window, Size picture) {
  const Rect page = page_of(window);
  Rect area = page.fitted(picture);
  area.y = (page.height - area.height) / 2;
  return area;
}

Size size_shown(const Shot& shot) {
  const Rect area = picture_area(shot.window, shot.plot.picture);
  const auto pixels = [&shot](double units) {
    return std::max(1, static_cast<int>(std::lround(units * pixels_per_unit(shot.window))));
  };
  return {pixels(area.width), pixels(area.height)};
}

Bitmap draw_flat_shot(Renderer& renderer, const Shot& shot) {
  Bitmap bitmap = blank_bitmap(shot.plot.page);
  {
    Canvas canvas(bitmap);
    draw_figure(canvas, make_figure(renderer, shot.plot, shot.scene, shot.aims));
  }
  // The plot is as wide as the window, and stops above the controls.
  bitmap.size = shot.window;
  bitmap.pixels.resize(static_cast<size_t>(shot.window.width) * shot.window.height,
                       premultiplied(shot.plot.theme.paper));
  return bitmap;
}

Bitmap draw_deep_shot(const Shot& shot, const Picture& picture) {
  Bitmap bitmap = blank_bitmap(shot.window);
  Canvas canvas(bitmap);
  const Rect area = picture_area(shot.window, shot.plot.picture);
  canvas.rectangle(canvas.page(), shot.plot.theme.paper);
  canvas.image(bitmap_of(picture), area);
  if (!shot.aims.empty()) draw_inset(canvas, shot, area);
  canvas.check();
  return bitmap;
}

}  // namespace infinisphere
