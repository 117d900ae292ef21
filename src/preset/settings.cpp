#include <climits>
#include <numeric>

#include "preset/motions.h"
#include "preset/tables.h"

namespace infinisphere {
namespace {

constexpr Range kRates{0.001, 1e6};
constexpr Size kEquirectSize{2160, 1080};

double read_duration(const Field& field) { return field.number(10, {1e-6, 1e9}); }

// The simplest ratio that is as good as the number.
Fps fps_near(double rate) {
  if (rate == 23.976) return {24000, 1001};
  if (rate == 29.97) return {30000, 1001};
  if (rate == 59.94) return {60000, 1001};
  for (int denominator = 1;; ++denominator) {
    const double numerator = std::round(rate * denominator);
    if (std::abs(numerator / denominator - rate) <= 1e-8 * rate) {
      return {static_cast<int>(numerator), denominator};
    }
  }
}

Fps read_fps(const Field& field) {
  const auto text = field.word();
  if (!text) return fps_near(field.number(30, kRates));
  const size_t slash = text->find('/');
  const int numerator = as_number<int>(text->substr(0, slash)).value_or(0);
  const int denominator = as_number<int>(text->substr(slash + 1)).value_or(0);
  if (slash == std::string::npos || numerator <= 0 || denominator <= 0) {
    field.expected("a number, or a ratio such as \"30000/1001\"");
  }
  const int common = std::gcd(numerator, denominator);
  const Fps fps{numerator / common, denominator / common};
  if (!kRates.holds(fps.value())) field.expected(kRates.describe(fps.value()));
  return fps;
}

Size read_size(const Field& field, Size fallback) {
  if (!field) return fallback;
  constexpr std::string_view kWhat = "[width, height]";
  const std::vector<Field> sides = field.items(kWhat);
  if (sides.size() != 2) field.expected(kWhat);
  const auto side = [](const Field& item) {
    return static_cast<int>(item.integer(0, 1, kMostPixels, " (the limit on pixels a side)"));
  };
  return {side(sides[0]), side(sides[1])};
}

Samples read_samples(const Field& field) {
  if (!field || field.word() == "auto") return {};
  return static_cast<int>(field.integer(0, 1, kMostSamples, " (the limit on samples) or \"auto\""));
}

}  // namespace

void read_video(const Field& field, Film& film) {
  Section table(field);
  const Field duration = table["duration"];
  const Field fps = table["fps"];
  film.duration = read_duration(duration);
  film.fps = read_fps(fps);
  film.loop = table["loop"].boolean(false);
  table.finish();
  if (film.frame_count() > kMostFrames) {
    (duration && !(fps && fps.overridden()) ? duration : fps)
        .fail(fmt::format(
            "is too great: {:g} s at {:g} frames a second is past the limit of {} frames",
            film.duration, film.fps.value(), kMostFrames));
  }

  Context& context = field.context;
  const auto& before = context.document.before_retiming;
  context.loop = film.loop;
  context.duration = film.duration;
  context.written_duration =
      before ? read_duration({context, before->get("duration"), duration.path}) : film.duration;
}

void read_render(const Field& field, Film& film, MovingScene& moving) {
  Section table(field);
  const bool equirect = moving.camera.projection == Projection::equirect;
  film.size = read_size(table["size"], equirect ? kEquirectSize : film.size);
  film.samples = read_samples(table["samples"]);
  if (const Field bounces = table["max_bounces"]) {
    moving.max_bounces = static_cast<int>(bounces.integer(0, 0, INT_MAX));
  }
  film.shutter = table["shutter"].number(0, kShare);
  table.finish();
}

MovingLook read_look(const Field& field) {
  Section table(field);
  MovingLook look{.exposure = read_number(table["exposure"], 0, {-40, 40}),
                  .tonemap = table["tonemap"].choice(Tonemap::clip, {"clip", "filmic"}),
                  .bloom = read_number(table["bloom"], 0, kShare),
                  .bloom_radius = read_number(table["bloom_radius"], 0.02, {kTiny, 1}),
                  .hue_shift = read_number(table["hue_shift"], 0)};
  table.finish();
  return look;
}

std::optional<MovingShell> read_shell(const Field& field) {
  Section table(field);
  MovingShell shell{read_number(table["radius"], 1, kPositive),
                    read_color(table["reflectance"], 0.95, kShare)};
  table.finish();
  if (!field) return {};
  return shell;
}

MovingSun read_sun(const Field& field) {
  Section table(field);
  Vec ones;
  std::fill_n(ones.e.begin(), field.context.dimensions, 1);
  MovingSun sun{read_direction(table["direction"], ones),
                read_number(table["ambient"], 0.2, kShare)};
  table.finish();
  return sun;
}

}  // namespace infinisphere
