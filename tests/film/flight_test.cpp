#include "film/collisions.h"
#include "film/near.h"
#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

const std::string kLoop = "video.loop = true\n";
const std::string k4d = "dimensions = 4\n";

Film flight(const std::string& camera, const std::string& top = "") {
  return film_of(top + "[camera]\n" + camera);
}

// The most that an axis moves in a thousandth of the film, with every frame orthonormal.
double greatest_step(const Film& film) {
  double greatest = 0;
  double skew = 0;
  for (int i = 0; i < 1000; ++i) {
    const Camera a = film.at(i * film.duration / 1000).camera;
    const Camera b = film.at((i + 1) * film.duration / 1000).camera;
    const Axes before{a.forward, a.right, a.up, a.over};
    const Axes after{b.forward, b.right, b.up, b.over};
    for (int j = 0; j < 4; ++j) {
      greatest = std::max(greatest, length(after[j] - before[j]));
      for (int k = 0; k < 4; ++k) skew += std::abs(dot(before[j], before[k]) - (j == k));
    }
  }
  CHECK(skew < 1e-9);
  return greatest;
}

TEST_CASE("a camera at rest has the axes of the reference") {
  const Camera plain = flight("position = [0, 0, 2]").at(0).camera;
  CHECK(plain.forward == Near{{0, 0, -1}});
  CHECK(plain.right == Near{{1, 0, 0}});
  CHECK(plain.up == Near{{0, 1, 0}});
  CHECK(flight("position = [0, 2, 0]").at(0).camera.up == Near{{0, 0, -1}});
  CHECK(flight("position = [0, -2, 0]").at(0).camera.up == Near{{0, 0, -1}});
  CHECK(flight("position = [0, 0, 2]\nup = [3, 0, 1]").at(0).camera.up == Near{{1, 0, 0}});
  CHECK(flight("position = [-3, -4]", "dimensions = 2\n").at(0).camera.right == Near{{0.8, -0.6}});

  const Camera dome = flight("position = [0, 0, 2]\npitch = 60").at(0).camera;
  CHECK(dome.forward == Near{{0, std::sqrt(0.75), -0.5}});
  CHECK(dome.right == Near{{1, 0, 0}});
  CHECK(flight("position = [0, 0, 2]\nroll = 90").at(0).camera.up == Near{{1, 0, 0}});
}

TEST_CASE("a flight over the pole does not flip") {
  const Film film = flight("position = { orbit = [0, 0, 1], plane = 'zy' }", kLoop);
  CHECK(greatest_step(film) == Approx(2 * kPi / 1000).epsilon(0.001));
  CHECK(film.at(5).camera.up == Near{{0, -1, 0}});
}

TEST_CASE("the carried up has the least twist, and a loop shares out what is left") {
  // Parallel transport round a latitude turns a vector by 2π times the latitude's sine.
  const std::string orbit = "position = { orbit = [0, 0.28, 0.96] }";
  const Film open = flight(orbit);
  CHECK(dot(open.at(0).camera.up, open.at(10).camera.up) ==
        Approx(std::cos(2 * kPi * 0.28)).margin(1e-5));
  const Film closed = flight(orbit, kLoop);
  for (const double time : {1., 4.4, 9.99}) CHECK(std::abs(closed.at(time).camera.right[1]) < 1e-5);
}

TEST_CASE("the carried axes do not depend on the frame rate") {
  const std::string camera = "position = { through = [[1, 0, 0], [0, 1, 0.2], [0, 0, 1]] }";
  CHECK(flight(camera, "video.fps = 1\n").at(7).camera.up == flight(camera).at(7).camera.up);
}

TEST_CASE("ahead is the path's tangent, also at rest") {
  const Film orbit = flight("position = { orbit = [0, 0, 1], cycles = -1 }\nlook_at = 'Ahead'");
  CHECK(orbit.at(0).camera.forward == Near{{-1, 0, 0}, 1e-6});
  CHECK(orbit.at(10).camera.forward == Near{{-1, 0, 0}, 1e-6});
  const Film paused = flight(
      "look_at = 'ahead'\nposition = { through = [[0, 0, 0], [1, 0, 0], [1, 0, 0], [1, 1, 1]], "
      "times = [1, 4, 6, 9], ease = 'in-out' }");
  CHECK(paused.at(0).camera.forward == Near{{1, 0, 0}});
  CHECK(greatest_step(paused) < 0.05);
  const Film shuttle =
      flight("look_at = 'ahead'\nposition = { between = [[0, 0, 1], [0, 0, -1]] }");
  CHECK(shuttle.at(0).camera.forward == Near{{0, 0, -1}});
  CHECK(shuttle.at(7).camera.forward == Near{{0, 0, 1}});
  CHECK(greatest_step(shuttle) == Approx(2));
}

TEST_CASE("loops close in three and four dimensions") {
  const std::string path3 =
      "position = { through = [[1, 0, 0], [0, 1, 0.3], [-0.4, 0.2, 1], [0, -1, 0.5]] }\n";
  const std::string path4 =
      "position = { through = [[1, 0, 0, 0], [0, 1, 0.3, 0.6], [-0.4, 0.2, 1, -0.5], "
      "[0, -1, 0.5, 0.8]] }\n";
  CHECK(greatest_step(flight(path3, kLoop)) < 0.03);
  CHECK(greatest_step(flight(path3 + "look_at = 'ahead'", kLoop)) < 0.05);
  for (const char* more : {"", "look_at = 'ahead'", "over = [0, 0, 0, 1]", "up = [0, 1, -1, 0]"}) {
    CAPTURE(more);
    const Film film = flight(path4 + more, kLoop + k4d);
    const Camera first = film.at(0).camera;
    const Camera last = film.at(10 - 1e-7).camera;
    CHECK(last.right == Near{first.right, 1e-5});
    CHECK(last.up == Near{first.up, 1e-5});
    CHECK(last.over == Near{first.over, 1e-5});
  }
  CHECK(greatest_step(flight(path4, kLoop + k4d)) < 0.03);
}

TEST_CASE("a camera turns from z to w without a snap") {
  const Film film = flight("position = { orbit = [0, 0, 2, 0], plane = 'zw', turns = 0.25 }", k4d);
  CHECK(greatest_step(film) < 0.002);
  const Camera end = film.at(10).camera;
  CHECK(end.forward == Near{{0, 0, 0, -1}});
  CHECK(end.over == Near{{0, 0, -1, 0}});
  CHECK(end.right == Near{{1, 0, 0, 0}});
  CHECK(flight("position = [0, 0, 0, 2]", k4d).at(0).camera.right == Near{end.right});
}

TEST_CASE("a 4D flight with w = 0 throughout is its 3D twin") {
  const Film three = flight("position = { through = [[1, 0, 0], [0, 1, 1], [0, -1, 2]] }", kLoop);
  const Film four =
      flight("position = { through = [[1, 0, 0, 0], [0, 1, 1, 0], [0, -1, 2, 0]] }", kLoop + k4d);
  for (const double time : {0., 3., 9.}) {
    CHECK(four.at(time).camera.right == Near{three.at(time).camera.right});
    CHECK(four.at(time).camera.up == Near{three.at(time).camera.up});
  }
}

TEST_CASE("collisions are found with their times, also between frames") {
  const Film film = film_of(R"(
    video.fps = 1
    camera = { position = { through = [[0, 0, 0], [10, 0, 0]] }, look_at = "ahead" }
    sphere = [{ center = [2.5003, 0, 0], radius = 0.0001 }, { center = [3, 0.11, 0], radius = 0.1 },
              { center = [0, 0, 0], radius = 1 },
              { center = { through = [[8, 80, 0], [8, -20, 0]] }, radius = 0.01 }]
    tube = [{ from = [4, -1, 0], to = [4, 1, 0], radius = 0.25 }]
    box = [{ center = [6, 0, 0], size = [1, 1, 1], rotate = { plane = "xy", angle = 45 } }]
    plane = [{ point = [9.3, 0, 0], normal = [1, 1, 0] }]
  )");
  const std::vector<std::tuple<std::string, double, double>> expected{
      {"sphere[2]", 0, 1},          {"sphere[0]", 2.5002, 2.5004}, {"tube[0]", 3.75, 4.25},
      {"box[0]", 5.29289, 6.70711}, {"sphere[3]", 7.999, 8.001},   {"plane[0]", 9.3, 9.3}};
  const std::vector<Collision> found = find_collisions(film);
  REQUIRE(found.size() == expected.size());
  for (size_t i = 0; i < found.size(); ++i) {
    const auto& [name, from, to] = expected[i];
    CHECK(name_of(found[i].object) == name);
    CHECK(std::abs(found[i].from - from) < 1e-5);
    CHECK(std::abs(found[i].to - to) < 1e-5);
  }
  CHECK(find_collisions(film, 2).size() == 2);
}

}  // namespace
}  // namespace infinisphere
