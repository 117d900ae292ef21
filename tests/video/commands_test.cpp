#include <algorithm>

#include "video/preset.h"

using namespace infinisphere::testing;

TEST_CASE("without -o, the name is a free one from the preset and the codec") {
  const Studio box;
  CHECK(succeed(box.still({})).out == "p.png\n");
  CHECK(succeed(box.still({})).out == "p-2.png\n");
  const Outcome film = succeed(box.video({"--threads", "2"}));
  CHECK(film.out == "p.mp4\n");
  CHECK_THAT(film.err, ContainsSubstring("0/12 frames, 2 threads\n"));
  CHECK(film.err.ends_with(" p.mp4\n"));
  CHECK(succeed(box.video({"-q", "--draft"})).err.empty());
  succeed(box.video({"--codec", "ProRes"}));
  CHECK(box.files() == Words{"p-2.mp4", "p-2.png", "p.mov", "p.mp4", "p.png", "p.toml"});
}

TEST_CASE("a film's frame is the still at its time, motion blur included") {
  const Studio box;
  const Words blur{"--set", "render.shutter=1"};
  succeed(box.still({"--time", "0.2", "-o", "sharp.bmp"}));
  succeed(box.still(blur + Words{"--time", "0.2", "-o", "a.png"}));
  succeed(box.video(blur + Words{"--frames", "6", "-o", "a.mkv", "--codec", "ffv1"}));
  succeed(box.video(blur + Words{"--frames", "6-7", "-o", "new/%03d.tga"}));
  const std::string still = decode(box, "a.png");
  CHECK((decode(box, "a.mkv") == still));
  CHECK((decode(box, "new/006.tga") == still));
  CHECK((decode(box, "new/007.tga") != still));
  CHECK((decode(box, "sharp.bmp") != still));
}

TEST_CASE("a film has the colours of the stills") {
  const Studio box;
  box.write("p.toml", "background = '#20c0e8'\n[camera]\nposition = [0, 0, 1]\n");
  const Words small{"--size", "64x48", "--frames", "0"};
  for (const Words& options : {Words{"-o", "a.mp4"},
                               {"-o", "b.mp4", "--quality", "master"},
                               {"-o", "a.webm"},
                               {"-o", "a.mov", "--codec", "prores"},
                               {"-o", "a.gif"},
                               {"-o", "a.png", "--quality", "master"}}) {
    CAPTURE(options);
    succeed(box.video(options + small));
    const std::string pixels = decode(box, options[1]);
    const int expected[] = {0x20, 0xc0, 0xe8};
    for (int channel = 0; channel < 3; ++channel) {
      double sum = 0;
      for (size_t i = channel; i < pixels.size(); i += 3) sum += static_cast<uint8_t>(pixels[i]);
      CHECK(sum / (64 * 48) == Approx(expected[channel]).margin(2));
    }
  }
}

TEST_CASE("a film may have the longest name that a file can") {
  const Studio box;
  const std::string name = std::string(251, 'x') + ".mp4";
  succeed(box.video({"-o", name}));
  CHECK(box.files() == Words{"p.toml", name});
}

TEST_CASE("OMP_NUM_THREADS is obeyed up to the limit of --threads") {
  const Studio box;
  for (const auto& [asked, used] : {std::pair("3", ", 3 threads"), {"100000", ", 1024 threads"}}) {
    const Words env{"env", std::string("OMP_NUM_THREADS=") + asked};
    const Words video{"video", "p.toml", "--frames", "0", "--size", "8x8"};
    CHECK_THAT(succeed(box.run_tool(env + program(video))).err, ContainsSubstring(used));
  }
}

TEST_CASE("names stay text, and the film takes the length of its sound") {
  const Studio box;
  const std::string sound = "son: 5% été.wav";
  const std::string film = "pipe:1 %d/l'été: 100%d.mp4";
  ffmpeg(box, {"-f", "lavfi", "-i", "sine=d=1.5", "file:" + sound});
  succeed(box.video({"-o", film, "--audio", sound, "--audio-start", "0.5", "--duration", "audio",
                     "--fps", "24", "--set", "camera.projection=equirect"}));
  const std::string report = probe(box, film, "stream=nb_frames,r_frame_rate:stream_side_data");
  CHECK_THAT(report, ContainsSubstring("r_frame_rate=24/1\nnb_frames=24"));
  CHECK_THAT(report, ContainsSubstring("equirectangular"));
  CHECK(values_of(probe(box, film, "stream=duration", "a"), "duration") == std::vector{1.0});
  const std::string bytes = box.read(film);
  CHECK(bytes.find("moov") < bytes.find("mdat"));
}

TEST_CASE("a bad command names its fault, and writes nothing") {
  const Studio box;
  box.write("p.png", kPreset);
  const std::pair<Words, const char*> cases[] = {
      {{"still", "p.toml", "-o", "new/a.xyz"}, ".exr"},
      {{"still", "p.toml", "-o", "a.mp4"}, ".png"},
      {{"still", "p.png", "-o", "./p.png"}, "input"},
      {{"video", "p.toml", "-o", "new/a.xyz"}, ".webm"},
      {{"video", "p.toml", "-o", "new/a.png"}, "%04d.png"},
      {{"video", "p.toml", "-o", "p.toml/a.mp4"}, "p.toml/a.mp4"},
      {{"video", "p.toml", "-o", "new/a.mp4", "--size", "65x48"}, "64x48"},
      {{"video", "p.toml", "-o", "%d.png", "--codec", "hevc"}, ".mp4"},
      {{"video", "p.toml", "-o", "%d.png", "--encoder-option", "crf=1"}, "cannot apply"},
      {{"video", "p.toml", "-o", "a.gif", "--audio", "p.png"}, "cannot hold sound"},
      {{"video", "p.toml", "--codec", "h265"}, "hevc"},
      {{"video", "p.toml", "--encoder-option", "nonsense=1"}, "nonsense"},
      {{"video", "p.toml", "--frames", "5-12"}, "last is 11"},
      {{"video", "p.toml", "--shard", "0/2"}, "needs -o"},
      {{"video", "p.toml", "--duration", "audio"}, "needs --audio"},
      {{"video", "p.toml", "--audio-start", "1"}, "needs --audio"}};
  for (const auto& [words, cause] : cases) {
    CAPTURE(words);
    const Outcome outcome = box.run(words);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, ContainsSubstring(cause));
    CHECK(box.files() == Words{"p.png", "p.toml"});
  }
}
