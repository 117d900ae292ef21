#include <csignal>

#include "cli/harness.h"
#include "support/catch.h"

using namespace infinisphere::testing;

namespace {

constexpr int kWidth = 800;
constexpr int kHeight = 450;

const std::string kBall = R"(
sphere = [{center = [0, 0, 0], radius = 0.2, color = "lime"}]
camera.position = [0, 0, 1]
render.size = [160, 90]
)";

// An X server of the test's own, whose screen is a file. A cursor would cover pixels in it.
struct Screen {
  Sandbox folder;
  Process server{{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir",
                  folder.path(), "-screen", "0", "800x450x24"},
                 folder.path()};
  Words environment;

  Screen() {
    REQUIRE(eventually([this] { return server.out().ends_with('\n'); }));
    environment = {"env", "SDL_VIDEODRIVER=x11",
                   "DISPLAY=:" + std::to_string(std::stoi(server.out()))};
  }
  // Killed outright, it would leave its socket behind.
  ~Screen() {
    server.signal(SIGTERM);
    server.wait();
  }

  void xdotool(const Words& words) const {
    REQUIRE(folder.run_tool(environment + Words{"xdotool"} + words).status == 0);
  }

  // The file is a header, and then rows of blue, green, red and a spare byte.
  uint32_t pixel(int x, int y) const {
    const std::string file = folder.read("Xvfb_screen0");
    const size_t at = file.size() - size_t{4} * kWidth * kHeight + size_t{4} * (y * kWidth + x);
    const auto byte = [&](size_t i) {
      return static_cast<uint32_t>(static_cast<uint8_t>(file[at + i]));
    };
    return byte(2) << 16 | byte(1) << 8 | byte(0);
  }
  bool shows(int x, int y, uint32_t color) const {
    return eventually([&] { return pixel(x, y) == color; });
  }
};

}  // namespace

TEST_CASE("with no display, view points to still") {
  const Sandbox box;
  const Outcome outcome = box.run_tool(
      Words{"env", "-u", "DISPLAY", "SDL_VIDEODRIVER=x11,offscreen"} + program({"view", "circle"}));
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("infinisphere still"));
  CHECK(box.run({"view", "circle", "--size", "0x0"}).status == 2);
}

TEST_CASE("a real window shows, reloads, flies and keeps what was found") {
  const Screen screen;
  const Sandbox box;
  const auto save = [&box](const std::string& text) {
    box.write("new", text);
    std::filesystem::rename(box / "new", box / "ball.toml");
  };
  save(kBall);
  Process view(screen.environment + program({"view", "ball.toml", "--size", "800x450"}),
               box.path());
  REQUIRE(screen.shows(400, 225, 0x00ff00));
  screen.xdotool({"search", "--name", "infinisphere", "windowfocus", "--sync"});

  save("background = 'blue'" + kBall);
  REQUIRE(screen.shows(20, 200, 0x0000ff));
  save("background = 'bleu'" + kBall);
  REQUIRE(eventually([&] { return screen.pixel(400, 11) >> 16 > 100; }));  // the error's red box
  CHECK(screen.pixel(20, 200) == 0x0000ff);
  save("background = 'blue'" + kBall);
  REQUIRE(screen.shows(400, 11, 0x0000ff));

  // The path's inset covers the sky on the far side.
  screen.xdotool({"mousemove", "380", "225", "click", "1"});
  REQUIRE(eventually([&] { return screen.pixel(780, 200) != 0x0000ff; }));
  screen.xdotool({"key", "Escape"});
  REQUIRE(screen.shows(780, 200, 0x0000ff));

  // Looking to the right moves the ball to the left, and flying left takes it away again.
  screen.xdotool({"key", "k", "mousedown", "1", "mousemove", "580", "225", "mouseup", "1"});
  REQUIRE(screen.shows(200, 225, 0x00ff00));
  screen.xdotool({"key", "k", "key", "p", "keydown", "a"});
  REQUIRE(screen.shows(200, 225, 0x0000ff));
  screen.xdotool({"keyup", "a", "key", "c"});

  screen.xdotool({"search", "--name", "infinisphere", "windowsize", "400", "225"});
  REQUIRE(screen.shows(200, 112, 0x00ff00));

  REQUIRE(eventually([&] { return std::filesystem::exists(box / "ball.png"); }));
  const int status = GENERATE(0, 1, 130);
  if (status == 0) screen.xdotool({"key", "Escape"});
  if (status == 1) screen.xdotool({"search", "--name", "infinisphere", "windowkill"});
  if (status == 130) view.signal(SIGTERM);
  const Outcome outcome = view.wait();
  INFO(outcome.err);
  CHECK(outcome.status == status);
  CHECK_THAT(outcome.out, ContainsSubstring("ball-flight.toml"));
  CHECK(box.files() == Words{"ball-flight.toml", "ball.png", "ball.toml"});
  CHECK(box.run({"video", "ball-flight.toml", "--fps", "1"}).status == 0);
}
