#include <fmt/format.h>

#include <algorithm>

#include "plot/kinds.h"

namespace infinisphere {
namespace {

constexpr double kBarWidth = 20;

// Low counts are the common ones, so they get more of the colours.
Paint shade(double share) { return ramp(std::pow(share, 0.6)); }

// Counts are whole, so each has a band of its own on the scale.
struct Scale {
  int top;
  Paint never;
  Paint paint(int count) const {
    return count < 0 ? never : shade(1.0 * std::min(count, top) / top);
  }
  double share(int count) const { return (std::min(count, top) + 0.5) / (top + 1); }
};

void draw_colour_bar(Canvas& canvas, const Figure& figure, const Scale& scale, const Rect& beside) {
  constexpr int kMostBands = 256;
  const Theme& theme = figure.request.theme;
  const Rect bar{beside.right() + 22, beside.y, kBarWidth, std::max(160.0, beside.height) - 44};
  const int bands = std::min(scale.top + 1, kMostBands);
  Bitmap bitmap{{1, bands}, {}};
  for (int band = bands - 1; band >= 0; --band)
    bitmap.pixels.push_back(premultiplied(shade(1.0 * band / (bands - 1))));
  canvas.image(bitmap, bar);

  const Font font{13, theme.muted};
  const bool more = std::ranges::max(figure.counts) > scale.top;
  const auto label = [&](int count, const std::string& words) {
    const Vec at = bar.at(1, 1 - scale.share(count));
    canvas.line(at, at + Vec{5, 0}, {theme.muted});
    canvas.text(at + Vec{9, 0}, words, font);
  };
  for (const int count : round_ticks(0, scale.top, static_cast<int>(bar.height / 36))) {
    if ((scale.top - count) * bar.height > 18.0 * (scale.top + 1))
      label(count, std::to_string(count));
  }
  label(scale.top, fmt::format("{}{}", scale.top, more ? "+" : ""));
  canvas.text({bar.x, bar.y - 16}, "bounces", {14, theme.ink});
  const Rect swatch{bar.x, bar.bottom() + 24, kBarWidth, kBarWidth};
  canvas.rectangle(swatch, scale.never, {theme.muted, 0.7});
  canvas.text(swatch.at(1, 0.5) + Vec{9, 0}, "never", font);
}

// In 2D there is room for a bar over each pixel.
void draw_bars(Canvas& canvas, const Figure& figure, const Scale& scale, const Rect& area) {
  const Theme& theme = figure.request.theme;
  canvas.rectangle(area, theme.panel);
  for (const int count : round_ticks(0, scale.top, static_cast<int>(area.height / 44))) {
    const Vec foot = area.at(0, 1 - scale.share(count));
    canvas.line(foot, {area.right(), foot[1]}, {theme.grid, 0.7});
    draw_tick_left(canvas, theme, foot, std::to_string(count));
  }
  const std::vector<int>& counts = figure.counts;
  for (size_t from = 0, to = 0; from < counts.size(); from = to) {
    while (to < counts.size() && counts[to] == counts[from]) ++to;
    if (counts[from] < 0) continue;
    const Vec corner = area.at(1.0 * from / counts.size(), 1 - scale.share(counts[from]));
    canvas.rectangle(
        {corner[0], corner[1], area.width * (to - from) / counts.size(), area.bottom() - corner[1]},
        scale.paint(counts[from]));
  }
  canvas.rectangle(area, kClear, {theme.muted});
  canvas.text(area.at(0, 0.5) - Vec{52, 0}, "bounces", {15, theme.ink, Align::center}, true);
}

}  // namespace

int bounce_scale(const Figure& figure) {
  constexpr double kShareWithin = 0.98;
  std::vector<int> counts = figure.counts;
  std::erase_if(counts, [](int count) { return count <= 0; });
  if (counts.empty()) return 1;
  const auto top = counts.begin() + static_cast<long>(kShareWithin * counts.size());
  std::ranges::nth_element(counts, top);
  return *top;
}

void draw_bounces(Canvas& canvas, const Figure& figure, const PageLayout& layout) {
  constexpr double kStrip = 64;
  constexpr double kMarks = 36;
  const PlotRequest& request = figure.request;
  const Scale scale{request.most_bounces ? *request.most_bounces : bounce_scale(figure),
                    {0.04, 0.04, 0.06}};
  std::vector<uint32_t> palette;
  for (int count = -1; count <= scale.top; ++count)
    palette.push_back(premultiplied(scale.paint(count)));
  Bitmap bitmap{figure.picture.size, {}};
  for (const int count : figure.counts)
    bitmap.pixels.push_back(palette[1 + std::min(count, scale.top)]);

  const bool flat = figure.scene.dimensions == 2;
  const Rect chart = flat ? layout.chart : layout.chart.fitted(request.picture);
  const Rect picture = flat ? chart.below(chart.height - kStrip) : chart;
  canvas.rectangle(picture, kClear, {request.theme.grid, 3});
  canvas.image(bitmap, picture);
  if (flat) {
    draw_bars(canvas, figure, scale,
              {chart.x, chart.y, chart.width, chart.height - kStrip - kMarks});
    draw_strip_scale(canvas, figure, picture);
  }
  mark_pixels(canvas, figure, picture);
  draw_colour_bar(canvas, figure, scale, chart);
  const Font font{14, request.theme.ink};
  canvas.text(
      {chart.x, chart.y - 16},
      canvas.wrapped("Bounces before each pixel’s ray meets a light or a matte surface, or leaves",
                     font, chart.width, 1)[0],
      font);
}

}  // namespace infinisphere
