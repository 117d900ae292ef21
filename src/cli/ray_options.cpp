#include "cli/ray_options.h"

#include <fmt/format.h>

#include "cli/values.h"

namespace infinisphere::cli {
namespace {

constexpr int kMostRays = 100'000;
constexpr int kMostBounces = 1 << 20;

}  // namespace

RayOptions ray_options_of(const Arguments& arguments, const Film& film, bool moving) {
  const int dimensions = film.dimensions();
  const Size size = film.size;
  RayOptions options;
  options.angles = arguments.all(Option::angle, [&](std::string_view text) {
    const auto sweep = parse_sweep(text);
    if (dimensions != 2) {
      throw InputError(
          fmt::format("an angle chooses a ray only in 2D, and this preset is {}D; use --pixel X,Y",
                      dimensions));
    }
    if (sweep.first != sweep.second && !moving) {
      throw InputError("a sweep needs a moving plot, such as 'plot -o sweep.mp4'");
    }
    return sweep;
  });
  options.points = arguments.all(Option::pixel, [&](std::string_view text) {
    const auto [x, y] = parse_pixel(text);
    if (!y && dimensions > 2) throw InputError("expected X,Y, such as 640,360");
    if (x >= size.width || y.value_or(0) >= size.height) {
      throw InputError(fmt::format("outside the picture, which is {}x{}: its last pixel is {},{}",
                                   size.width, size.height, size.width - 1, size.height - 1));
    }
    return Vec{x + 0.5, y.value_or(0) + 0.5};
  });
  options.fan = arguments.get(Option::fan, integer_from(1, kMostRays)).value_or(0);
  options.bounces = arguments.get(Option::bounces, integer_from(0, kMostBounces));
  return options;
}

std::vector<Aim> aims_of(const RayOptions& options, const Scene& scene, Size size, double sweep) {
  std::vector<Aim> aims = aim_fan(scene, size, options.fan);
  std::vector<Aim> chosen;
  for (const auto& [first, last] : options.angles) {
    chosen.push_back(aim_at_angle(scene, size, std::lerp(first, last, sweep)));
  }
  for (const Vec& point : options.points) {
    const std::optional<Aim> aim = aim_through(scene, size, point);
    if (!aim) {
      Arguments::refuse(Option::pixel, fmt::format("{},{}", point[0] - 0.5, point[1] - 0.5),
                        "outside the fisheye's circle, where there is no ray");
    }
    chosen.push_back(*aim);
  }
  aims.insert(aims.begin(), chosen.begin(), chosen.end());
  return aims;
}

}  // namespace infinisphere::cli
