#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "job/jobs.h"

using namespace infinisphere;
using namespace infinisphere::testing;

namespace {

constexpr double kRate = 8000;

// Silence, and then a tone from `onset` on.
void make_sound(const Sandbox& box, const std::string& name, double onset, double length, int rate,
                int channels = 1, const Words& options = {}) {
  const std::string tone = fmt::format("0.5*sin(2000*t)*gte(t\\,{})", onset);
  const std::string source =
      fmt::format("aevalsrc={}:s={}:d={}", fmt::join(Words(channels, tone), "|"), rate, length);
  ffmpeg(box, Words{"-f", "lavfi", "-i", source} + options + Words{"file:" + name});
}

struct Heard {
  double onset;
  double length;
};

Heard listen(const Sandbox& box, const std::string& name) {
  const std::string bytes =
      ffmpeg(box, {"-i", name, "-vn", "-af", "pan=mono|c0=c0", "-ar", "8000", "-f", "f32le", "-"});
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), bytes.size());
  const auto loud = std::ranges::find_if(samples, [](float sample) { return sample > 0.05; });
  return {(loud - samples.begin()) / kRate, samples.size() / kRate};
}

}  // namespace

TEST_CASE("sound of any rate and layout is cut to the film, from its start") {
  struct Case {
    const char* sound;
    int rate;
    int channels;
    const char* film;
    const char* codec;
    const char* expected;
  };
  const Case c = GENERATE(Case{"a: 1%.mp3", 44100, 2, "a.mp4", "h264", "aac\nchannels=2"},
                          Case{"a.flac", 96000, 6, "a.mp4", "h264", "aac\nchannels=6"},
                          Case{"a.wav", 22050, 11, "a.mov", "h264", "aac\nchannels=2"},
                          Case{"a.wav", 8000, 11, "a.mov", "prores", "pcm_s24le\nchannels=11"},
                          Case{"a.wav", 11025, 6, "a.webm", "vp9", "opus\nchannels=6"},
                          Case{"a.aiff", 32000, 3, "a.mkv", "ffv1", "flac\nchannels=2"});
  CAPTURE(c.sound, c.channels, c.film);
  const Sandbox box;
  make_sound(box, c.sound, 1, 3, c.rate, c.channels);
  Job job = job_for(box, c.film, c.codec, 36);
  job.first = 6;
  job.soundtrack = Soundtrack{box / c.sound, 0.5};
  CHECK(length_of(*job.soundtrack, false) == Approx(2.5).margin(0.01));
  make(job);
  CHECK_THAT(probe(box, c.film, "stream=codec_name,channels", "a"), ContainsSubstring(c.expected));
  const Heard heard = listen(box, c.film);
  CHECK(heard.onset == Approx(0.3).margin(0.005));
  CHECK(heard.length == Approx(1).margin(0.025));
}

TEST_CASE("a gap in the sound, and its end, are silence") {
  const Sandbox box;
  make_sound(box, "a.mka", 1, 1.2, 44100, 1,
             {"-af", "asetpts=PTS+gte(T\\,0.5)/TB", "-c:a", "flac"});
  Job job = job_for(box, "a.mkv", "h264", 90);
  job.soundtrack = Soundtrack{box / "a.mka"};
  make(job);
  const Heard heard = listen(box, "a.mkv");
  CHECK(heard.onset == Approx(2).margin(0.005));
  CHECK(heard.length == Approx(3).margin(0.001));
}

TEST_CASE("sound is in step at the end of ten minutes") {
  constexpr int kFrames = 17982;
  constexpr double kLastFrame = (kFrames - 1) * 1.001 / 30;
  const Sandbox box;
  make_sound(box, "a.wav", kLastFrame, 601, 11025);
  Job job = job_for(box, "a.mp4", "h264", kFrames);
  job.encoding = {job.encoding.codec, {2, 2}, {30000, 1001}, Quality::draft};
  job.threads = 1;
  job.soundtrack = Soundtrack{box / "a.wav"};
  make(job);
  const std::vector<double> times = values_of(probe(box, "a.mp4", "packet=pts_time"), "pts_time");
  REQUIRE(times.size() == kFrames);
  CHECK(times.back() == Approx(kLastFrame).epsilon(0).margin(1e-4));
  CHECK(listen(box, "a.mp4").onset == Approx(kLastFrame).epsilon(0).margin(0.005));
}

TEST_CASE("sound that cannot be had is refused before any frame") {
  const Sandbox box;
  make_sound(box, "a.wav", 0, 1, 8000);
  box.write("text.mp3", "not sound");
  make(job_for(box, "mute.mp4", "h264", 1));
  const Words before = box.files();
  const std::pair<Soundtrack, const char*> cases[] = {{{box / "missing.wav"}, "No such file"},
                                                      {{box / "text.mp3"}, "text.mp3"},
                                                      {{box / "mute.mp4"}, "no audio"},
                                                      {{box.path()}, "not a plain file"},
                                                      {{box / "a.wav", 1e300}, "1 s of sound"}};
  for (const auto& [soundtrack, cause] : cases) {
    Job job = job_for(box, "new/a.mp4", "h264", 1);
    job.soundtrack = soundtrack;
    CHECK_THROWS_AS(make(job, 0), InputError);
    CHECK_THROWS_WITH(make(job, 0), ContainsSubstring(cause));
  }
  CHECK(box.files() == before);
}
