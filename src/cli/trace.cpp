#include <fmt/format.h>

#include "cli/command.h"
#include "cli/ray_options.h"
#include "cli/settings.h"
#include "cli/values.h"
#include "plot/listing.h"
#include "render/paths.h"

namespace infinisphere::cli {
namespace {

// Enough for a wall that keeps 99.9% to fade a ray out, and a few megabytes of text.
constexpr int kDefaultHits = 10'000;

constexpr Option kOptions[] = {Option::angle, Option::pixel, Option::fan,   Option::bounces,
                               Option::size,  Option::time,  Option::format};

void run(const Arguments& arguments, const Cancel& cancel) {
  const ListingFormat format =
      arguments.get(Option::format, one_of<ListingFormat>(kListingFormatNames))
          .value_or(ListingFormat::text);
  const double time = time_of(arguments);
  const Film film = load_preset(arguments).film;
  RayOptions options = ray_options_of(arguments, film, false);
  if (options.empty()) options.fan = 1;
  const Scene scene = film.at(time);
  const std::vector<Aim> aims = aims_of(options, scene, film.size);

  const PathWalker walker(scene);
  Listing listing(format, scene.dimensions, [&cancel](std::string_view text) {
    stop_if(cancel);
    fmt::print("{}", text);
  });
  for (const Aim& aim : aims)
    listing.add(walker.walk(aim.ray, options.bounces.value_or(kDefaultHits)));
  listing.finish();
}

}  // namespace

const Command kTrace{
    {"trace", "PRESET", "Print a ray's bounces as numbers", kOptions,
     R"(With no ray chosen, it follows the direction of view. --bounces defaults to 10000.

Examples:
  infinisphere trace circle --angle 20
  infinisphere trace circle --fan 100 --bounces 5 --format csv
  infinisphere trace aurora --pixel 640,360 --time 3 --format json
)"},
    run};

}  // namespace infinisphere::cli
