#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/ray_options.h"
#include "cli/settings.h"
#include "cli/values.h"
#include "job/frame.h"
#include "output/numbered.h"
#include "output/still.h"
#include "plot/diagram.h"
#include "plot/export.h"
#include "plot/kinds.h"

namespace infinisphere::cli {
namespace {

constexpr int kPhaseFan = 240;
constexpr int kMomentsFramed = 9;

constexpr Option kOptions[] = {Option::output, Option::kind,    Option::angle,    Option::pixel,
                               Option::fan,    Option::bounces, Option::theme,    Option::size,
                               Option::time,   Option::fps,     Option::duration, Option::threads};

// A plot of a film, at any moment of it.
struct Plotter {
  Film film;
  PlotRequest request;
  RayOptions rays;
  Renderer& renderer;

  Figure at(double time, double sweep, bool show_time) const {
    PlotRequest now = request;
    if (show_time) now.title += fmt::format(" at {:.2f} s", time);
    Scene scene = film.at(time);
    if (request.kind == PlotKind::bounces && rays.bounces) {
      scene.max_bounces = std::min(*rays.bounces, scene.max_bounces.value_or(*rays.bounces));
    }
    return make_figure(renderer, now, scene, aims_of(rays, scene, film.size, sweep));
  }

  Figure frame(int number) const {
    return at(film.frame_time(number), 1.0 * number / std::max(1, film.frame_count() - 1), true);
  }
};

PlotRequest request_of(const Arguments& arguments, const Preset& preset) {
  PlotRequest request{.picture = preset.film.size,
                      .title = preset.source.name,
                      .subtitle = preset.film.description};
  request.kind =
      arguments.get(Option::kind, one_of<PlotKind>(kPlotKindNames)).value_or(request.kind);
  request.theme = kThemes[arguments.get(Option::theme, one_of<size_t>(kThemeNames)).value_or(0)];
  // A preset's own size may be a strip or a dome's square, which suit no plot.
  if (arguments.has(Option::size)) request.page = preset.film.size;
  return request;
}

void choose_default_rays(Plotter& plotter, double time, bool moving) {
  RayOptions& rays = plotter.rays;
  const Scene scene = plotter.film.at(time);
  const Camera& camera = scene.camera;
  if (plotter.request.kind == PlotKind::phase) rays.fan = kPhaseFan;
  if (plotter.request.kind != PlotKind::paths) return;
  if (moving && scene.dimensions == 2 && camera.projection != Projection::parallel) {
    rays.angles = {{0.48 * camera.fov, -0.48 * camera.fov}};
  } else {
    rays.points = {telling_point(scene, plotter.film.size)};
  }
}

// One frame and one colour scale for the whole film, from a few small figures.
void hold_scales(Plotter& plotter) {
  Plotter small = plotter;
  small.request.page = {320, 180};
  Bounds bounds;
  int most_bounces = 1;
  for (int i = 0; i < kMomentsFramed; ++i) {
    const Figure figure = small.frame(i * (small.film.frame_count() - 1) / (kMomentsFramed - 1));
    bounds.add(bounds_of(figure));
    most_bounces = std::max(most_bounces, bounce_scale(figure));
  }
  plotter.request.bounds = bounds;
  plotter.request.most_bounces = most_bounces;
}

void write_film(const Arguments& arguments, Plotter& plotter, const Output& output,
                const Cancel& cancel) {
  const Film& film = plotter.film;
  Job job{.output = output,
          .encoding = {default_codec(output.path),
                       plotter.request.page,
                       {film.fps.numerator, film.fps.denominator}},
          .last = film.frame_count() - 1,
          .fingerprint = fmt::format("plot {}\n{}\n{}", fingerprint_of(film), plotter.request.title,
                                     film.description),
          .threads = threads_of(arguments)};
  for (const auto& [option, value] : arguments.given) {
    if (option == Option::output || option == Option::quiet || option == Option::threads) continue;
    job.fingerprint += fmt::format("\n{}={}", info(option).name, value);
  }
  check_encoding(job.encoding, output.path);
  hold_scales(plotter);
  const auto draw = [&plotter](int frame, Picture& picture) {
    plotter.renderer.convert(picture_of(plotter.frame(frame)), picture);
  };
  run_with_progress(arguments, job, draw, cancel);
}

void write_page(const Figure& figure, const Output& output, const Cancel& cancel) {
  const std::string extension = extension_of(output.path);
  const std::string bytes =
      extension == ".svg" ? svg_of(figure)
      : extension == ".pdf"
          ? pdf_of(figure)
          : encode_still({default_codec(output.path), figure.request.page}, picture_of(figure));
  stop_if(cancel);
  prepare_output(output);
  announce(write_file(output, bytes));
}

// Throws if the name is neither a page's nor a film's.
bool names_film(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".svg" || extension == ".pdf") return false;
  const Codec* codec = default_codec(path);
  if (codec && (codec->kind != Codec::Kind::still || numbered_name(path, 0))) return true;
  if (extension == ".png") return false;
  Arguments::refuse(Option::output, path.string(),
                    "a plot is .svg, .png or .pdf; a moving plot is .mp4, .mov, .mkv, .webm, .gif "
                    "or numbered stills such as frames/%04d.png");
}

void run(const Arguments& arguments, const Cancel& cancel) {
  const double time = time_of(arguments);
  const Preset preset = load_preset(arguments);
  PlotRequest request = request_of(arguments, preset);
  const Output output = output_of(
      arguments, preset, fmt::format("-{}.png", kPlotKindNames[static_cast<size_t>(request.kind)]));
  const bool moving = arguments.has(Option::output) && names_film(output.path);
  if (moving && arguments.has(Option::time)) {
    throw InputError("--time chooses one moment, and a moving plot shows them all");
  }

  const RayOptions rays = ray_options_of(arguments, preset.film, moving);
  request.cancel = &cancel;
  request.max_hits = rays.bounces.value_or(kDefaultPlotHits);
  Renderer renderer(threads_of(arguments), &cancel);
  Plotter plotter{preset.film, request, rays, renderer};
  if (rays.empty()) choose_default_rays(plotter, time, moving);
  if (moving) return write_film(arguments, plotter, output, cancel);
  check_replaceable(output);
  write_page(plotter.at(time, 0, arguments.has(Option::time)), output, cancel);
}

}  // namespace

const Command kPlot{
    {"plot", "PRESET", "Draw bounce paths and other diagnostics", kOptions,
     R"(Plots are .svg, .png or .pdf; with a film's extension the plot moves. With no ray chosen, it finds
one worth showing. --bounces defaults to 200. --size sets both the plot's size (1920x1080 by
default) and that of the picture in which --pixel counts.

Examples:
  infinisphere plot circle
  infinisphere plot circle --angle 20 --theme light -o slide.pdf
  infinisphere plot circle --fan 1000 -o caustic.png
  infinisphere plot circle --angle -40..40 --duration 8 -o sweep.mp4
  infinisphere plot aurora --pixel 640,360
  infinisphere plot aurora --kind bounces
)"},
    run};

}  // namespace infinisphere::cli
