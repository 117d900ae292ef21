#include <csignal>
#include <map>
#include <set>
#include <sstream>

#include "cli/harness.h"
#include "math/color.h"
#include "math/vec.h"
#include "support/catch.h"

using namespace infinisphere;
using namespace infinisphere::testing;

namespace {

const std::string kEmpty = "dimensions = 2\nshell.reflectance = 1\ncamera.position = [-0.5, 0]\n";

const std::string kEverything = R"(
shell.reflectance = 0.9
camera.position = [0, 0.1, 0.8]
sphere = [{center = [0.2, 0, 0], radius = 0.2, material = "glass"}]
tube = [{from = [-0.5, 0, 0], to = [0, 0.5, 0], radius = 0.1, material = "mirror"}]
box = [{center = [0, -0.3, -0.4], size = [0.5, 0.3, 0.3], color = "gold"}]
plane = [{point = [0, -0.7, 0], normal = [0, 1, 0], material = "matte", checker = 0.2}]
)";

using Row = std::map<std::string, std::string>;

std::vector<Row> trace(const Sandbox& box, const Words& words) {
  const Outcome outcome = box.run(Words{"trace", "--format", "csv"} + words);
  REQUIRE(outcome.status == 0);
  std::istringstream lines(outcome.out);
  Words names;
  std::vector<Row> rows;
  for (std::string line; std::getline(lines, line);) {
    Words cells;
    std::istringstream stream(line);
    for (std::string cell; std::getline(stream, cell, ',');) cells.push_back(cell);
    if (names.empty()) {
      names = cells;
      continue;
    }
    rows.emplace_back();
    for (size_t i = 0; i < names.size(); ++i) rows.back()[names[i]] = cells.at(i);
  }
  return rows;
}

Vec point_of(const Row& row) {
  Vec point;
  for (int i = 0; i < 4; ++i) {
    if (const auto cell = row.find({"xyzw"[i]}); cell != row.end())
      point[i] = std::stod(cell->second);
  }
  return point;
}

}  // namespace

TEST_CASE("a ray at half the radius closes its triangle after 3,000 bounces") {
  const Sandbox box;
  box.write("empty.toml", kEmpty);
  const auto rows = trace(box, {"empty.toml", "--angle", "90", "--bounces", "3001"});
  REQUIRE(rows.size() == 3001);
  CHECK(length(point_of(rows[0]) - Vec{-0.5, std::sqrt(0.75)}) < 1e-12);
  CHECK(length(point_of(rows[3000]) - point_of(rows[0])) < 1e-9);
  CHECK(std::stod(rows[3000].at("incidence")) == Approx(30).margin(1e-9));
}

TEST_CASE("a ray keeps its distance from the centre, and ends at the limit") {
  const auto [dimensions, position] = GENERATE(table<std::string, std::string>(
      {{"2", "[0.3, 0.6]"}, {"3", "[0.3, 0.6, -1.1]"}, {"4", "[0.3, 0.6, 0.2, 0.4]"}}));
  const Sandbox box;
  box.write("empty.toml", kEmpty);
  const auto rows =
      trace(box, {"empty.toml", "--pixel", "700,300", "--set", "dimensions=" + dimensions, "--set",
                  "camera.position=" + position});
  REQUIRE(rows.size() == 10000);
  CHECK(rows[0].at("end") == "limit");
  std::set<double> distances;
  for (size_t i = 1; i < rows.size(); ++i)
    distances.insert(length(point_of(rows[i - 1]) + point_of(rows[i])) / 2);
  CHECK(*distances.begin() > 0.1);
  CHECK(*distances.rbegin() - *distances.begin() < 1e-9);
}

TEST_CASE("trace reports the colour that still draws") {
  const std::string preset = GENERATE("circle", "aurora");
  const Sandbox box;
  constexpr size_t kWidth = 48;
  const Words common{preset,  "--size", "48x9",  "--time",         "1",
                     "--set", "look=",  "--set", "render.shutter="};
  REQUIRE(box.run(Words{"still", "--samples", "1", "-o", "a.bmp"} + common).status == 0);
  const std::string bmp = box.read("a.bmp");
  Words pixels;
  for (size_t x = 0; x < kWidth; ++x) pixels = pixels + Words{"--pixel", std::to_string(x) + ",8"};

  std::map<size_t, Row> rays;
  for (const Row& row : trace(box, common + pixels)) rays[std::stoul(row.at("ray"))] = row;
  REQUIRE(rays.size() == kWidth);
  int lit = 0;
  for (const auto& [x, row] : rays) {
    // The file's first row is the picture's last, in the order blue, green, red.
    const std::string drawn = bmp.substr(bmp.size() - 9 * 3 * kWidth + 3 * x, 3);
    for (int i = 0; i < 3; ++i) {
      const double traced = std::stod(row.at(std::string("color_") + "bgr"[i]));
      CHECK(255 * srgb_from_linear(std::min(1.0, traced)) ==
            Approx(static_cast<uint8_t>(drawn[i])).margin(1.5));
      lit += traced > 0.02;
    }
  }
  CHECK(lit > 15);
}

TEST_CASE("trace prints JSON and text") {
  const Sandbox box;
  const Words one{"trace", "circle", "--bounces", "1", "--set", "camera.position=[-1.5,0]"};
  CHECK(box.run(one + Words{"--format", "json"}).out == R"({"rays": [
  {"origin": [-1.5, 0], "direction": [1, 0], "end": "limit", "color": [0, 0, 0], "hits": [
    {"point": [1, 0], "surface": "shell", "action": "reflect", "incidence": 0, "weight": [0.9, 0.9, 0.9]}]}
]}
)");
  CHECK_THAT(box.run(one).out, ContainsSubstring("cut short"));
  CHECK_THAT(box.run({"trace", "circle", "--angle", "12"}).out,
             ContainsSubstring("absorbed by sphere[0] with no bounce"));
  CHECK_THAT(box.run({"trace", "circle", "--angle", "-170"}).out, ContainsSubstring("escaped"));
}

TEST_CASE("rays and plots that cannot be are refused") {
  const auto [words, cause] = GENERATE(table<Words, std::string>({
      {{"trace", "aurora", "--angle", "10"}, "only in 2D"},
      {{"trace", "aurora", "--pixel", "10"}, "X,Y"},
      {{"trace", "circle", "--size", "64x8", "--pixel", "64,0"}, "last pixel is 63,7"},
      {{"trace", "circle", "--size", "64x8", "--pixel", "0,8"}, "outside the picture"},
      {{"trace", "circle", "--format", "jsno"}, "did you mean 'json'"},
      {{"trace", "circle", "--fan", "0"}, "from 1 to 100000"},
      {{"trace", "circle", "--fan", "100001"}, "from 1 to 100000"},
      {{"trace", "circle", "--bounces", "1048577"}, "from 0 to 1048576"},
      {{"plot", "aurora", "--pixel", "0,0", "--set", "camera.projection=fisheye"}, "circle"},
      {{"plot", "circle", "--angle", "0..9", "-o", "a/b.svg"}, "moving plot"},
      {{"plot", "circle", "--kind", "phase", "--set", "shell=", "-o", "a/b.png"}, "[shell]"},
      {{"plot", "circle", "--kind", "path"}, "did you mean 'paths'"},
      {{"plot", "circle", "--theme", "blue"}, "dark, light"},
      {{"plot", "circle", "-o", "a.xyz"}, ".svg"},
      {{"plot", "circle", "-o", "a.mp4", "--size", "65x36"}, "64"},
      {{"plot", "circle", "-o", "a.mp4", "--time", "1"}, "--time"},
  }));
  const Sandbox box;
  const Outcome outcome = box.run(words);
  INFO(cause);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring(cause));
  CHECK(box.files().empty());
}

TEST_CASE("every kind is drawn in each theme, dimension and format") {
  const Sandbox box;
  box.write("all.toml", kEverything);
  const std::map<std::string, std::string> signatures{
      {"png", "\x89PNG"}, {"svg", "<?xml"}, {"pdf", "%PDF"}};
  std::set<std::string> files;
  for (const std::string preset : {"circle", "all.toml"}) {
    for (const std::string kind : {"paths", "phase", "bounces"}) {
      for (const auto& [format, signature] : signatures) {
        const Outcome outcome =
            box.run({"plot", preset, "--kind", kind, "--fan", "3", "--size", "320x180", "--theme",
                     format == "pdf" ? "light" : "dark", "-o", "a." + format});
        INFO(preset << ' ' << kind << ' ' << format << ' ' << outcome.err);
        REQUIRE(outcome.status == 0);
        CHECK(box.read("a." + format).starts_with(signature));
        files.insert(box.read("a." + format));
      }
    }
  }
  CHECK(files.size() == 18);
}

TEST_CASE("a plot of any shape or scale is drawn") {
  const Words options =
      GENERATE(Words{"--size", "1x1"}, Words{"--size", "2000x3"},
               Words{"--size", "90x160", "--bounces", "0"},
               Words{"--size", "160x90", "--fan", "200", "--set", "camera.position=[-1e6,0]",
                     "--set", "camera.fov=0.1"},
               Words{"--size", "160x90", "--set", "sphere.0={center=[0,-1e6],radius=999999.5}"},
               Words{"--size", "160x90", "--set", "shell=", "--set", "sphere="});
  const Sandbox box;
  for (const std::string kind : {"paths", "bounces"}) {
    const Outcome outcome = box.run(Words{"plot", "circle", "--kind", kind} + options);
    INFO(outcome.err);
    CHECK(outcome.status == 0);
  }
  CHECK(box.files() == Words{"circle-bounces.png", "circle-paths.png"});
}

TEST_CASE("an interrupted trace exits 130") {
  const Sandbox box;
  box.write("empty.toml", kEmpty);
  Process process = box.start({"trace", "empty.toml", "--fan", "100"});
  REQUIRE(eventually([&] { return !process.out().empty(); }));
  process.signal(SIGTERM);
  CHECK(process.wait().status == 130);
}

TEST_CASE("a description stays text") {
  const Sandbox box;
  REQUIRE(
      box.run({"plot", "circle", "-o", "a.svg", "--set", "description=<b>R&D</b> {} %s"}).status ==
      0);
  CHECK_THAT(box.read("a.svg"),
             ContainsSubstring("&lt;b&gt;R&amp;D&lt;/b&gt; {} %s") && !ContainsSubstring("<b>"));
}

TEST_CASE("a plot moves, and is not resumed from another plot's frames") {
  const Sandbox box;
  const Words film{"plot", "circle", "--size", "160x90", "--fps", "3", "--duration", "1"};
  REQUIRE(box.run(film + Words{"--angle", "-20..20", "-o", "%d.png"}).status == 0);
  REQUIRE(box.files() == Words{"0.png", "1.png", "2.png"});
  const std::string first = box.read("0.png");
  CHECK(first != box.read("2.png"));
  REQUIRE(box.run(film + Words{"--angle", "5..20", "-o", "%d.png"}).status == 0);
  CHECK(first != box.read("0.png"));
  REQUIRE(box.run(film + Words{"-o", "a.mp4"}).status == 0);
  CHECK(box.read("a.mp4").substr(4, 4) == "ftyp");
}
