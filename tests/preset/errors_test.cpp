#include "support/catch.h"
#include "support/films.h"

namespace infinisphere {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

const std::string kCamera = "camera.position = [0, 0, 1]\n";
const std::string kBall = kCamera + "[[sphere]]\ncenter = [0, 0, 0]\n";
const std::string kLight = kBall + "radius = 0.1\n";
const std::string kGroup = kCamera + "[[group]]\nradius = 0.3\n";
const std::string kLoop = "video.loop = true\n";

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

void check_refusals(const Cases& cases) {
  for (const auto& [text, cause] : cases) {
    INFO(text.substr(0, 200));
    const std::string message = refusal_of(text);
    CHECK_THAT(message, ContainsSubstring(cause));
    CHECK(message.size() < 600);
  }
}

TEST_CASE("an error gives the file, line and column, the line itself and the nearest key") {
  CHECK(refusal_of("\xef\xbb\xbf" + kBall + "\traduis = 0.2\r\n") ==
        "test.toml:4:2: unknown key 'raduis' in sphere[0]; did you mean 'radius'?\n"
        "    4 |  raduis = 0.2\n"
        "      |  ^");
  CHECK_THAT(refusal_of("sphere = [" + repeated("{ center = [0, 0, 0], radius = 1 }, ", 99) +
                        "{ center = [0, 0, 0], radius = -7 }]"),
             ContainsSubstring("radius = -7 }]\n      | " + std::string(62, ' ') + "^"));
}

TEST_CASE("keys that are unknown, missing or out of place are named") {
  check_refusals({
      {"[camra]\nposition = [0, 0, 1]", "did you mean 'camera'?"},
      {kLight + "sparkle = 1", "the keys here are center, radius, material"},
      {kLight + "matrial = 'glass'\nior = 1.2", "did you mean 'material'?"},
      {kBall + "radius = { betwen = [1, 2] }", "did you mean 'between'?"},
      {kBall, "test.toml:2:1: sphere[0].radius is missing"},
      {"[shell]", "camera.position is missing"},
      {kGroup + "layout = 'ring'", "count is missing"},
      {kLight + "ior = 1.5", "test.toml:5:1: sphere[0].ior applies only to glass"},
      {kLight + "material = 'mirror'\nreflectance = 1", "reflectance applies only"},
      {kLight + "checker = 1", "unknown key 'checker'"},
      {kGroup + "layout = 'cube'\ncount = 3", "count does not apply"},
      {kGroup + "layout = 'ring'\ncount = 3\nedges.radius = 1", "edges applies only"},
      {kGroup + "layout = 'cube'\ncolor = 1\ncolors = [1]", "only one"},
      {kGroup + "layout = 'tesseract'", "needs 4 dimensions"},
      {kGroup + "layout = 'cube'\nrotate = [{ plane = 'zw', turns = 1 }]", "axes out of xyz"},
      {kCamera + "camera.fan = 3", "fan applies only in 4"},
      {kCamera + "camera.width = 3", "width applies only"},
      {kCamera + "camera.fov = 90\ncamera.projection = 'equirect'", "fov applies only"},
      {"dimensions = 2\n[camera]\nposition = [1, 0]\nroll = 1", "roll does not apply"},
      {kCamera + "plane = [{ point = [0, 0, 0], normal = [0, 1, 0], material = 'glass' }]",
       "cannot be glass"},
  });
}

TEST_CASE("values of the wrong type or out of range are named") {
  check_refusals({
      {kBall + "radius = nan", "test.toml:4:10: sphere[0].radius must be a finite number, not nan"},
      {kBall + "radius = 0", "above 0"},
      {kBall + "radius = true", "must be a number, not true"},
      {kBall + "radius = 1e300", "at most 1e+12"},
      {kCamera + "shell.reflectance = 90", "must be from 0 to 1, not 90"},
      {kCamera + "shell.reflectance = '0,9'", "decimal point"},
      {kCamera + "shell.reflectance = [0.5, -inf, 1]", "reflectance[1] must be a finite"},
      {"camera.position = [0, 1]", "3 numbers"},
      {kLight + "color = 'random'", "must be a colour"},
      {kLight + "color = '#ff88'", "must be a colour"},
      {kLight + "color = 'goldd'", "did you mean 'gold'?"},
      {kLight + "material = 'mirror'\ncolor = 2", "from 0 to 1"},
      {kLight + "material = 'glas'", "did you mean 'glass'?"},
      {kGroup + "layout = 'ring'\ncount = 2.5", "whole number"},
      {kGroup + "layout = 'ring'\ncount = { between = [1, 2] }", "whole number"},
      {kCamera + "[sphere]\nradius = 1", "[[sphere]]"},
      {kCamera + "sphere = [1]", "must be a table"},
      {kCamera + "video.loop = 'yes'", "true or false"},
      {kCamera + "video.fps = '30/0'", "ratio"},
      {kCamera + "sun.direction = [0, 0, 0]", "no direction"},
      {kCamera + "camera.look_at = 'behind'", "\"ahead\""},
      {kGroup + "layout = 'cloud'\ncount = 5000", "cannot fit"},
  });
}

TEST_CASE("what goes wrong at some time is refused with the time") {
  check_refusals({
      {kBall + "radius = { between = [0.1, -0.1] }", "at 2.5 s"},
      {kCamera + "shell.reflectance = { through = [0.5, 1.5], times = [2, 2.001] }", "at 2.000"},
      {kCamera + "camera.fov = { through = [170, 180] }", "at 9 s"},
      {kCamera + "box = [{ center = [0, 0, 0], size = { orbit = [1, 1, 1] } }]", "at 1.25 s"},
      {kCamera + "sun.direction = { through = [[1, 0, 0], [-2, 0, 0]] }", "at 3.33333 s"},
      {"camera.position = [0, 0, 0]", "is at its look_at (the origin) at 0 s"},
      {"camera.position = { through = [[0, 0, 1], [0, 0, -2]] }", "at 3.33333 s"},
      {kCamera + "camera.look_at = 'ahead'", "not moving"},
      {kCamera + "camera.up = [0, 0, 1]", "line of sight at 0 s"},
      {"[camera]\nup = [0, 1, 0]\nposition = { through = [[0, 1, 1], [0, 1, -2]] }",
       "line of sight at 3.33333 s"},
      {"dimensions = 4\n[camera]\nover = [0, 0, 0, 1]\n"
       "position = { orbit = [0, 0, 1, 0], plane = 'zw' }",
       "over lies along the line of sight at 2.5 s"},
  });
}

TEST_CASE("malformed motions, and those that cannot repeat in a loop, are named") {
  check_refusals({
      {kBall + "radius = {}", "through, between or orbit"},
      {kBall + "radius = { through = [] }", "one or more"},
      {kBall + "radius = { between = [1, 2, 3] }", "a list of 2"},
      {kBall + "radius = { between = [1, 2], through = [1] }", "another form"},
      {kBall + "radius = { between = [1, 2], ease = 'linear' }", "only with through"},
      {kBall + "radius = { orbit = 1 }", "only to vectors"},
      {kBall + "radius = { through = [1, 2], times = [1] }", "a time for each"},
      {kBall + "radius = { through = [1, 2], times = [1, 1] }", "later than"},
      {kLoop + "camera.position = { orbit = [0, 0, 1], turns = 0.5 }", "camera.position.turns"},
      {kLoop + kBall + "radius = { between = [1, 2], cycles = 1.5 }", "radius.cycles"},
      {kLoop + kGroup + "layout = 'cube'\nrotate = [{ plane = 'xy', turns = 0.5 }]", "[0].turns"},
      {kLoop + kBall + "radius = { through = [1, 2], times = [0, 10] }", "cannot repeat"},
      {kLoop + kBall + "radius = { through = [1, 2], times = [0, 11] }", "within the loop"},
      {kLoop + kBall + "radius = { through = [1, 2, 1], times = [0, 3, 10] }", "accepted"},
      {kLoop + "camera.position = { orbit = [0, 0, 1], turns = 2, cycles = 0.5 }", "accepted"},
  });
}

TEST_CASE("what is not a preset is refused") {
  check_refusals({
      {"", "empty"},
      {std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16), "not a preset"},
      {"radius = 0,9", "test.toml:1:11: not valid TOML"},
      {repeated("a.", 200'000) + "a = 1", "dotted parts"},
      {"x = '\"'\n[" + repeated("\"a\" . ", 200'000) + "a]", "test.toml:2:"},
      {"a = " + repeated("[", 200'000), "not valid TOML"},
      {repeated("k", 200'000) + " = 1", "unknown key"},
  });
}

TEST_CASE("an error in an override names it") {
  const std::vector<std::pair<Override, std::string>> cases{
      {{"--set", "sphere.5.radius=1"}, "there is no sphere[5]: the preset has 1"},
      {{"--set", "tube[0].radius=1"}, "no tube[0]"},
      {{"--set", "sphere.radius=1"}, "as in sphere.0.radius"},
      {{"--set", "sphere.0.raduis=1"}, "did you mean 'radius'?"},
      {{"--set", "sphere.0.raduis="}, "did you mean 'radius'?"},
      {{"--set", "look.blom="}, "did you mean 'bloom'?"},
      {{"--set", "shel.radius=1"}, "did you mean 'shell'?"},
      {{"--set", "sphere.0.radius.x=1"}, "a single value"},
      {{"--set", "sphere.0.center.1=x"}, "center[1] must be a number"},
      {{"--set", "shell.reflectance=0,9"}, "decimal point"},
      {{"--set", "camera.position=[0,0]"}, "3 numbers"},
      {{"--set", "description=\xff"}, "UTF-8"},
      {{"--set", "shell"}, "KEY=VALUE"},
      {{"--set", "a..b=1"}, "expected a key"},
      {{"--size", "99999x99999"}, "16384"},
      {{"--size", "640"}, "WIDTHxHEIGHT"},
      {{"--size", "64.5x36"}, "whole number"},
      {{"--samples", "4294967297"}, "4096"},
      {{"--samples", "many"}, "\"auto\""},
      {{"--fps", "0"}, "video.fps"},
      {{"--fps", "1000000"}, "1000000 frames"},
      {{"--duration", "1,5"}, "must be a number"},
      {{"--duration", "inf"}, "finite"},
  };
  for (const auto& [change, cause] : cases) {
    const std::string message = refusal_of(kLight, {change});
    CHECK_THAT(message, ContainsSubstring(change.flag + " " + change.value + ": "));
    CHECK_THAT(message, ContainsSubstring(cause));
  }
  const std::string long_key = repeated("a.", 50'000) + "a";
  CHECK_THAT(refusal_of(kLight, {{"--set", long_key + "=1"}}), ContainsSubstring("dotted parts"));
  CHECK_THAT(refusal_of(kLight, {{"--set", "look={" + long_key + "=1}"}}),
             ContainsSubstring("must be a table"));
}

TEST_CASE("each limit holds from just below and just above") {
  const std::string cloud = "[[group]]\nlayout = 'cloud'\nradius = 0.005\ncount = ";
  const std::string padded = kCamera + "#" + std::string((16 << 20) - kCamera.size() - 1, 'x');
  check_refusals({
      {kCamera + "render.size = [16384, 1]", "accepted"},
      {kCamera + "render.size = [1, 16385]", "16384"},
      {kCamera + "render.size = [0, 1]", "from 1"},
      {kCamera + "render.samples = 4096", "accepted"},
      {kCamera + "render.samples = 4097", "4096"},
      {kCamera + cloud + "100000", "accepted"},
      {kCamera + cloud + "100001", "100000"},
      {kCamera + cloud + "2000000000", "100000"},
      {kLight + cloud + "100000", "limit of 100000"},
      {kGroup + "layout = 'cube'\nedges.radius = 1\n" + cloud + "99981", "limit of 100000"},
      {kCamera + "sphere = [" + repeated("{},", 100'001) + "]", "limit of 100000"},
      {kCamera + "video = { duration = 40000, fps = 25 }", "accepted"},
      {kCamera + "video = { duration = 40000.04, fps = 25 }", "1000000 frames"},
      {padded, "accepted"},
      {padded + "x", "16 MiB"},
      {kCamera + "camera.fov = 0.1", "accepted"},
      {kCamera + "camera.fov = 0.099", "from 0.1 to 179"},
      {kCamera + "camera.fov = 179", "accepted"},
      {kCamera + "camera.fov = 179.01", "from 0.1 to 179"},
      {kCamera + "camera.projection = 'fisheye'\ncamera.fov = 360", "accepted"},
      {kCamera + "camera.projection = 'fisheye'\ncamera.fov = 360.01", "to 360"},
      {kCamera + "shell.reflectance = { between = [0, 1] }", "accepted"},
      {kCamera + "shell.reflectance = 1.0001", "from 0 to 1"},
      {kCamera + "shell.reflectance = -0.0001", "from 0 to 1"},
  });
}

}  // namespace
}  // namespace infinisphere
