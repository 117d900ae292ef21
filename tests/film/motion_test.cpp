#include <algorithm>

#include "film/near.h"
#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

// A film of 10 s with one ball.
Film ball(const std::string& keys, bool loop = false) {
  return film_of("camera.position = [0, 0, 9]\nvideo.loop = " +
                 std::string(loop ? "true" : "false") + "\n[[sphere]]\n" + keys);
}

Film moving_center(const std::string& motion, bool loop = false) {
  return ball("radius = 1\ncenter = " + motion, loop);
}

Film moving_radius(const std::string& motion, bool loop = false) {
  return ball("center = [0, 0, 0]\nradius = " + motion, loop);
}

Vec center(const Film& film, double time) { return film.at(time).spheres.at(0).center; }
double radius(const Film& film, double time) { return film.at(time).spheres.at(0).radius; }

Vec velocity(const Film& film, double time, double step = 1e-5) {
  return (center(film, time + step) - center(film, time)) / step;
}

const std::string kUneven = "[[0, 0, 0], [0.02, 0.01, 0], [3, 0, 1], [3, 0.3, 1], [-1, 2, 0]]";

TEST_CASE("between, orbit, cycles and phase follow their closed forms") {
  const Film swing = moving_radius("{ between = [1, 3], cycles = 2, phase = 0.1 }");
  const Film orbit = moving_center("{ orbit = [0, 1, 2] }");
  const Film off_axis =
      moving_center("{ orbit = [3, 1, 5], around = [1, 1, 0], plane = 'XY', turns = -0.75 }");
  const Film nested = moving_center(
      "{ orbit = { between = [[0, 0, 1], [0, 0, 3]], cycles = 3 }, around = { through = "
      "[[0, 0, 0], [0, 5, 0]] }, phase = 0.25 }");
  for (const double time : {0., 0.7, 2.5, 6.1, 10.}) {
    const double a = 2 * kPi * time / 10;
    CHECK(radius(swing, time) == Approx(2 - std::cos(2 * a + 0.2 * kPi)));
    CHECK(center(orbit, time) == Near{{2 * std::sin(a), 1, 2 * std::cos(a)}});
    CHECK(center(off_axis, time) ==
          Near{{1 + 2 * std::cos(0.75 * a), 1 - 2 * std::sin(0.75 * a), 5}});
    CHECK(center(nested, time) == Near{(2 - std::cos(3 * a)) * Vec{std::cos(a), 0, -std::sin(a)}});
  }
}

TEST_CASE("two keys give a line, eased as asked, that holds its ends") {
  const std::vector<std::tuple<std::string, double, double>> cases{
      {"", 2.5, 2},
      {"", 10, 5},
      {"", 12, 5},
      {", ease = 'in-out'", 2.5, 1.625},
      {", times = [2, 6]", 1, 1},
      {", times = [2, 6]", 3, 2},
      {", times = [2, 6]", 8, 5},
      {", times = [2, 6], ease = 'in-out'", 3, 1.625},
      {", cycles = 2", 6.25, 2},
      {", cycles = 2", 10, 5},
      {", cycles = -1", 0, 5},
      {", cycles = -1", 10, 1},
      {", phase = 0.5", 7.5, 2}};
  for (const auto& [more, time, value] : cases) {
    CAPTURE(more, time);
    CHECK(radius(moving_radius("{ through = [1, 5]" + more + " }"), time) == Approx(value));
    CHECK(center(moving_center("{ through = [[1, 0, 0], [5, 0, 0]]" + more + " }"), time) ==
          Near{{value, 0}});
  }
}

TEST_CASE("an unevenly spaced path is flown at an even speed") {
  for (const bool loop : {false, true}) {
    const Film film = moving_center("{ through = " + kUneven + " }", loop);
    std::vector<double> speeds;
    speeds.reserve(2000);
    for (int i = 0; i < 2000; ++i) speeds.push_back(length(velocity(film, i * 0.005)));
    const auto [slowest, fastest] = std::minmax_element(speeds.begin(), speeds.end());
    CHECK(*fastest / *slowest < 1.01);
  }
}

TEST_CASE("the curve is centripetal Catmull-Rom") {
  // The chords of 1, 4 and 1 give knots at 0, 1, 3 and 4. Half way, by symmetry, Barry and
  // Goldman's pyramid gives this point.
  const Film film = moving_center("{ through = [[0, 0, 0], [0, 1, 0], [4, 1, 0], [4, 0, 0]] }");
  CHECK(center(film, 5) == Near{{2, 4. / 3}, 1e-6});
}

TEST_CASE("timed keys are met on time with no jump in velocity, and a repeat is a pause") {
  const Film film = moving_center(
      "{ through = [[0, 0, 0], [1, 1, 0], [4, 0, 0], [4, 0, 0], [0, 0, 2]], times = [1, 2, 5, 6, "
      "8] }",
      true);
  CHECK(center(film, 1) == Near{{0, 0}});
  CHECK(center(film, 2) == Near{{1, 1}});
  CHECK(center(film, 5.5) == Near{{4, 0}});
  CHECK(center(film, 8) == Near{{0, 0, 2}});
  for (const double time : {0, 1, 2, 5, 6, 8}) {
    CHECK(velocity(film, time) == Near{velocity(film, time, -1e-5), 1e-3});
  }
  CHECK(length(velocity(film, 0)) > 0.1);
}

TEST_CASE("a loop closes with no kink, whether or not the first key is given again") {
  const Film film = moving_center("{ through = [[1, 0, 0], [0, 3, 0], [-1, 0, 1]] }", true);
  const Film again =
      moving_center("{ through = [[1, 0, 0], [0, 3, 0], [-1, 0, 1], [1, 0, 0]] }", true);
  CHECK(center(film, 0) == Near{{1, 0}});
  CHECK(velocity(film, 0) == Near{velocity(film, 0, -1e-5), 1e-3});
  CHECK(center(again, 7) == Near{center(film, 17)});
}

TEST_CASE("numbers never overshoot their keys") {
  const Film film = moving_radius("{ through = [1, 1.01, 9, 9, 2], times = [0, 4, 4.5, 6, 10] }");
  for (int i = 0; i < 450; ++i) {
    REQUIRE(radius(film, (i + 1) * 0.01) >= radius(film, i * 0.01));
  }
  CHECK(radius(film, 3.9) <= 1.01);
  CHECK(radius(film, 5) == 9);
}

TEST_CASE("colours blend in OKLab and stay within their keys' range") {
  const auto color = [](const std::string& motion, double time) {
    return ball("center = [0, 0, 0]\nradius = 1\ncolor = " + motion)
        .at(time)
        .spheres[0]
        .material.color;
  };
  CHECK(color("{ between = ['black', 'white'] }", 2.5)[1] == Approx(0.125));
  const Rgb purple = color("{ through = ['red', 'blue'] }", 5);
  CHECK(255 * srgb_from_linear(purple[0]) == Approx(0x8c).margin(1));
  CHECK(255 * srgb_from_linear(purple[1]) == Approx(0x53).margin(1));
  CHECK(255 * srgb_from_linear(purple[2]) == Approx(0xa2).margin(1));
  for (int time = 0; time <= 10; ++time) {
    for (const double channel : color("{ through = ['blue', 'white', 'lime', 'red'] }", time).e) {
      CHECK((channel >= 0 && channel <= 1));
    }
  }
}

TEST_CASE("a ball that shrinks to nothing leaves the scene") {
  const Film film = moving_radius("{ between = [0, 1] }");
  CHECK(film.at(0).spheres.empty());
  CHECK(radius(film, 5) == 1);
}

TEST_CASE("a film has round(duration × fps) frames, at least one, evenly spread") {
  const auto film = [](const std::string& video) {
    return film_of("camera.position = [0, 0, 1]\n[video]\n" + video);
  };
  CHECK(film("").frame_count() == 300);
  CHECK(film("duration = 0.001").frame_count() == 1);
  CHECK(film("duration = 100\nfps = 29.97").frame_count() == 2997);
  CHECK(film("duration = 1.06\nfps = 10").frame_time(10) == Approx(10 * 1.06 / 11));
}

}  // namespace
}  // namespace infinisphere
