#include "cli/survey.h"

#include <algorithm>
#include <cmath>

#include "base/clock.h"
#include "render/renderer.h"

namespace infinisphere::cli {
namespace {

constexpr double kMomentsTimed[] = {3. / 6, 1. / 6, 5. / 6};  // as shares of the film
constexpr int kMomentsSeen = 24;
constexpr int kFewestMoments = 3;
constexpr double kSecondsToLook = 2;
constexpr double kSecondsToTime = 2;  // no further moment is begun after this
constexpr int kMostSamplesTimed = 16;
constexpr double kFirstPixels = 1024;
constexpr double kFirstPixelsTimed = 16;  // "auto" may spend 256 rays on each
constexpr double kSecondsToSearch = 0.05;
constexpr int kBrightestBlack = 2;  // in 8-bit codes

struct Trial {
  double pixels = 0;
  double seconds = 0;
  bool black = true;
};

// A 2D picture is one row however tall it is.
double pixels_traced(const Film& film, Size size) {
  return static_cast<double>(size.width) * (film.dimensions() == 2 ? 1 : size.height);
}

// Renders the film's shape in about that many pixels, up to its full size.
Trial trial_of(Renderer& renderer, const Film& film, const Scene& scene, Samples samples,
               double pixels) {
  const double share = std::min(1.0, pixels / pixels_traced(film, film.size));
  const auto side = [](int full, double scale) {
    return static_cast<int>(std::ceil(full * scale));
  };
  const Size size = film.dimensions() == 2 ? Size{side(film.size.width, share), 1}
                                           : Size{side(film.size.width, std::sqrt(share)),
                                                  side(film.size.height, std::sqrt(share))};
  Picture picture(size, Layout::rgb8);
  const auto start = Clock::now();
  renderer.render(scene, samples, picture);

  return {pixels_traced(film, size), seconds_since(start),
          std::ranges::max(picture.bytes()) <= kBrightestBlack};
}

// How long a trial must take to be trusted. The fewer its pixels, the more a stray delay is
// multiplied.
double seconds_to_trust(double pixels) { return std::clamp(2e4 / pixels, 0.1, 1.0); }

// A line through the last two trials leaves out the cost of preparing the scene, which does not
// grow with the picture.
double frame_seconds(Renderer& renderer, const Film& film, const Scene& scene) {
  const Samples samples =
      film.samples ? Samples(std::min(*film.samples, kMostSamplesTimed)) : Samples();
  const double pixels = pixels_traced(film, film.size);
  Trial before;
  Trial last = trial_of(renderer, film, scene, samples, kFirstPixelsTimed);
  while (last.pixels < pixels &&
         (before.pixels == 0 || last.seconds - before.seconds < seconds_to_trust(last.pixels))) {
    before = last;
    last = trial_of(renderer, film, scene, samples, 4 * before.pixels);
  }
  const double slope = std::max(0.0, last.seconds - before.seconds) / (last.pixels - before.pixels);
  const double scale = film.samples && samples ? 1.0 * *film.samples / *samples : 1;
  return last.seconds + slope * (pixels * scale - last.pixels);
}

double mean_frame_seconds(Renderer& renderer, const Film& film) {
  const auto start = Clock::now();
  double sum = 0;
  int count = 0;
  for (const double share : kMomentsTimed) {
    sum += frame_seconds(renderer, film, film.at(film.duration * share));
    ++count;
    if (seconds_since(start) > kSecondsToTime) break;
  }
  return sum / count;
}

// Small lights can fall between a small picture's pixels, so a black one is tried larger.
bool looks_black(Renderer& renderer, const Film& film, const Scene& scene) {
  Trial trial;
  do {
    trial = trial_of(renderer, film, scene, 1, std::max(kFirstPixels, 4 * trial.pixels));
  } while (trial.black && trial.pixels < pixels_traced(film, film.size) &&
           (trial.seconds < kSecondsToSearch || trial.pixels < 16 * kFirstPixels));
  return trial.black;
}

}  // namespace

Survey survey_film(const Film& film, int threads, const Cancel& cancel) {
  Renderer renderer(threads, &cancel);
  const int frames = film.frame_count();
  Survey survey;

  // A film that is slow to render is looked at in fewer places.
  const auto start = Clock::now();
  const bool starts_black = looks_black(renderer, film, film.at(0));
  const auto affordable =
      static_cast<int>(std::min<double>(kMomentsSeen, kSecondsToLook / seconds_since(start)));
  const int moments = std::min(std::max(kFewestMoments, affordable), frames);
  int black_moments = 0;
  bool was_black = false;
  for (int i = 0; i < moments; ++i) {
    const double time = film.frame_time(i * (frames - 1) / std::max(1, moments - 1));
    const bool black = i == 0 ? starts_black : looks_black(renderer, film, film.at(time));
    if (black && !was_black) survey.black.emplace_back(time, time);
    if (black) survey.black.back().second = time;
    black_moments += black;
    was_black = black;
  }
  survey.all_black = black_moments == moments;

  survey.seconds = mean_frame_seconds(renderer, film) * frames;
  return survey;
}

}  // namespace infinisphere::cli
