#include "cli/command.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "job/frame.h"

namespace infinisphere::cli {
namespace {

constexpr Option kOptions[] = {Option::output, Option::size,  Option::samples,
                               Option::time,   Option::draft, Option::threads};

void run(const Arguments& arguments, const Cancel& cancel) {
  const double time = time_of(arguments);
  const int threads = threads_of(arguments);
  const Preset preset = load_preset(arguments);
  const Output output = output_of(arguments, preset, ".png");
  const Quality quality = arguments.has(Option::draft) ? Quality::draft : Quality::high;
  announce(write_still(preset.film, time, output, quality, threads, cancel));
}

}  // namespace

const Command kStill{
    {"still", "PRESET", "Render one picture", kOptions,
     R"(Formats: .png (default), .jpg, .bmp, .tga, and, linear and unclipped, .hdr and .exr.

Examples:
  infinisphere still aurora
  infinisphere still aurora --time 3 --size 4k -o poster.png
  infinisphere still aurora --set shell.reflectance=0.8 --draft
)"},
    run};

}  // namespace infinisphere::cli
