#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>

#include "job/frame.h"
#include "property/random_preset.h"
#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

// INFINISPHERE_PRESETS=100000 makes a longer search of it.
unsigned preset_count() {
  const char* count = std::getenv("INFINISPHERE_PRESETS");
  return count ? std::stoul(count) : 1000;
}

// A render that never ends raises SIGABRT, and Catch2 then prints the preset in hand.
struct HangAlarm {
  static constexpr unsigned kSeconds = 600;  // far beyond any need, even under an emulator
  HangAlarm() {
    std::signal(SIGALRM, [](int) { std::abort(); });
    alarm(kSeconds);
  }
  ~HangAlarm() { alarm(0); }
};

}  // namespace

TEST_CASE("any valid preset renders to finite light that is not negative") {
  Renderer renderer(1);
  const unsigned count = preset_count();
  unsigned lit = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    const std::string text = testing::random_preset(seed);
    INFO("seed " << seed << ":\n" << text);
    const HangAlarm hang_alarm;
    const Film film = film_of(text);
    Picture picture(film.size, Layout::linear);
    render_film(renderer, film, seed % 10, picture);

    const std::span values(picture.row<float>(0), picture.bytes().size() / sizeof(float));
    const auto bad =
        std::ranges::find_if(values, [](float v) { return !std::isfinite(v) || v < 0; });
    if (bad != values.end()) FAIL_CHECK("value " << bad - values.begin() << " is " << *bad);
    lit += std::ranges::any_of(values, [](float v) { return v > 0; });
  }
  // Black pictures would prove nothing.
  CHECK(lit > count / 2);
}

}  // namespace infinisphere
