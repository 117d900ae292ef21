#include <sstream>

#include "cli/harness.h"
#include "cli/values.h"
#include "support/catch.h"

using namespace infinisphere;
using namespace infinisphere::testing;

namespace {

const std::string kOneLight = R"(
[shell]
[[sphere]]
center = [0, 0, 0]
radius = 0.2
[camera]
position = [0, 0, 0.8]
[render]
size = [64, 36]
)";

}  // namespace

TEST_CASE("values are read whole") {
  using namespace cli;
  CHECK(parse_integer("+7", 1, 7) == 7);
  CHECK(parse_number("-1.5e1") == -15);
  CHECK(parse_frames("7") == std::pair(7, 7));
  CHECK(parse_frames("3-9") == std::pair(3, 9));
  CHECK(parse_shard("7/8") == std::pair(7, 8));
  CHECK(parse_pixel("4,5") == std::pair(4, std::optional(5)));
  CHECK(parse_sweep("-1.5..-.5") == std::pair(-1.5, -0.5));
  CHECK(parse_sweep("20") == std::pair(20.0, 20.0));
  CHECK(parse_assignment("a=b=c") == std::pair<std::string, std::string>("a", "b=c"));

  for (const char* text : {"", "0", "8", "1.0", "1x", " 1", "0x1", "+-1", "4294967297"}) {
    CHECK_THROWS(parse_integer(text, 1, 7));
  }
  for (const char* text : {"", "1,5", "nan", "inf", "1e999", "1s", "--1"}) {
    CHECK_THROWS(parse_number(text));
  }
  for (const char* text : {"9-3", "-3", "3-", "1-2-3", "99999999999"}) {
    CHECK_THROWS(parse_frames(text));
  }
  for (const char* text : {"8/8", "0/0", "1", "-1/4"}) CHECK_THROWS(parse_shard(text));
  for (const char* text : {"1.5,2", "-1,0", "1,2,3", ","}) CHECK_THROWS(parse_pixel(text));
  for (const char* text : {"1..", "..2", "1...2", "1..2..3"}) CHECK_THROWS(parse_sweep(text));
}

TEST_CASE("a bad command line exits 2, names the cause and writes nothing") {
  const auto [words, cause] = GENERATE(table<Words, std::string>({
      {Words(), "no command"},
      {{"vidoe", "one.toml"}, "did you mean 'video'"},
      {{"--verison"}, "did you mean '--version'"},
      {{"still"}, "needs a preset"},
      {{"still", "aurroa"}, "aurora"},
      {{"presets", "aurroa"}, "aurora"},
      {{"still", "one.toml", "stray"}, "'stray'"},
      {{"still", "one.toml", "--smaples", "4"}, "did you mean '--samples'"},
      {{"still", "one.toml", "-size", "8x8"}, "did you mean '--size'"},
      {{"still", "one.toml", "--fps", "30"}, "--fps does not apply to 'still'"},
      {{"still", "one.toml", "-0o"}, "unknown option '-0o'"},
      {{"still", "one.toml", "--size", "99999x99999"}, "--size"},
      {{"still", "one.toml", "--samples", "4294967297"}, "--samples"},
      {{"still", "one.toml", "--time", "1,5"}, "decimal point"},
      {{"still", "one.toml", "--time", "-1"}, "negative"},
      {{"still", "one.toml", "--threads", "0"}, "from 1 to 1024"},
      {{"still", "one.toml", "--threads", "1025"}, "from 1 to 1024"},
      {{"still", "one.toml", "--draft=no"}, "takes no value"},
      {{"still", "one.toml", "-o", "a.xyz"}, "xyz"},
      {{"still", "one.toml", "-o", "--draft"}, "followed by '--draft'"},
      {{"still", "one.toml", "-o"}, "needs a value"},
      {{"still", "one.toml", "-o", ""}, "needs a value"},
      {{"still", "one.toml", "--output="}, "needs a value"},
      {{"video", "one.toml", "--frames", "9-3"}, "backward"},
      {{"check", "one.toml", "--set", "sphere.5.radius=1"}, "sphere"},
      {{"check", "one.toml", "--set", "shell"}, "KEY=VALUE"},
      {{"check", std::string(100000, 'a')}, "too long"},
      {{"check", "one.toml", "--" + std::string(100000, 'a')}, "too long"},
      {{"check", "one.toml", "--set", "description=" + std::string(16373, 'a')}, "too long"},
      {{"check", "one.toml", "--\x1b[2J"}, "\\x1b[2J"},
  }));
  const Sandbox box;
  box.write("one.toml", kOneLight);
  const Outcome outcome = box.run(words);
  INFO(cause);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring(cause));
  CHECK(outcome.err.size() < 2000);
  CHECK(outcome.out.empty());
  CHECK(box.files() == Words{"one.toml"});
}

TEST_CASE("an argument may reach the limit on its length") {
  const Outcome outcome =
      Sandbox().run({"presets", "circle", "--set", "description=" + std::string(16372, 'a')});
  CHECK(outcome.status == 0);
}

TEST_CASE("help and the version go to standard output") {
  const Sandbox box;
  const Outcome overview = box.run({"--help"});
  CHECK(overview.status == 0);
  for (const std::string name : {"video", "still", "plot", "trace", "view", "check", "presets"}) {
    CHECK_THAT(overview.out, ContainsSubstring("  " + name + " "));
    const Outcome help = box.run({name, "--help"});
    CHECK(help.status == 0);
    CHECK_THAT(help.out, ContainsSubstring("--set KEY=VALUE"));
    CHECK_THAT(help.out, ContainsSubstring("Examples:\n  infinisphere " + name));
  }
  CHECK_THAT(box.run({"--version"}).out,
             ContainsSubstring("SIMD target: ") && ContainsSubstring("FFmpeg: "));
}

TEST_CASE("output that cannot be written is a failure") {
  const Outcome outcome =
      Sandbox().run_tool(Words{"sh", "-c", R"("$@" > /dev/full)", "sh"} + program({"presets"}));
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, ContainsSubstring("No space left"));
}

TEST_CASE("presets lists names first, and prints presets that load") {
  const Sandbox box;
  std::string first;
  std::istringstream(box.run({"presets"}).out) >> first;
  CHECK(first == "aurora");

  box.write("mine.toml", box.run({"presets", "circle", "--set", "video.duration=2"}).out);
  CHECK_THAT(box.run({"check", "mine.toml"}).out, ContainsSubstring("60 frames"));
}

TEST_CASE("check sums a preset up, and warns only with cause") {
  const Sandbox box;
  box.write("one.toml", kOneLight);
  const auto check = [&box](const Words& options) {
    const Outcome outcome = box.run(Words{"check", "one.toml"} + options);
    CHECK(outcome.status == 0);
    return outcome.out + outcome.err;
  };
  CHECK_THAT(check({}), ContainsSubstring("300 frames") && ContainsSubstring("1 sphere") &&
                            ContainsSubstring("estimate") && !ContainsSubstring("warning"));
  CHECK_THAT(check({"--set", "sphere.0.color=black"}), ContainsSubstring("black throughout"));
  CHECK_THAT(check({"--set", "sphere.0.intensity={through=[0,0,1],times=[0,5,5.1]}"}),
             ContainsSubstring("black from 0 s to 4."));
  // The camera covers 1.6 in 10 s, so it is within 0.2 of the centre for 2.5 s.
  CHECK_THAT(check({"--set", "camera.position={through=[[0,0,0.8],[0,0,-0.8]]}", "--set",
                    "camera.look_at=ahead"}),
             ContainsSubstring("inside sphere[0] from 3.75 s to 6.25 s"));
  // One ball of two pixels' width in a large picture is not black.
  CHECK_THAT(check({"--set", "render.size=[640,360]", "--set", "sphere.0.radius=0.003", "--set",
                    "render.max_bounces=0", "--set", "video.duration=0.1"}),
             !ContainsSubstring("black"));
}
