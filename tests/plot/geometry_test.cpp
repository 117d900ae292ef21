#include <random>

#include "plot/density.h"
#include "plot/diagram.h"
#include "plot/export.h"
#include "plot/layout.h"
#include "preset/preset.h"
#include "support/catch.h"

using namespace infinisphere;

namespace {

Scene scene_of(const std::string& text) { return load_film({"test", text, {}}).at(0); }

Scene circle_with(const std::string& camera) {
  return scene_of("dimensions = 2\nshell.reflectance = 0.9\ncamera = {" + camera + "}");
}

Vec random_vector(std::mt19937& random, int dimensions) {
  Vec v;
  for (int i = 0; i < dimensions; ++i) v[i] = std::uniform_real_distribution(-1.0, 1.0)(random);
  return v;
}

// The mean of red, from 0 to 255, over a ring about the wall's centre.
double brightness(const Figure& figure, const Picture& picture, double radius) {
  const Mapping mapping = mapping_of(layout_of(figure.request, 2).diagram, bounds_of(figure));
  double sum = 0;
  for (int angle = 0; angle < 360; ++angle) {
    const Vec at =
        mapping.to_page(radius * Vec{std::cos(radians(angle)), std::sin(radians(angle))}) *
        pixels_per_unit(picture.size());
    sum += picture.row(static_cast<int>(at[1]))[3 * static_cast<int>(at[0])];
  }
  return sum / 360;
}

}  // namespace

TEST_CASE("an angle and its pixel are the same ray in each projection") {
  const std::string projection =
      GENERATE("'perspective', fov = 120", "'fisheye', fov = 360", "'equirect'");
  const Scene scene = circle_with("position = [0.3, -0.4], projection = " + projection);
  for (const double angle : {-59.0, -3.0, 0.0, 41.5}) {
    const Aim aim = aim_at_angle(scene, {640, 20}, angle);
    CHECK(angle_of(scene.camera, aim.ray.direction) == Approx(angle).margin(1e-12));
    const Vec point = aim.point.value_or(Vec{-1, -1});
    CHECK((point[0] < 320) == (angle > 0));
    CHECK(length(aim_through(scene, {640, 20}, point).value_or(Aim{}).ray.direction -
                 aim.ray.direction) < 1e-5);
  }
  CHECK_FALSE(aim_at_angle(circle_with("position = [1, 0], fov = 90"), {64, 8}, 46).point);
}

TEST_CASE("a ray's plane holds its whole path and the centre") {
  const int dimensions = GENERATE(3, 4);
  std::mt19937 random(dimensions);
  Scene scene;
  scene.dimensions = dimensions;
  scene.shell = Shell{};
  for (int trial = 0; trial < 50; ++trial) {
    // From the centre, and straight through it, no plane is singled out.
    const Vec origin = random_vector(random, dimensions) * (trial == 0 ? 0 : 0.45);
    const Ray ray{origin, normalized(trial == 1 ? origin : random_vector(random, dimensions))};
    const Path path = trace_rays(scene, {{ray, {}}}, 40)[0].path;
    const Sheet sheet = sheet_of(scene, path);
    CHECK(std::abs(dot(sheet.x, sheet.y)) + std::abs(length(sheet.y) - 1) < 1e-9);
    REQUIRE(path.hits.size() == 40);
    CHECK(std::ranges::all_of(path.hits, [&](const Hit& hit) {
      return std::abs(length(sheet.flat(hit.point)) - 1) < 1e-9;
    }));
  }
}

TEST_CASE("an outline lies on its object's surface") {
  const int dimensions = GENERATE(2, 3, 4);
  std::mt19937 random(dimensions);
  const auto point = [&] { return random_vector(random, dimensions) * 0.4; };
  Bounds window;
  window.add({}, 5);
  std::array<int, 4> seen{};
  for (int trial = 0; trial < 40; ++trial) {
    Scene scene;
    scene.dimensions = dimensions;
    scene.spheres = {{point(), 0.3, {}, {Label::Table::sphere}}};
    scene.tubes = {{point(), point(), 0.2, {}, {Label::Table::tube}}};
    scene.boxes = {{point(), {0.5, 0.6, 0.7, 0.8}, kIdentity, {}, {}, {Label::Table::box}}};
    scene.planes = {{point(), normalized(point()), {}, {}, {Label::Table::plane}}};
    Sheet sheet{{}, normalized(point())};
    sheet.y = normalized(rejected(point(), sheet.x));
    for (const Outline& outline : cut(scene, sheet, window)) {
      const auto shape = static_cast<size_t>(outline.label.table);
      ++seen[shape];
      double worst = 0;
      for (const Vec& p :
           shape == 0 ? std::vector{outline.center + Vec{outline.radius, 0}} : outline.corners) {
        const Vec at = sheet.point_at(p);
        const double distances[] = {std::abs(signed_distance(scene.spheres[0], at)),
                                    std::abs(signed_distance(scene.tubes[0], at)),
                                    std::abs(signed_distance(scene.boxes[0], at, dimensions)),
                                    signed_distance(scene.planes[0], at)};
        worst = std::max(worst, distances[shape]);
      }
      CHECK(worst < (shape == 1 ? 2e-3 : 1e-9));
    }
  }
  CHECK(std::ranges::min(seen) > 10);
}

TEST_CASE("a checker's stripes have the colours that rays meet") {
  const std::string colors = "checker = 0.23, color = 0.25, checker_color = 0.75}]";
  for (const char* shape : {"plane = [{point = [0.1, 0.2, 0.3], normal = [1, 2, 0.5], ",
                            "box = [{center = [0.1, 0, 0.1], size = [1, 0.7, 2], rotate = "
                            "[{plane = 'xy', angle = 20}, {plane = 'yz', angle = 30}], "}) {
    const Scene scene =
        scene_of(std::string("camera.position = [0, 3, 0]\n").append(shape).append(colors));
    const std::vector<Stripe> stripes = cut(scene, {}, {{-2, -2}, {2, 2}}).at(0).stripes;
    CHECK(stripes.size() > 12);
    for (const auto& [from, to, color] : stripes) {
      const Vec along = normalized(to - from);
      const Vec inward{-along[1], along[0]};
      const TracedRay ray =
          trace_rays(scene, {{{(from + to) / 2 - 0.01 * inward, inward}, {}}}, 1).at(0);
      CHECK(ray.path.color[0] == Approx(color[0]));
      CHECK(ray.color == color);
    }
  }
}

TEST_CASE("a path has its light's colour, whatever the wall does to it") {
  const Scene scene = scene_of(R"(dimensions = 2
shell.reflectance = [0.2, 0.9, 0.9]
look.hue_shift = 40
sphere = [{center = [0.3, 0.35], radius = 0.1, color = [1, 0.5, 0]}]
camera.position = [-1.3, 0])");
  const auto rays =
      trace_rays(scene, {aim_at_angle(scene, {64, 8}, 20), aim_at_angle(scene, {64, 8}, 32)}, 50);
  CHECK(bounces_of(rays[0].path) == 3);
  CHECK(rays[0].color == Rgb(1, 0.5, 0));
  CHECK(rays[1].color == Rgb(0));
}

TEST_CASE("a dense fan shows its caustic and is no blot") {
  // Every ray passes between 0.5 and 0.52 from the centre, and loses nothing.
  const Scene scene = scene_of(R"(dimensions = 2
shell.reflectance = 1
camera = {position = [-0.8, 0.51], look_at = [0, 0.51], projection = "parallel", width = 0.02})");
  Renderer renderer(1);
  const Figure figure =
      make_figure(renderer, {.page = {640, 360}}, scene, aim_fan(scene, {1920, 1080}, 300));
  const Picture picture = picture_of(figure);
  const double within = brightness(figure, picture, 0.3);
  const double between = brightness(figure, picture, 0.8);
  CHECK(between > within + 10);
  CHECK(brightness(figure, picture, 0.525) > between + 15);
}

TEST_CASE("a density draws a line of any slope, unbroken and in its place") {
  for (int angle = 0; angle < 360; angle += 15) {
    Bitmap bitmap = blank_bitmap({1280, 720});
    Canvas canvas(bitmap);
    const Vec way{std::cos(radians(angle)), std::sin(radians(angle))};
    const Vec middle{50.3, 50.6};
    draw_density(canvas, {0, 0, 100, 100}, {{middle - 40 * way, middle + 40 * way, {1, 1, 1}}}, 1);
    const auto opacity = [&bitmap](const Vec& at) {
      return bitmap.pixels[static_cast<int>(at[1]) * 1280 + static_cast<int>(at[0])] >> 24;
    };
    uint32_t least_on = 255;
    uint32_t most_off = std::max(opacity(middle - 43 * way), opacity(middle + 43 * way));
    for (int step = -38; step <= 38; ++step) {
      least_on = std::min(least_on, opacity(middle + step * way));
      most_off = std::max(most_off, opacity(middle + step * way + 2 * Vec{-way[1], way[0]}));
    }
    CHECK(least_on > 0);
    CHECK(most_off == 0);
  }
}

TEST_CASE("any bytes become text that can be drawn") {
  CHECK(printable("é\t<\xff\xed\xa0\x80\xc0\xaf") == "é <\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd");
  std::mt19937 random(1);
  Bitmap bitmap = blank_bitmap({64, 36});
  Canvas canvas(bitmap);
  for (int trial = 0; trial < 20; ++trial) {
    std::string bytes(60, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random());
    CHECK(canvas.wrapped(bytes, {}, 100, 2).size() == 2);
    CHECK_NOTHROW(canvas.check());
  }
}

TEST_CASE("a plot refuses more hits than it can hold") {
  const Scene scene = scene_of("dimensions = 2\nshell.reflectance = 1\ncamera.position = [0.5, 0]");
  const std::vector<Aim> aims = aim_fan(scene, {64, 8}, 20);
  CHECK(trace_rays(scene, aims, kMostPlotHits / 20).size() == 20);
  CHECK_THROWS_WITH(trace_rays(scene, aims, kMostPlotHits / 20 + 1),
                    ContainsSubstring("--bounces"));
}
