#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plot/canvas.h"
#include "plot/rays.h"
#include "plot/section.h"
#include "plot/theme.h"
#include "render/renderer.h"

namespace infinisphere {

enum class PlotKind : uint8_t { paths, phase, bounces };
inline constexpr std::string_view kPlotKindNames[] = {"paths", "phase", "bounces"};

inline constexpr int kDefaultPlotHits = 200;
inline constexpr size_t kMostPlotHits = 2'000'000;  // of all rays together; 0.4 GB

// Up to this many rays are lettered and described one by one.
inline constexpr size_t kFewRays = 6;

// What to plot, and how.
struct PlotRequest {
  PlotKind kind = PlotKind::paths;
  Theme theme = kThemes[0];
  Size page{1920, 1080};     // of the plot
  Size picture{1920, 1080};  // of the picture whose pixels the rays go through
  std::string title{};
  std::string subtitle{};
  int max_hits = kDefaultPlotHits;
  // Given so that they stay put from frame to frame; otherwise they fit the figure.
  std::optional<Bounds> bounds{};
  std::optional<int> most_bounces{};  // the top of the scale of `PlotKind::bounces`
  const Cancel* cancel = nullptr;
};

struct TracedRay {
  Path path;
  std::optional<Vec> point;  // of the picture
  Rgb color;                 // of the object that it ends on, or else of what it gathered
};

// All that a plot shows, worked out and ready to draw.
struct Figure {
  PlotRequest request;
  Scene scene;
  std::vector<TracedRay> rays{};
  Bitmap picture{};           // one row in 2D; only its size for `PlotKind::bounces`
  std::vector<int> counts{};  // of bounces in each pixel, for that kind
};

// Throws `InputError` if the paths have more than `kMostPlotHits` hits.
std::vector<TracedRay> trace_rays(const Scene& scene, const std::vector<Aim>& aims, int max_hits,
                                  const Cancel* cancel = nullptr);

Figure make_figure(Renderer& renderer, const PlotRequest& request, const Scene& scene,
                   const std::vector<Aim>& aims);

void draw_figure(Canvas& canvas, const Figure& figure);

inline Paint paint_of(const Theme& theme, const TracedRay& ray) {
  return line_paint(theme, ray.color);
}

}  // namespace infinisphere
