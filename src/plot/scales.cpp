#include <fmt/format.h>

#include "plot/kinds.h"

namespace infinisphere {
namespace {

constexpr double kTick = 5;
constexpr double kTickFont = 13;

void mark_strip(Canvas& canvas, const Theme& theme, const Rect& rect, double x, const Paint& paint,
                const std::string& letter) {
  const Vec tip{x, rect.y - 2};
  canvas.polygon(std::array{tip, tip + Vec{-6, -11}, tip + Vec{6, -11}}, paint);
  // The middle is left clear, so that the pixel itself can be seen.
  for (const auto& [from, to] : {std::pair(0.0, 0.25), std::pair(0.75, 1.0)}) {
    const Vec a{x, rect.at(0, from)[1]};
    const Vec b{x, rect.at(0, to)[1]};
    canvas.line(a, b, {{0, 0, 0}, 3.5});
    canvas.line(a, b, {{1, 1, 1}, 1.5});
  }
  canvas.text(tip + Vec{0, -20}, letter, {13, theme.ink, Align::center, true});
}

void mark_picture(Canvas& canvas, const Vec& at, const std::string& letter) {
  for (const Pen& pen : {Pen{{0, 0, 0, 0.8}, 4}, Pen{{1, 1, 1}, 1.6}}) {
    canvas.circle(at, 7, kClear, pen);
    for (const Vec& way : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
      canvas.line(at + 7 * way, at + 14 * way, pen);
    }
  }
  if (letter.empty()) return;
  canvas.circle(at + Vec{16, -16}, 9, {0, 0, 0, 0.8});
  canvas.text(at + Vec{16, -16}, letter, {12, {1, 1, 1}, Align::center, true});
}

}  // namespace

void mark_pixels(Canvas& canvas, const Figure& figure, const Rect& rect) {
  const Theme& theme = figure.request.theme;
  const Size size = figure.request.picture;
  const size_t count = figure.rays.size();
  // Of a fan denser than the page, only as many are marked as can be told apart.
  const size_t stride = 1 + count / static_cast<size_t>(1 + 3 * rect.width);
  for (size_t i = 0; i < count; i += stride) {
    const TracedRay& ray = figure.rays[i];
    if (!ray.point) continue;
    const Vec at = rect.at((*ray.point)[0] / size.width, (*ray.point)[1] / size.height);
    const Paint paint = paint_of(theme, ray);
    const std::string letter = count > 1 && count <= kFewRays ? letter_of(i) : "";
    if (figure.scene.dimensions > 2 && count > kFewRays) {
      canvas.circle(at, 1.4, {1, 1, 1});
    } else if (figure.scene.dimensions > 2) {
      mark_picture(canvas, at, letter);
    } else if (count > kFewRays) {
      canvas.line({at[0], rect.y - 3}, {at[0], rect.y - 12},
                  {paint, std::min(1.5, 1.2 * rect.width * stride / count)});
    } else {
      mark_strip(canvas, theme, rect, at[0], paint, letter);
    }
  }
}

void draw_strip_scale(Canvas& canvas, const Figure& figure, const Rect& rect) {
  constexpr double kLeastGap = 52;
  const Theme& theme = figure.request.theme;
  const Scene& scene = figure.scene;
  const Size size = figure.request.picture;
  const int count = static_cast<int>(rect.width / kLeastGap);
  const bool parallel = scene.camera.projection == Projection::parallel;
  if (parallel) {
    for (const int x : round_ticks(0, size.width, count * 2 / 3)) {
      draw_tick_below(canvas, theme, rect.at(1.0 * x / size.width, 1), std::to_string(x));
    }
  } else {
    const double half =
        scene.camera.projection == Projection::equirect ? 180 : scene.camera.fov / 2;
    std::optional<double> last;
    const std::vector<int> angles = round_ticks(-half, half, count);
    for (const int angle : angles) {
      const std::optional<Vec> point = aim_at_angle(scene, size, angle).point;
      if (!point) continue;
      const Vec at = rect.at((*point)[0] / size.width, 1);
      if (last && std::abs(at[0] - *last) < 0.75 * kLeastGap) continue;
      draw_tick_below(canvas, theme, at, degrees_text(angle));
      last = at[0];
    }
  }
  canvas.text(rect.at(0.5, 1) + Vec{0, 38},
              parallel ? "pixel" : "angle, counter-clockwise from the direction of view",
              {kTickFont, theme.muted, Align::center});
}

std::vector<int> round_ticks(double low, double high, int count) {
  const auto step_for = [](double least) {
    for (int power = 1;; power *= 10) {
      for (const int digit : {1, 2, 5}) {
        if (digit * power >= least) return digit * power;
      }
    }
  };
  const int step = step_for((high - low) / std::max(1, count));
  std::vector<int> ticks;
  for (int tick = step * static_cast<int>(std::ceil(low / step)); tick <= high; tick += step) {
    ticks.push_back(tick);
  }
  return ticks;
}

void draw_tick_below(Canvas& canvas, const Theme& theme, const Vec& at, const std::string& label) {
  canvas.line(at, at + Vec{0, kTick}, {theme.muted});
  canvas.text(at + Vec{0, kTick + 11}, label, {kTickFont, theme.muted, Align::center});
}

void draw_tick_left(Canvas& canvas, const Theme& theme, const Vec& at, const std::string& label) {
  canvas.line(at, at - Vec{kTick, 0}, {theme.muted});
  canvas.text(at - Vec{kTick + 4, 0}, label, {kTickFont, theme.muted, Align::right});
}

std::string degrees_text(double angle) {
  const double rounded = std::round(angle * 100) / 100;
  return fmt::format("{}{:g}°", rounded < 0 ? "−" : "", std::abs(rounded));
}

}  // namespace infinisphere
