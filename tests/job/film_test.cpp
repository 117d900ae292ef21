#include <algorithm>

#include "job/jobs.h"
#include "output/encoder.h"

using namespace infinisphere;
using namespace infinisphere::testing;

TEST_CASE("a joined film has every frame, on time, with no step at a seam") {
  struct Case {
    const char* codec;
    const char* name;
    int frames;  // the last segment has one or two
  };
  const Case film =
      GENERATE(Case{"h264", "a.mp4", 121}, Case{"h264", "a.mkv", 62}, Case{"h264", "a.mov", 1},
               Case{"h264", "a.mp4", 1}, Case{"hevc", "a.mp4", 122}, Case{"hevc", "a.mkv", 121},
               Case{"vp9", "a.webm", 121}, Case{"vp9", "a.mp4", 122}, Case{"av1", "a.mp4", 121},
               Case{"av1", "a.webm", 122}, Case{"prores", "a.mov", 9}, Case{"prores", "a.mkv", 5},
               Case{"hap", "a.mov", 9}, Case{"ffv1", "a.mkv", 9});
  CAPTURE(film.codec, film.name, film.frames);
  const Sandbox box;
  Job job = job_for(box, film.name, film.codec, film.frames);
  job.encoding.rate = {30000, 1001};
  if (film.codec == std::string("hap") && !has_encoder("hap")) {  // as in conda-forge's FFmpeg
    CHECK_THROWS_WITH(make(job), ContainsSubstring("built without hap"));
    return;
  }
  make(job);
  CHECK(box.files() == Words{film.name});

  const std::string report = probe(box, film.name, "stream:frame=pts_time");
  const std::vector<double> times = values_of(report, "pts_time");
  REQUIRE(std::ssize(times) == film.frames);
  for (int i = 0; i < film.frames; ++i) CHECK(times[i] == Approx(i * 1.001 / 30).margin(6e-4));
  CHECK_THAT(report, ContainsSubstring("avg_frame_rate=30000/1001"));
  CHECK_THAT(report, ContainsSubstring("codec_name=" + std::string(film.codec)));
  CHECK_THAT(report, ContainsSubstring("color_primaries=bt709"));
  CHECK_THAT(report, ContainsSubstring("color_transfer=iec61966-2-1"));
  const bool rgb = job.encoding.layout() == Layout::rgb8;
  if (!rgb) CHECK_THAT(report, ContainsSubstring("color_range=tv\ncolor_space=bt709"));
  if (job.encoding.codec->name == "hevc" && film.name == std::string("a.mp4")) {
    CHECK_THAT(report, ContainsSubstring("codec_tag_string=hvc1"));
  }

  std::string decoded =
      decode(box, film.name, rgb ? "rgb24" : std::string(job.encoding.recipe().pixel_format));
  std::string expected = waves(kSmall, job.encoding.layout(), film.frames);
  REQUIRE(decoded.size() == expected.size());
  if (job.encoding.layout() == Layout::yuv422_10) {
    for (std::string* bytes : {&decoded, &expected}) {
      const auto* words = reinterpret_cast<const uint16_t*>(bytes->data());
      for (size_t i = 0; i < bytes->size() / 2; ++i) (*bytes)[i] = words[i] >> 2;
      bytes->resize(bytes->size() / 2);
    }
  }
  // A frame out of place would be below 32 dB.
  const size_t frame = expected.size() / film.frames;
  for (size_t at = 0; at < expected.size(); at += frame) {
    CHECK(psnr(decoded.substr(at, frame), expected.substr(at, frame)) > 38);
  }
}

TEST_CASE("a master has ten bits") {
  for (const char* codec : {"h264", "hevc", "vp9", "av1", "prores", "ffv1"}) {
    CAPTURE(codec);
    const Sandbox box;
    Job job = job_for(box, "a.mkv", codec, 2);
    job.encoding.quality = Quality::master;
    make(job);
    CHECK_THAT(probe(box, "a.mkv", "frame=pix_fmt"), ContainsSubstring("p10"));
  }
}

TEST_CASE("FFV1 is exact at any size") {
  for (const Size size : {Size{1, 1}, Size{33, 1}, Size{257, 259}}) {
    const Sandbox box;
    Job job = job_for(box, "a.mkv", "ffv1", 5);
    job.encoding.size = size;
    make(job);
    CHECK((decode(box, "a.mkv") == waves(size, Layout::rgb8, 5)));
  }
}

TEST_CASE("a GIF has the film's colours, frames and length") {
  const int frames = GENERATE(1, 30);
  const Sandbox box;
  make(job_for(box, "a.gif", "gif", frames));
  CHECK(psnr(decode(box, "a.gif"), waves(kSmall, Layout::rgb8, frames)) > 28);
  double length = 0;
  for (const double delay : values_of(probe(box, "a.gif", "packet=duration"), "duration")) {
    length += delay;
  }
  CHECK(length == std::round(frames * 100.0 / 30));
}

TEST_CASE("an equirectangular film says so in every container") {
  for (const auto& [name, codec] :
       {std::pair{"a.mp4", "h264"}, {"a.mov", "prores"}, {"a.mkv", "ffv1"}, {"a.webm", "vp9"}}) {
    CAPTURE(name);
    const Sandbox box;
    ffmpeg(box, {"-f", "lavfi", "-i", "sine=d=1", "tone.wav"});
    Job job = job_for(box, name, codec, 3);
    job.encoding.spherical = true;
    job.soundtrack = Soundtrack{box / "tone.wav"};
    make(job);
    const std::string report = probe(box, name, "stream_side_data:frame=width");
    CHECK_THAT(report, ContainsSubstring("projection=equirectangular"));
    CHECK(values_of(report, "width").size() == 3);
  }
}

TEST_CASE("the user's options reach the encoder, and ours stay") {
  const Sandbox box;
  Job job = job_for(box, "a.mp4", "h264", 100);
  job.encoding.options = {{"crf", "31"}, {"g", "25"}, {"x264-params", "bframes=1"}};
  make(job);
  for (const char* setting : {"crf=31.0", "bframes=1", "stitchable=1"}) {
    CHECK(box.read("a.mp4").find(setting) != std::string::npos);
  }
  const auto keys = values_of(probe(box, "a.mp4", "frame=key_frame"), "key_frame");
  REQUIRE(keys.size() == 100);
  for (int frame = 0; frame < 100; ++frame) CHECK(keys[frame] == (frame % 25 == 0));
}
