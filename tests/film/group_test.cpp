#include <algorithm>

#include "film/near.h"
#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

Film group(int dimensions, const std::string& keys) {
  const std::array positions{"[9, 0]", "[9, 0, 0]", "[9, 0, 0, 0]"};
  return film_of("dimensions = " + std::to_string(dimensions) +
                 "\ncamera.position = " + positions[dimensions - 2] + "\n[[group]]\n" + keys);
}

double closest_pair(const std::vector<Sphere>& spheres) {
  double closest = 1e9;
  for (size_t i = 0; i < spheres.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      closest = std::min(closest, length(spheres[i].center - spheres[j].center));
    }
  }
  return closest;
}

TEST_CASE("layouts keep their places, on which users' films depend") {
  const std::vector<std::tuple<int, std::string, Vec>> fourth_members{
      {2, "'shell'\ncount = 12", {0, 1}},
      {3, "'shell'\ncount = 12", {0.553107, 0.416667, 0.721430}},
      {4, "'shell'\ncount = 12", {-0.533345, 0.084907, -0.168013, 0.824685}},
      {3, "'ring'\ncount = 8", {-0.707107, 0.707107}},
      {2, "'spiral'\ncount = 13\nwindings = 1", {0, 10. / 13}},
      {3, "'spiral'\ncount = 13", {0, -0.866025, 0.5}},
      {2, "'cloud'\ncount = 50", {-0.155551, 0.314791}},
      {3, "'cloud'\ncount = 50\nseed = 7", {-0.339439, 0.335218, 0.285357}},
      {4, "'cloud'\ncount = 50", {0.059146, 0.080741, 0.066275, -0.769658}},
      {3, "'tetrahedron'", {0.577350, -0.577350, -0.577350}},
      {3, "'cube'", {-0.577350, -0.577350, 0.577350}},
      {3, "'octahedron'", {0, -1, 0}},
      {3, "'icosahedron'", {0, -0.525731, -0.850651}},
      {4, "'tesseract'", {-0.5, -0.5, 0.5, 0.5}}};
  for (const auto& [dimensions, layout, place] : fourth_members) {
    CAPTURE(dimensions, layout);
    const Scene scene = group(dimensions, "size = 1\nradius = 0.06\nlayout = " + layout).at(0);
    CHECK(scene.spheres[3].center == Near{place, 2e-6});
    double farthest = 0;
    for (const Sphere& member : scene.spheres) farthest = std::max(farthest, length(member.center));
    CHECK(farthest == Approx(1));
  }
}

TEST_CASE("a shell is evenly spread") {
  // As many random points would have a pair within about 0.015 in 3D, and 0.06 in 4D.
  const std::string keys = "layout = 'shell'\ncount = 200\nsize = 1\nradius = 0.01";
  CHECK(closest_pair(group(3, keys).at(0).spheres) > 0.2);
  CHECK(closest_pair(group(4, keys).at(0).spheres) > 0.2);
}

TEST_CASE("the solids have their corners and edges") {
  const std::vector<std::tuple<std::string, size_t, size_t>> solids{
      {"tetrahedron", 4, 6},    {"cube", 8, 12},         {"octahedron", 6, 12},
      {"dodecahedron", 20, 30}, {"icosahedron", 12, 30}, {"tesseract", 16, 32}};
  for (const auto& [name, corners, edges] : solids) {
    const Film film = group(
        4, "radius = 0.1\nedges = { radius = 0.02, material = 'mirror' }\nlayout = '" + name + "'");
    const Scene scene = film.at(0);
    CHECK(scene.spheres.size() == corners);
    CHECK(scene.tubes.size() == edges);
    CHECK(film.object_count() == static_cast<int>(corners + edges));
    CHECK(scene.tubes[0].material.kind == MaterialKind::mirror);
    for (const Tube& tube : scene.tubes) {
      CHECK(length(tube.to - tube.from) == Approx(closest_pair(scene.spheres)));
    }
  }
}

TEST_CASE("a cloud's members never overlap, however they swell") {
  for (const int dimensions : {2, 3, 4}) {
    const Film film = group(dimensions, R"(
      layout = "cloud"
      count = 300
      size = { between = [2, 1] }
      radius = { between = [0.01, )" + std::to_string(0.04 * (dimensions - 1)) +
                                            "] }");
    const Scene scene = film.at(5);
    CHECK(scene.spheres.size() == 300);
    CHECK(closest_pair(scene.spheres) >= 2 * scene.spheres[0].radius);
  }
}

TEST_CASE("turns are about the centre, in order") {
  const Film film = group(3, R"(
    layout = "ring"
    count = 4
    radius = 0.1
    size = 2
    center = [0, 0, 5]
    rotate = [{ plane = "xy", angle = 90 }, { plane = "yz", turns = 0.5 }])");
  CHECK(film.at(0).spheres[0].center == Near{{0, 2, 5}});
  CHECK(film.at(5).spheres[0].center == Near{{0, 0, 7}});
}

TEST_CASE("stagger runs a pulse round a gradient") {
  const Scene scene = group(3, R"(
    layout = "ring"
    count = 5
    radius = { between = [1, 3] }
    intensity = { between = [0, 2], phase = 0.5 }
    colors = ["black", "white", "red"]
    stagger = 2)")
                          .at(1);
  for (int i = 0; i < 5; ++i) {
    const double swing = std::cos(2 * kPi * (0.1 + 2. * i / 5));
    CHECK(scene.spheres[i].radius == Approx(2 - swing));
    CHECK(scene.spheres[i].material.intensity == Approx(1 + swing).margin(1e-12));
  }
  CHECK(scene.spheres[1].material.color[2] == Approx(0.125));
  CHECK(scene.spheres[2].material.color == Rgb(1));
  CHECK(scene.spheres[4].material.color == Rgb(1, 0, 0));
}

TEST_CASE("a spiral can wind up") {
  const Film film =
      group(3, "layout = 'spiral'\ncount = 3\nradius = 0.1\nwindings = { through = [0, 1] }");
  CHECK(film.at(0).spheres[1].center == Near{{0.7, 0}});
  CHECK(film.at(5).spheres[1].center == Near{{0, 0.7}});
}

}  // namespace
}  // namespace infinisphere
