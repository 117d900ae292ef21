#include <locale>

#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

const std::string kClean = R"(description = "Two lights"
[shell]
reflectance = 0.9
[[sphere]]
center = [0.45, 0.0, 0.0]
radius = { through = [0.1, 0.2, 0.15], times = [0, 2, 7] }
material = "light"
color = "#ff8830"
[camera]
position = [0.0, 0.0, 1.0]
)";

Film with_sets(const std::vector<std::string>& sets) {
  std::vector<Override> overrides;
  overrides.reserve(sets.size());
  for (const std::string& set : sets) overrides.push_back({"--set", set});
  return film_of(kClean, overrides);
}

TEST_CASE("keys left out take the defaults of the reference") {
  const Film film =
      film_of("camera.position = [0, 0, 1]\nsphere = [{center = [0, 0, 0], radius = 1}]");
  CHECK(film.size == Size{1920, 1080});
  CHECK(film.samples == Samples{});
  CHECK(film.duration == 10);
  CHECK(film.fps == Fps{30, 1});
  CHECK_FALSE(film.loop);
  Scene expected;
  expected.sun.direction = normalized({1, 1, 1});
  expected.camera.position = {0, 0, 1};
  expected.spheres.push_back({{}, 1});
  CHECK(numbers_of(film.at(0)) == numbers_of(expected));
  CHECK(with_sets({"shell.reflectance="}).at(0).shell.value_or(Shell{0}).reflectance == Rgb(0.95));
  CHECK(with_sets({"camera.projection=fisheye"}).at(0).camera.fov == 180);
  CHECK(with_sets({"camera.projection=equirect"}).size == Size{2160, 1080});
}

TEST_CASE("every key reaches the scene") {
  const Film film = film_of(R"(
    dimensions = 4
    background = "navy"
    shell = { radius = 2, reflectance = [0.1, 0.2, 0.3] }
    sun = { direction = [0, 0, 0, 5], ambient = 0.5 }
    sphere = [{ center = [1, 2, 3, 4], radius = 5, intensity = 6, limb = 0.7, reflectance = 0.8 }]
    tube = [{ from = [1, 0, 0, 0], to = [0, 1, 0, 0], radius = 2, material = "glass", ior = 1.3 }]
    plane = [{ point = [0, 1, 0, 0], normal = [0, 0, 2, 0], material = "mirror", color = 0.5 }]
    render = { size = [64, 32], samples = 9, max_bounces = 0, shutter = 0.5 }
    look = { exposure = -1, tonemap = "filmic", bloom = 0.1, bloom_radius = 0.3, hue_shift = 12 }
    [[box]]
    center = [0, 0, 0, 1]
    size = [1, 2, 3, 4]
    material = "matte"
    checker = 0.5
    checker_color = "lime"
    [camera]
    position = [0, 0, 9, 0]
    projection = "parallel"
    width = 3
    view = "nearest"
    fan = 7
    fan_angle = 20
  )");
  Scene e;
  e.background = {0, 0, linear_from_srgb(128 / 255.)};
  e.shell = {2, {0.1, 0.2, 0.3}};
  e.sun = {{0, 0, 0, 1}, 0.5};
  e.spheres = {{{1, 2, 3, 4}, 5, {.reflectance = Rgb(0.8), .intensity = 6, .limb = 0.7}}};
  e.tubes = {{{1, 0}, {0, 1}, 2, {.ior = 1.3}}};
  e.boxes = {{{0, 0, 0, 1}, {1, 2, 3, 4}, kIdentity, {}, {0.5, {0, 1, 0}}}};
  e.planes = {{{0, 1}, {0, 0, 1}, {.color = Rgb(0.5)}}};
  e.camera = {.position = {0, 0, 9}, .width = 3, .fan_angle = 20};
  e.look = {-1, Tonemap::filmic, 0.1, 0.3, 12};
  const Scene scene = film.at(0);
  CHECK(numbers_of(scene) == numbers_of(e));
  CHECK(scene.tubes[0].material.kind == MaterialKind::glass);
  CHECK(scene.boxes[0].material.kind == MaterialKind::matte);
  CHECK(scene.planes[0].material.kind == MaterialKind::mirror);
  CHECK(scene.camera.projection == Projection::parallel);
  CHECK(scene.camera.view == View::nearest);
  CHECK(scene.camera.fan == 7);
  CHECK(scene.look.tonemap == Tonemap::filmic);
  CHECK(scene.max_bounces == 0);
  CHECK(film.size == Size{64, 32});
  CHECK(film.samples == 9);
  CHECK(film.shutter == 0.5);
  CHECK(film.object_count() == 4);
  CHECK(film.dimensions() == 4);
}

TEST_CASE("a mark, CRLF, inline tables, order, case and comments change nothing") {
  std::string windows = "\xef\xbb\xbf";
  for (const char c : kClean) windows += c == '\n' ? "\r\n" : std::string(1, c);
  const std::string other = R"(# . . . . . . . . . . . . . . . . . . . it's a comment
    description = '''"....................'''''
    camera = { position = [0, 0, 1] }
    shell.reflectance = 9e-1
    sphere = [{ color = "#FF8830", material = "Light", center = [0.45, 0, 0], radius = )"
                            "{ times = [0.0, 2.0, 7.0], through = [0.1, 0.2, 0.15] } }]";
  const Film clean = film_of(kClean);
  for (const std::string& text : {windows, other}) {
    CHECK(numbers_of(film_of(text).at(3)) == numbers_of(clean.at(3)));
    CHECK(film_of(text).fingerprint == clean.fingerprint);
  }
}

TEST_CASE("a locale with a decimal comma changes nothing") {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::vector<Override> overrides{{"--fps", "12.5"}, {"--set", "look.bloom=0.25"}};
  const std::string expected = preset_text(source_of(kClean), overrides);
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
  const std::string text = preset_text(source_of(kClean), overrides);
  std::locale::global(before);
  CHECK(text == expected);
}

TEST_CASE("--set takes TOML, bare words, indices and nothing") {
  const auto sphere = [](const std::string& set) { return with_sets({set}).at(0).spheres.at(0); };
  CHECK(sphere("sphere.0.color=lime").material.color == Rgb(0, 1, 0));
  CHECK(sphere("sphere[0].color = #0000FF").material.color == Rgb(0, 0, 1));
  CHECK(sphere("sphere.0.color=").material.color == Rgb(1));
  CHECK(sphere("sphere.0.center[1]=2").center == Vec{0.45, 2});
  CHECK(sphere("sphere.0.radius.through.0=3").radius == 3);
  CHECK(sphere("sphere.0.radius={ between = [4, 5] }").radius == 4);
  CHECK(with_sets({"sphere.0="}).object_count() == 0);
  CHECK(with_sets({"look.bloom=0.5", "look.bloom=0.25"}).at(0).look.bloom == 0.25);
  CHECK(with_sets({"description=a = \"b\" \\ c"}).description == "a = \"b\" \\ c");
  CHECK_FALSE(with_sets({"shell=", "shell.radius="}).at(0).shell.has_value());
  CHECK(with_sets({"shell.reflectance=0.9"}).fingerprint == film_of(kClean).fingerprint);
  CHECK(with_sets({"shell.reflectance=0.8"}).fingerprint != film_of(kClean).fingerprint);
}

TEST_CASE("an override drops the preset's keys that it makes meaningless") {
  const std::string camera = "camera.position = [0, 0, 1]\n";
  const std::string ball = camera + "[[sphere]]\ncenter = [0, 0, 0]\nradius = 0.1\n";
  const std::string group = camera + "[[group]]\nradius = 0.1\n";
  const std::string cube = group + "layout = 'cube'\n";
  const std::string floor = camera + "[[plane]]\npoint = [0, -1, 0]\nnormal = [0, 1, 0]\n";
  const std::array<std::string, 3> cases[] = {
      {camera + "camera.fov = 90", "camera.projection=equirect",
       camera + "camera.projection = 'equirect'"},
      {camera + "camera.projection = 'parallel'\ncamera.width = 3", "camera.projection=", camera},
      {ball + "limb = 1\nintensity = 2\nreflectance = 0.1", "sphere.0.material=glass",
       ball + "material = 'glass'"},
      {ball + "material = 'glass'\nior = 2", "sphere[0].material=", ball},
      {cube + "edges = { radius = 0.01, limb = 1 }", "group.0.edges.material=matte",
       cube + "edges = { radius = 0.01, material = 'matte' }"},
      {group + "layout = 'cloud'\ncount = 3\nseed = 1", "group.0.layout=cube", cube},
      {cube + "colors = ['red', 'blue']", "group.0.color=gold", cube + "color = 'gold'"},
      {cube + "color = 'gold'", "group.0.colors=['red']", cube + "colors = ['red']"},
      {floor + "checker = 1\nchecker_color = 'red'", "plane.0.checker=", floor}};
  for (const auto& [before, set, after] : cases) {
    CAPTURE(before, set);
    const std::vector<Override> overrides{{"--set", set}};
    CHECK(numbers_of(film_of(before, overrides).at(0)) == numbers_of(film_of(after).at(0)));
    CHECK(preset_text(source_of(before), overrides) == preset_text(source_of(after), {}));
  }
  CHECK_THROWS_WITH(with_sets({"camera.fov=90", "camera.projection=equirect"}),
                    ContainsSubstring("fov applies only"));
  CHECK_THROWS_WITH(with_sets({"sphere.0.ior=2"}), ContainsSubstring("ior applies only"));
  CHECK_THROWS_WITH(
      film_of(cube, {{"--set", "group.0.color=red"}, {"--set", "group.0.colors=['red']"}}),
      ContainsSubstring("only one of them"));
}

TEST_CASE("flags stand for their keys, and win over --set") {
  const auto with = [](const std::string& flag, const std::string& value) {
    return film_of(kClean, {{flag, value}, {"--set", "render.samples=2"}});
  };
  CHECK(with("--size", "640X360").size == Size{640, 360});
  CHECK(with("--size", "4K").size == Size{3840, 2160});
  CHECK(with("--samples", "16").samples == 16);
  CHECK(with("--samples", "Auto").samples == Samples{});
  CHECK(with("--fps", "23.976").fps == Fps{24000, 1001});
  CHECK(with("--fps", "59.94").fps == Fps{60000, 1001});
  CHECK(with("--fps", "30000/1001").fps == Fps{30000, 1001});
  CHECK(with("--fps", "50/2").fps == Fps{25, 1});
  CHECK(with("--fps", "12.5").fps == Fps{25, 2});
  CHECK(with("--duration", ".5").duration == 0.5);
}

TEST_CASE("--duration scales times, and video.duration does not") {
  const std::vector<Override> faster{{"--duration", "3"}, {"--duration", "5"}};
  CHECK(film_of(kClean, faster).at(1).spheres[0].radius == Approx(0.2));
  CHECK(film_of(preset_text(source_of(kClean), faster)).at(1).spheres[0].radius == Approx(0.2));
  CHECK(with_sets({"video.duration=5"}).at(2).spheres[0].radius == Approx(0.2));
  CHECK(with_sets({"video.duration=5"}).fingerprint != film_of(kClean, faster).fingerprint);
  CHECK(film_of(kClean, {{"--set", "video.duration=20"}, faster[1]}).at(0.5).spheres[0].radius ==
        Approx(0.2));
}

TEST_CASE("a preset's text carries its overrides") {
  const std::vector<Override> overrides{
      {"--set", "camera.position={ through = [[0, 0, 1], [0.1, 0.5, 0]] }"},
      {"--set", "background={ between = [0, 'red'] }"},
      {"--set", "description=\"A \\\"b\\\"\\nc\""}};
  const std::string text = preset_text(source_of(kClean), overrides);
  CHECK_THAT(text, ContainsSubstring("position = { through = [[0, 0, 1], [0.1, 0.5, 0]] }\n"));
  CHECK(numbers_of(film_of(text).at(4)) == numbers_of(film_of(kClean, overrides).at(4)));
  CHECK(film_of(text).description == "A \"b\" c");
}

}  // namespace
}  // namespace infinisphere
