#include <cmath>
#include <cstdlib>

#include "support/films.h"

// The input is a preset, and then overrides, each on a line that starts with its flag:
//   --set shell.radius=2
// It must be refused with an `InputError`, or give a sound film that survives being rewritten.
namespace infinisphere {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void try_input(std::string_view input) {
  std::vector<Override> overrides;
  for (size_t at = input.rfind("\n--"); at != std::string_view::npos; at = input.rfind("\n--")) {
    const std::string_view line = input.substr(at + 1);
    const size_t space = line.find(' ');
    overrides.push_back({std::string(line.substr(0, space)), std::string(line.substr(space + 1))});
    input = input.substr(0, at);
  }
  const PresetSource source = source_of(std::string(input));
  Film film;
  try {
    film = load_film(source, overrides);
  } catch (const InputError&) {
    return;
  }
  for (const double share : {0., 0.37, 1.}) {
    const Scene scene = film.at(share * film.duration);
    for (const double number : numbers_of(scene)) require(std::isfinite(number));
    require(std::abs(length(scene.camera.right) - 1) < 1e-6);
  }
  require(film_of(preset_text(source, overrides)).frame_count() == film.frame_count());
}

}  // namespace
}  // namespace infinisphere

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  infinisphere::try_input({data, size});
  return 0;
}
