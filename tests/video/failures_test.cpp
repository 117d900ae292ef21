#include <csignal>
#include <list>
#include <random>
#include <thread>

#include "video/preset.h"

using namespace infinisphere::testing;
namespace fs = std::filesystem;

namespace {

// 480 frames, in 16 segments.
Words long_film(const std::string& name) {
  return {"video",     "p.toml", "-o",         name, "--codec",   "ffv1",
          "--samples", "16",     "--duration", "16", "--threads", "1"};
}

int finished_segments(const Sandbox& box) {
  int count = 0;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(box / "a.mkv.parts", absent)) {
    count += entry.path().extension() == ".nut";
  }
  return count;
}

void check_equals_one_run(const Sandbox& box) {
  static const std::string expected = [] {
    const Studio other;
    succeed(other.run(long_film("a.mkv")));
    return decode(other, "a.mkv");
  }();
  CHECK((decode(box, "a.mkv") == expected));
  CHECK(box.files() == Words{"a.mkv", "p.toml"});
}

// To a program that ignores SIGXFSZ, a limit on the size of files is a full disk.
Outcome run_with_room(const Sandbox& box, size_t bytes, const Words& arguments) {
  return box.run_tool(Words{"prlimit", "--fsize=" + std::to_string(bytes)} + program(arguments));
}

}  // namespace

TEST_CASE("a signal ends a film with word of how to go on, and the older film intact") {
  const Studio box;
  box.write("a.mkv", "older");
  for (const int signal : {SIGINT, SIGTERM}) {
    const int before = finished_segments(box);
    Process process = box.start(long_film("a.mkv"));
    REQUIRE(eventually([&] { return finished_segments(box) > before; }));
    process.signal(signal);
    const Outcome outcome = process.wait();
    CHECK(outcome.status == 130);
    CHECK_THAT(outcome.err, ContainsSubstring(std::to_string(30 * finished_segments(box)) +
                                              " of 480 frames are kept in 'a.mkv.parts'"));
    CHECK(box.read("a.mkv") == "older");
  }
  for (const Words& change : {Words{"--set", "sphere.0.radius=0.1"}, {"--samples", "1"}}) {
    CHECK_THAT(succeed(box.run(long_film("a.mkv") + change)).err,
               ContainsSubstring("Rendered 480 frames"));
  }
  CHECK_THAT(succeed(box.run(long_film("a.mkv") + Words{"--threads", "2"})).err,
             ContainsSubstring("Resuming"));
  check_equals_one_run(box);
}

TEST_CASE("a film that is killed at random points comes out the same") {
  const Studio box;
  std::mt19937 random(7);
  for (int kills = 0; kills < 5 && !fs::exists(box / "a.mkv"); ++kills) {
    Process process = box.start(long_film("a.mkv"));
    REQUIRE(eventually([&] { return !process.err().empty(); }));
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 100'000));
  }
  succeed(box.run(long_film("a.mkv")));
  check_equals_one_run(box);
}

TEST_CASE("shards and whole runs may work on one film at once") {
  const Studio box;
  const bool sharded = GENERATE(true, false);
  std::list<Process> processes;
  for (const char* shard : {"0/3", "1/3", "2/3"}) {
    processes.emplace_back(
        program(long_film("a.mkv") + (sharded ? Words{"--shard", shard} : Words{})), box.path());
  }
  for (Process& process : processes) succeed(process.wait());
  if (sharded) {
    CHECK_FALSE(fs::exists(box / "a.mkv"));
    CHECK_THAT(succeed(box.run(long_film("a.mkv"))).err, ContainsSubstring("Rendered 0 frames"));
  }
  check_equals_one_run(box);
}

TEST_CASE("a full disk fails clearly, and loses nothing that was finished") {
  const Studio box;
  box.write("a.bmp", "older");
  const Outcome still = run_with_room(box, 4000, {"still", "p.toml", "-o", "a.bmp"});
  CHECK(still.status == 1);
  CHECK_THAT(still.err, ContainsSubstring("cannot write 'a.bmp'"));
  CHECK(box.read("a.bmp") == "older");
  fs::remove(box / "a.bmp");

  // No less, since clang's OpenMP starts by making a file of 1024 bytes.
  CHECK(run_with_room(box, 2000, long_film("a.mkv")).status == 1);
  CHECK(box.files() == Words{"p.toml"});

  // Room for any segment, but not for the film.
  succeed(box.run(long_film("a.mkv")));
  const size_t room = fs::file_size(box / "a.mkv") / 2;
  box.write("a.mkv", "older");
  const Outcome join = run_with_room(box, room, long_film("a.mkv"));
  CHECK(join.status == 1);
  CHECK_THAT(join.err, ContainsSubstring("480 of 480 frames are kept"));
  CHECK(box.read("a.mkv") == "older");
  CHECK_THAT(succeed(box.run(long_film("a.mkv"))).err, ContainsSubstring("Rendered 0 frames"));
  check_equals_one_run(box);
}
