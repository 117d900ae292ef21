#include "plot/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "plot/checker.h"
#include "plot/kinds.h"
#include "plot/layout.h"
#include "render/paths.h"

namespace infinisphere {
namespace {

constexpr int kStripSamples = 16;
constexpr int kPictureSamples = 4;

// As many pixels as the plot has room for, but never more than the picture has.
Size size_to_render(const PlotRequest& request, int dimensions, const Rect& area) {
  const double density = pixels_per_unit(request.page);
  const Rect rect = dimensions == 2 ? area : area.fitted(request.picture);
  const auto side = [density](double units, int most) {
    return std::clamp(static_cast<int>(std::lround(units * density)), 1, most);
  };
  return {side(rect.width, request.picture.width),
          dimensions == 2 ? 1 : side(rect.height, request.picture.height)};
}

// A path's own colour has the wall's tint and the hue shift in it, and would not match its light.
void colour_by_ending(std::vector<TracedRay>& rays, const Scene& scene) {
  const auto key = [](const Label& label) {
    return std::tuple(label.table, label.index, label.member);
  };
  std::multimap<decltype(key({})), TracedRay*> endings;
  for (TracedRay& ray : rays) {
    ray.color = ray.path.color;
    if (ray.path.end != End::absorbed) continue;
    if (const auto& object = ray.path.hits.back().object) endings.emplace(key(*object), &ray);
  }
  const auto colour = [&](const auto& objects, auto color_of) {
    for (const auto& object : objects) {
      for (auto [at, end] = endings.equal_range(key(object.label)); at != end; ++at)
        at->second->color = color_of(object, at->second->path.hits.back().point);
    }
  };
  const auto plain = [](const auto& object, const Vec&) { return object.material.color; };
  colour(scene.spheres, plain);
  colour(scene.tubes, plain);
  colour(scene.boxes,
         [&](const Box& box, const Vec& p) { return color_at(box, scene.dimensions, p); });
  colour(scene.planes, [](const Plane& plane, const Vec& p) { return color_at(plane, p); });
}

}  // namespace

std::vector<TracedRay> trace_rays(const Scene& scene, const std::vector<Aim>& aims, int max_hits,
                                  const Cancel* cancel) {
  const PathWalker walker(scene);
  std::vector<TracedRay> rays;
  size_t hits = 0;
  for (const Aim& aim : aims) {
    if (cancel) stop_if(*cancel);
    rays.push_back({walker.walk(aim.ray, max_hits), aim.point, {}});
    hits += rays.back().path.hits.size();
    if (hits > kMostPlotHits) {
      throw InputError(fmt::format(
          "these rays make more than {} hits, the most that a plot draws; lower --fan or --bounces",
          kMostPlotHits));
    }
  }
  colour_by_ending(rays, scene);
  return rays;
}

Figure make_figure(Renderer& renderer, const PlotRequest& request, const Scene& scene,
                   const std::vector<Aim>& aims) {
  if (request.kind == PlotKind::phase && !scene.shell) {
    throw InputError("a phase plot shows hits on the wall, and this preset has no [shell]");
  }
  Figure figure{request, scene, trace_rays(scene, aims, request.max_hits, request.cancel)};
  if (request.kind == PlotKind::phase) return figure;

  const PageLayout layout = layout_of(request, scene.dimensions);
  if (request.kind == PlotKind::bounces) {
    figure.picture.size = size_to_render(request, scene.dimensions, layout.chart);
    figure.counts = renderer.count_bounces(scene, figure.picture.size);
  } else {
    Picture picture(size_to_render(request, scene.dimensions, layout.picture), Layout::rgb8);
    renderer.render(scene, scene.dimensions == 2 ? kStripSamples : kPictureSamples, picture);
    figure.picture = bitmap_of(picture);
  }
  return figure;
}

void draw_figure(Canvas& canvas, const Figure& figure) {
  const PlotRequest& request = figure.request;
  const PageLayout layout = layout_of(request, figure.scene.dimensions);
  canvas.rectangle(canvas.page(), request.theme.paper);
  const auto heading = [&](double down, const std::string& words, const Font& font) {
    for (const std::string& line : canvas.wrapped(words, font, layout.header.width, 1)) {
      canvas.text(layout.header.at(0, down), line, font);
    }
  };
  heading(0.25, request.title, {22, request.theme.ink, Align::left, true});
  heading(0.8, request.subtitle, {15, request.theme.muted});

  if (request.kind == PlotKind::paths) draw_paths(canvas, figure, layout);
  if (request.kind == PlotKind::phase) draw_phase(canvas, figure, layout);
  if (request.kind == PlotKind::bounces) draw_bounces(canvas, figure, layout);
  canvas.check();
}

}  // namespace infinisphere
