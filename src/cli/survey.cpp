#include "cli/survey.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "render/renderer.h"

namespace infinisphere::cli {
namespace {

constexpr int kMomentsTimed = 3;
constexpr int kMomentsSeen = 24;
constexpr int kMostSamplesTimed = 16;
constexpr double kFirstPixels = 1024;
constexpr double kSecondsToTime = 0.03;  // enough to rise above the clock's and the threads' noise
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

// Renders the film's shape with four times the pixels of `last`, up to its full size.
Trial next_trial(Renderer& renderer, const Film& film, const Scene& scene, Samples samples,
                 const Trial& last) {
  const double share =
      std::min(1.0, std::max(kFirstPixels, 4 * last.pixels) / pixels_traced(film, film.size));
  const auto side = [](int full, double scale) {
    return static_cast<int>(std::ceil(full * scale));
  };
  const Size size = film.dimensions() == 2 ? Size{side(film.size.width, share), 1}
                                           : Size{side(film.size.width, std::sqrt(share)),
                                                  side(film.size.height, std::sqrt(share))};
  Picture picture(size, Layout::rgb8);
  const auto start = std::chrono::steady_clock::now();
  renderer.render(scene, samples, picture);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {pixels_traced(film, size), taken.count(),
          std::ranges::max(picture.bytes()) <= kBrightestBlack};
}

// A line through the last two trials leaves out the cost of preparing the scene, which does not
// grow with the picture.
double frame_seconds(Renderer& renderer, const Film& film, const Scene& scene) {
  const Samples samples =
      film.samples ? Samples(std::min(*film.samples, kMostSamplesTimed)) : Samples();
  const double pixels = pixels_traced(film, film.size);
  Trial before;
  Trial last = next_trial(renderer, film, scene, samples, before);
  while (last.pixels < pixels &&
         (before.pixels == 0 || last.seconds - before.seconds < kSecondsToTime)) {
    before = last;
    last = next_trial(renderer, film, scene, samples, before);
  }
  const double slope = std::max(0.0, last.seconds - before.seconds) / (last.pixels - before.pixels);
  const double scale = film.samples && samples ? 1.0 * *film.samples / *samples : 1;
  return last.seconds + slope * (pixels * scale - last.pixels);
}

// Small lights can fall between a small picture's pixels, so a black one is tried larger.
bool looks_black(Renderer& renderer, const Film& film, const Scene& scene) {
  Trial trial;
  do {
    trial = next_trial(renderer, film, scene, 1, trial);
  } while (trial.black && trial.pixels < pixels_traced(film, film.size) &&
           (trial.seconds < kSecondsToSearch || trial.pixels < 16 * kFirstPixels));
  return trial.black;
}

}  // namespace

Survey survey_film(const Film& film, int threads, const Cancel& cancel) {
  Renderer renderer(threads, &cancel);
  const int frames = film.frame_count();
  Survey survey;

  const int moments = std::min(kMomentsSeen, frames);
  int black_moments = 0;
  bool was_black = false;
  for (int i = 0; i < moments; ++i) {
    const double time = film.frame_time(i * (frames - 1) / std::max(1, moments - 1));
    const bool black = looks_black(renderer, film, film.at(time));
    if (black && !was_black) survey.black.emplace_back(time, time);
    if (black) survey.black.back().second = time;
    black_moments += black;
    was_black = black;
  }
  survey.all_black = black_moments == moments;

  for (int i = 0; i < kMomentsTimed; ++i) {
    const Scene scene = film.at(film.duration * (i + 0.5) / kMomentsTimed);
    survey.seconds += frame_seconds(renderer, film, scene) * frames / kMomentsTimed;
  }
  return survey;
}

}  // namespace infinisphere::cli
