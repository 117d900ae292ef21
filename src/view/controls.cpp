#include "view/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "plot/theme.h"

namespace infinisphere {
namespace {

constexpr double kMargin = 14;
constexpr double kTimelineRow = 32;
constexpr double kKeyRow = 19;
constexpr double kKeysWidth = 2150;  // of the longest list, were it on one line
constexpr size_t kMostErrorLines = 12;

struct KeyHelp {
  std::string_view key;
  std::string_view action;
  int least_dimensions = 2;
  int most_dimensions = 4;
};

constexpr KeyHelp kKeys[] = {
    {"Pointer", "aim the ray", 2, 2},
    {"Drag", "move an object or the camera", 2, 2},
    {"Wheel", "bounces", 2, 2},
    {"Drag", "look", 3},
    {"W A S D", "fly", 3},
    {"R F", "rise, sink", 3},
    {"Q E", "turn through w", 4},
    {"Shift", "faster", 3},
    {"Wheel", "zoom", 3},
    {"Click", "show a path", 3},
    {"Space", "play"},
    {"← →", "scrub"},
    {"K", "drop a camera key"},
    {"Backspace", "remove it"},
    {"C", "follow the keys or the preset"},
    {"U", "undo drags", 2, 2},
    {"Enter", "write the flight"},
    {"P", "save a still"},
    {"H", "hide keys"},
    {"Esc", "close"},
};

void draw_keys(Canvas& canvas, const Theme& theme, const Rect& area, int dimensions) {
  const Font key_font{12.5, theme.ink, Align::left, true};
  const Font action_font{12.5, theme.muted};
  Vec at{area.x, area.y + kKeyRow / 2 - 3};
  for (const auto& [key, action, least, most] : kKeys) {
    if (dimensions < least || dimensions > most) continue;
    const double indent = canvas.width_of(key, key_font) + 6;
    const double width = indent + canvas.width_of(action, action_font);
    if (at[0] + width > area.right()) at = {area.x, at[1] + kKeyRow};
    canvas.text(at, key, key_font);
    canvas.text(at + Vec{indent, 0}, action, action_font);
    at[0] += width + 18;
  }
}

void draw_timeline(Canvas& canvas, const Theme& theme, const Rect& area, const Controls& controls) {
  const Vec now = area.at(controls.time / controls.duration, 0.5);
  canvas.line(area.at(0, 0.5), area.at(1, 0.5), {theme.muted.faded(0.45), 4});
  canvas.line(area.at(0, 0.5), now, {theme.accent, 4});
  canvas.circle(now, 7, theme.ink);
  for (const double share : controls.key_shares) {
    const Vec at = area.at(share, 0.5);
    canvas.polygon(std::array{at + Vec{0, -7}, at + Vec{5, 0}, at + Vec{0, 7}, at + Vec{-5, 0}},
                   {1, 0.76, 0.2}, {theme.paper, 1});
  }
  canvas.text({kMargin, now[1]}, fmt::format("{:.2f} / {:.4g} s", controls.time, controls.duration),
              {13, theme.ink});
  canvas.text({canvas.page().right() - kMargin, now[1]}, controls.status,
              {13, theme.muted, Align::right});
}

// Returns the box's foot.
double draw_notice(Canvas& canvas, const std::string& text, const Font& font, const Paint& back,
                   double top) {
  const double room = canvas.page().width - 4 * kMargin;
  const double step = 1.4 * font.size;
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; lines.size() < kMostErrorLines && std::getline(stream, line);) {
    std::ranges::move(canvas.wrapped(line, font, room, 4), std::back_inserter(lines));
  }
  if (lines.empty()) return top;
  double width = 0;
  for (const std::string& line : lines) width = std::max(width, canvas.width_of(line, font));
  const Rect box{(canvas.page().width - width) / 2 - kMargin, top + kMargin, width + 2 * kMargin,
                 lines.size() * step + kMargin};
  canvas.rectangle(box, back);
  for (size_t i = 0; i < lines.size(); ++i) {
    canvas.text({box.x + kMargin, box.y + kMargin / 2 + (i + 0.5) * step}, lines[i], font);
  }
  return box.bottom();
}

}  // namespace

Rect bar_area(Size window, bool keys_listed) {
  const Rect page = page_of(window);
  const double rows = keys_listed ? std::ceil(kKeysWidth / (page.width - 2 * kMargin)) : 0;
  return page.below(page.height - kTimelineRow - rows * kKeyRow);
}

Rect timeline_area(Size window, bool keys_listed) {
  constexpr double kClockWidth = 130;
  constexpr double kStatusWidth = 260;
  const Rect bar = bar_area(window, keys_listed);
  return {kClockWidth, bar.y, bar.width - kClockWidth - kStatusWidth, kTimelineRow};
}

void draw_controls(Bitmap& frame, const Controls& controls) {
  const Theme& theme = kThemes[0];
  Canvas canvas(frame);
  const Rect bar = bar_area(frame.size, controls.keys_listed);
  canvas.rectangle(bar, theme.panel.faded(0.86));
  draw_timeline(canvas, theme, timeline_area(frame.size, controls.keys_listed), controls);
  if (controls.keys_listed) {
    draw_keys(canvas, theme, {kMargin, bar.y + kTimelineRow, bar.width - 2 * kMargin, 0},
              controls.dimensions);
  }
  const double foot =
      draw_notice(canvas, controls.error, {.size = 14, .paint = {1, 1, 1}, .fixed = true},
                  {0.55, 0.08, 0.1}, 0);
  draw_notice(canvas, controls.message, {15, theme.ink}, theme.grid.faded(0.95), foot);
  canvas.check();
}

}  // namespace infinisphere
