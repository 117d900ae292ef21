#include "output/still.h"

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
  const auto [source, film] = load_preset(arguments);
  Output output = choose_output(arguments.text(Option::output), source.name + ".png");
  if (source.file) output.inputs.push_back(*source.file);
  Encoding encoding{&require_codec(output.path, false), film.size};
  if (arguments.has(Option::draft)) encoding.quality = Quality::draft;
  check_encoding(encoding, output.path);
  prepare_output(output);

  Picture picture(film.size, encoding.layout());
  {
    Renderer renderer(threads, &cancel);  // its buffers make way for the file's
    render_film(renderer, film, time, picture);
  }
  const std::string bytes = encode_still(encoding, picture);
  if (cancel) throw Interrupted("interrupted");
  announce(write_file(output, bytes));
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
