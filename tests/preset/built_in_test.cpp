#include <algorithm>

#include "film/collisions.h"
#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

TEST_CASE("a preset is a file, or else a built-in one") {
  CHECK(built_in_presets().front().name == "aurora");
  const PresetSource file = find_preset(SOURCE_DIR "/presets/aurora.toml");
  CHECK(file.name == "aurora");
  CHECK(file.file.has_value());
  CHECK(file.text == find_preset("Aurora").text);
  CHECK_FALSE(find_preset("aurora").file.has_value());
  CHECK_THROWS_WITH(find_preset("auroa"), ContainsSubstring("did you mean 'aurora'?"));
  CHECK_THROWS_WITH(built_in_preset("cirle"), ContainsSubstring("did you mean 'circle'?"));
  CHECK_THROWS_WITH(find_preset(SOURCE_DIR), ContainsSubstring("is a folder"));
  CHECK_THROWS_AS(find_preset(std::string(100'000, 'a')), InputError);
  CHECK_THROWS_WITH(load_film(find_preset("/dev/zero")), ContainsSubstring("16 MiB"));
}

TEST_CASE("every built-in preset is described, keeps its camera clear, and survives rewriting") {
  for (const PresetSource& source : built_in_presets()) {
    CAPTURE(source.name);
    const Film film = load_film(source);
    CHECK_FALSE(film.description.empty());
    CHECK(description_of(source) == film.description);
    CHECK(find_collisions(film).empty());
    const Film rewritten = film_of(preset_text(source, {}));
    CHECK(rewritten.fingerprint == film.fingerprint);
    CHECK(numbers_of(rewritten.at(1.5)) == numbers_of(film.at(1.5)));
  }
}

TEST_CASE("in every looping preset, the step over the seam is like the steps beside it") {
  for (const PresetSource& source : built_in_presets()) {
    CAPTURE(source.name);
    const Film film = load_film(source);
    if (!film.loop) continue;
    const int frames = film.frame_count();
    const auto frame = [&](int i) { return numbers_of(film.at(film.frame_time(i))); };
    const std::array shown{frame(frames - 2), frame(frames - 1), frame(0), frame(1)};
    CHECK(shown[1] != shown[2]);
    double worst = 0;
    for (size_t k = 0; k < shown[0].size(); ++k) {
      const double before = shown[1][k] - shown[0][k];
      const double seam = shown[2][k] - shown[1][k];
      const double after = shown[3][k] - shown[2][k];
      const double allowed = 0.2 * std::max(std::abs(before), std::abs(after)) + 1e-4;
      worst = std::max(worst, std::abs(seam - (before + after) / 2) / allowed);
    }
    CHECK(worst < 1);
  }
}

}  // namespace
}  // namespace infinisphere
