#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdio>

#include "base/text.h"
#include "cli/command.h"
#include "cli/settings.h"
#include "cli/survey.h"
#include "film/collisions.h"

namespace infinisphere::cli {
namespace {

constexpr size_t kCollisionsShown = 10;

std::string rough_time(double seconds) {
  if (seconds < 1) return "under a second";
  if (seconds < 120) return fmt::format("about {:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("about {:.0f} min", seconds / 60);
  return fmt::format("about {:.1f} h", seconds / 3600);
}

std::string seconds_text(double from, double to) {
  const auto text = [](double time) { return fmt::format("{:g} s", std::round(time * 100) / 100); };
  return text(from) == text(to) ? fmt::format("at {}", text(from))
                                : fmt::format("from {} to {}", text(from), text(to));
}

void print_summary(const Preset& preset) {
  const Film& film = preset.film;
  const Scene scene = film.at(0);
  std::vector<std::string> shapes;
  const auto add = [&shapes](size_t count, std::string_view noun) {
    if (count > 0) shapes.push_back(counted(count, noun));
  };
  add(scene.spheres.size(), "sphere");
  add(scene.tubes.size(), "tube");
  add(scene.boxes.size(), "box");
  add(scene.planes.size(), "plane");

  fmt::print("{} is valid{}{}\n", excerpt(preset.source.name), film.description.empty() ? "" : ": ",
             excerpt(film.description));
  fmt::print("  scene:    {}D, {}\n", scene.dimensions,
             scene.shell ? "in a mirror shell" : "open, with no shell");
  fmt::print("  objects:  {}{}\n", film.object_count(),
             shapes.empty() ? "" : fmt::format(" ({})", fmt::join(shapes, ", ")));
  fmt::print("  film:     {}, {:g} s at {:.5g} fps{}\n", counted(film.frame_count(), "frame"),
             film.duration, film.fps.value(), film.loop ? ", looping" : "");
  fmt::print("  picture:  {}x{}, samples {}\n", film.size.width, film.size.height,
             film.samples ? std::to_string(*film.samples) : "auto");
}

template <class... Values>
void warn(fmt::format_string<Values...> format, Values&&... values) {
  fmt::print("warning: {}\n", fmt::format(format, std::forward<Values>(values)...));
}

void warn_of_collisions(const Film& film) {
  const std::vector<Collision> collisions = find_collisions(film, kCollisionsShown + 1);
  for (size_t i = 0; i < std::min(collisions.size(), kCollisionsShown); ++i) {
    const auto& [object, from, to] = collisions[i];
    warn("the camera {} {} {}", object.table == Label::Table::plane ? "crosses" : "is inside",
         name_of(object), seconds_text(from, to));
  }
  if (collisions.size() > kCollisionsShown) warn("the camera is inside more objects later on");
}

void warn_of_darkness(const Survey& survey) {
  for (const auto& [from, to] : survey.black) {
    if (survey.all_black) {
      warn("the picture is black throughout: no light reaches the camera");
    } else {
      warn("the picture is black {}", seconds_text(from, to));
    }
  }
}

void run(const Arguments& arguments, const Cancel& cancel) {
  const Preset preset = load_preset(arguments);
  print_summary(preset);
  const int threads = threads_of(arguments);
  const Survey survey = survey_film(preset.film, threads, cancel);
  fmt::print("  estimate: {} to render with {}, plus encoding\n", rough_time(survey.seconds),
             counted(threads, "thread"));
  warn_of_collisions(preset.film);
  warn_of_darkness(survey);
}

}  // namespace

const Command kCheck{
    {"check",
     "PRESET",
     "Validate a preset, sum it up, and warn of likely faults",
     {},
     R"(It warns of a camera inside an object and of a black picture. Warnings leave the exit status 0.

Examples:
  infinisphere check aurora
  infinisphere check aurora --set render.size=[3840,2160]
)"},
    run};

}  // namespace infinisphere::cli
