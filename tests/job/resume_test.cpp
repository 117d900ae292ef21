#include <algorithm>
#include <future>
#include <numeric>
#include <set>

#include "job/frame_loop.h"
#include "job/jobs.h"
#include "output/encoder.h"

using namespace infinisphere;
using namespace infinisphere::testing;
namespace fs = std::filesystem;

namespace {

std::vector<int> range(int first, int last) {
  std::vector<int> frames(last - first + 1);
  std::iota(frames.begin(), frames.end(), first);
  return frames;
}

}  // namespace

// A film of 20 frames has segments of 4.
TEST_CASE("a film goes on from its finished segments") {
  const Sandbox box;
  box.write("a.mkv", "older");
  Job job = job_for(box, "a.mkv", "ffv1", 20);
  CHECK_THROWS_WITH(make(job, 10), ContainsSubstring("8 of 20 frames are kept"));
  CHECK(box.read("a.mkv") == "older");
  const Words kept = box.files();
  REQUIRE(kept.size() == 4);

  SECTION("on any number of threads") {
    job.threads = 1;
    CHECK(make(job) == range(8, 19));
  }
  SECTION("but for one that was damaged") {
    std::string bytes = box.read(kept[3]);
    bytes[bytes.size() / 2] ^= 1;
    box.write(kept[3], bytes);
    CHECK(make(job) == range(4, 19));
  }
  CHECK((decode(box, "a.mkv") == waves(kSmall, Layout::rgb8, 20)));
  CHECK(box.files() == Words{"a.mkv"});
}

TEST_CASE("another job neither uses nor deletes those segments") {
  const Sandbox box;
  const Job job = job_for(box, "a.mkv", "ffv1", 20);
  CHECK_THROWS_AS(make(job, 10), Interrupted);
  std::vector<Job> others(6, job);
  others[0].fingerprint = "other";
  others[1].encoding.size.width += 2;
  others[2].encoding.rate = {25, 1};
  others[3].encoding.quality = Quality::master;
  others[4].encoding.options = {{"coder", "1"}};
  others[5].last = 7;
  for (const Job& other : others) CHECK(make(other) == range(0, other.last));
  CHECK(make(job) == range(8, 19));
}

TEST_CASE("shards draw each frame once, and the join draws what is missing") {
  const Sandbox box;
  Job job = job_for(box, "a.mkv", "ffv1", 20);
  std::multiset<int> drawn;
  for (const auto shard : {std::optional(Shard{2, 3}), std::optional(Shard{0, 3}),
                           std::optional(Shard{0, 3}), std::optional<Shard>()}) {
    CHECK_FALSE(fs::exists(box / "a.mkv"));
    job.shard = shard;
    for (const int frame : make(job)) drawn.insert(frame);
  }
  CHECK(std::vector(drawn.begin(), drawn.end()) == range(0, 19));
  CHECK((decode(box, "a.mkv") == waves(kSmall, Layout::rgb8, 20)));
}

TEST_CASE("a run waits for a segment that another has, and takes over if that one fails") {
  const Sandbox box;
  const Job job = job_for(box, "a.mkv", "ffv1", 20);
  const Cancel never = false;
  std::promise<void> claimed;
  std::promise<void> waiting;
  auto other = std::async(std::launch::async, [&] {
    const auto fail = [&](int, Picture&) {
      claimed.set_value();
      waiting.get_future().wait();
      throw std::runtime_error("broken");
    };
    run_job(
        job, fail, [](const Progress&) {}, never);
  });
  claimed.get_future().wait();
  std::once_flag once;
  const auto report = [&](const Progress& progress) {
    if (progress.stage != Progress::Stage::waiting) return;
    std::call_once(once, [&] {
      CHECK(progress.rendered == 16);
      waiting.set_value();
    });
  };
  run_job(job, draw_waves, report, never);
  CHECK_THROWS_WITH(other.get(), ContainsSubstring("broken"));
  CHECK((decode(box, "a.mkv") == waves(kSmall, Layout::rgb8, 20)));
}

TEST_CASE("numbered stills are skipped only if this job finished them") {
  const Sandbox box;
  Job job = job_for(box, "%02d.png", "png", 12);
  job.first = 8;
  CHECK_THROWS_WITH(make(job, 10), ContainsSubstring("2 of 4 frames"));
  CHECK(make(job) == range(10, 11));
  CHECK(box.files() == Words{"08.png", "09.png", "10.png", "11.png"});
  box.write("09.png", box.read("09.png").substr(0, 200));
  box.write("10.png", box.read("11.png"));
  CHECK(make(job) == range(9, 10));
  job.fingerprint = "other";
  CHECK(make(job) == range(8, 11));
}

TEST_CASE("the loop writes on all its threads at once, with a bounded number of pictures") {
  constexpr int kWriters = 3;
  const Encoding encoding{&codec_named("png"), {8, 8}};
  std::set<const uint8_t*> pictures;
  const FrameSource source = [&](int, Picture& picture) { pictures.insert(picture.row(0)); };
  std::atomic<int> started = 0;
  std::atomic<int> kept = 0;
  const Cancel never = false;
  FrameLoop loop(encoding, kWriters, source, kept, never);
  const auto write = [&](const Picture&) {
    ++started;
    if (!eventually([&] { return started >= kWriters; })) throw std::runtime_error("alone");
  };
  for (int frame = 0; frame < 1000; ++frame) loop.add(frame, write, 1);
  loop.finish();
  CHECK(kept == 1000);
  CHECK(pictures.size() <= 16);
}

TEST_CASE("a stream's headers, which segments must share, do not depend on the threads") {
  for (const char* codec : {"h264", "hevc", "av1", "vp9", "prores", "ffv1"}) {
    CAPTURE(codec);
    const auto headers = [&](int threads) {
      const VideoEncoder encoder({&codec_named(codec), {640, 360}}, threads);
      const AVCodecContext& context = encoder.context();
      return std::vector(context.extradata, context.extradata + context.extradata_size);
    };
    CHECK(headers(1) == headers(2));
    CHECK(headers(1) == headers(64));
  }
}
