#include <sys/stat.h>

#include <cstring>

#define STBI_ONLY_HDR
#ifndef __clang_analyzer__  // which would report on stb's own code
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

#include "output/decode.h"
#include "output/encoder.h"
#include "output/numbered.h"
#include "output/palette.h"
#include "output/pattern.h"
#include "output/pending_file.h"
#include "output/still.h"

using namespace infinisphere;
using namespace infinisphere::testing;
namespace fs = std::filesystem;

namespace {

constexpr Size kOdd{37, 21};

void write_waves(const Sandbox& box, const std::string& name, Quality quality,
                 std::string_view stamp) {
  const Encoding encoding{&require_codec(name, false), kOdd, {}, quality};
  check_encoding(encoding, name);
  Picture picture(kOdd, encoding.layout());
  draw_waves(0, picture);
  write_file({box / name}, encode_still(encoding, picture, stamp));
  CHECK_THAT(tail_of(box / name, kStampReach), ContainsSubstring(std::string(stamp)));
}

}  // namespace

TEST_CASE("a file appears whole or not at all") {
  const Sandbox box;
  box.write("a.txt", "old");
  fs::permissions(box / "a.txt", fs::perms::owner_all);
  const Output output{box / "a.txt"};
  {
    const auto file = PendingFile::claim(output);
    file->append("abandoned");
    CHECK(PendingFile::try_claim(output) == nullptr);
  }
  CHECK(box.read("a.txt") == "old");
  CHECK(box.files() == Words{"a.txt"});

  fs::create_symlink("a.txt", box / "link.txt");
  write_file({box / "link.txt"}, "new");
  CHECK(box.read("a.txt") == "new");
  CHECK(fs::status(box / "a.txt").permissions() == fs::perms::owner_all);
  CHECK(box.files() == Words{"a.txt", "link.txt"});
}

TEST_CASE("a default name gives way to a file that has appeared since it was chosen") {
  const Sandbox box;
  box.write("a.png", "first");
  const Output output = choose_output({}, box / "a.png");
  CHECK(output.path == box / "a-2.png");
  box.write("a-2.png", "second");
  CHECK(box.read(write_file(output, "third").filename()) == "third");
  CHECK(box.read("a.png") + box.read("a-2.png") == "firstsecond");
}

TEST_CASE("an output is prepared, or refused with the cause") {
  const Sandbox box;
  prepare_output({box / "new/deep/a.png"});
  CHECK(box.files() == Words{"new", "new/deep"});

  box.write("input", "precious");
  fs::create_hard_link(box / "input", box / "twin");
  REQUIRE(mkfifo((box / "pipe").c_str(), S_IRWXU) == 0);
  const std::pair<std::string, const char*> cases[] = {
      {"new", "folder"}, {"pipe", "not a plain file"}, {"new/../input", "input"},
      {"twin", "input"}, {"input/a.png", "directory"}, {std::string(300, 'a'), "too long"}};
  for (const auto& [name, cause] : cases) {
    const Output output{box / name, true, {box / "input"}};
    CHECK_THROWS_AS(prepare_output(output), InputError);
    CHECK_THROWS_WITH(prepare_output(output), ContainsSubstring(cause));
  }
}

TEST_CASE("one pattern in a name is a number, and any other percent sign is itself") {
  const std::pair<const char*, const char*> cases[] = {{"%d.png", "12.png"},
                                                       {"f/%04d.png", "f/0012.png"},
                                                       {"%01d.png", "12.png"},
                                                       {"100%done %03d.png", "100%done 012.png"},
                                                       {"%03d 5%done.png", "012 5%done.png"},
                                                       {"%d/%s%n%%%d.png", "%d/%s%n%%12.png"}};
  for (const auto& [pattern, name] : cases) CHECK(numbered_name(pattern, 12) == fs::path(name));
  for (const char* name : {"a.png", "%d/a.png", "%4d.png", "%0", "%099999999999d.png"}) {
    CHECK_FALSE(numbered_name(name, 12));
  }
}

TEST_CASE("stills decode to their pixels, stamped or not") {
  const Sandbox box;
  const std::string stamp = GENERATE("", "a stamp");
  for (const char* name : {"a.png", "a.BMP", "a.tga", "a.jpg"}) {
    CAPTURE(name);
    write_waves(box, name, Quality::high, stamp);
    const double quality = psnr(decode(box, name), waves(kOdd, Layout::rgb8, 1));
    CHECK(quality >= (extension_of(name) == ".jpg" ? 42 : INFINITY));
  }
  write_waves(box, "deep.png", Quality::master, stamp);
  CHECK((decode(box, "deep.png", "rgb48") == waves(kOdd, Layout::rgb16, 1)));

  Picture expected(kOdd, Layout::linear);
  draw_waves(0, expected);
  const int pixels = kOdd.width * kOdd.height;
  write_waves(box, "a.exr", Quality::high, stamp);
  const std::string planes = decode(box, "a.exr", "gbrpf32");
  REQUIRE(planes.size() == expected.bytes().size());
  write_waves(box, "a.hdr", Quality::high, stamp);
  Size size;
  const std::unique_ptr<float[], decltype(&stbi_image_free)> radiance(
      stbi_loadf((box / "a.hdr").c_str(), &size.width, &size.height, nullptr, 3), stbi_image_free);
  REQUIRE(size == kOdd);
  for (int i = 0; i < 3 * pixels; ++i) {
    float exr = 0;
    std::memcpy(&exr, &planes[((i + 2) % 3 * pixels + i / 3) * sizeof exr], sizeof exr);
    REQUIRE(exr == expected.row<float>(0)[i]);
    REQUIRE(radiance[i] == Approx(exr).margin(0.25));  // one step of 8 bits, up to 32
  }
}

TEST_CASE("every recipe in the table opens") {
  for (const Codec& codec : all_codecs()) {
    if (codec.name == "hap" && !has_encoder(codec.encoder)) {
      WARN("this FFmpeg has no HAP encoder, so its recipes are not tried");
      continue;
    }
    for (const Quality quality : {Quality::web, Quality::high, Quality::master, Quality::draft}) {
      CAPTURE(codec.name, quality);
      CHECK_NOTHROW(
          check_encoding({&codec, {64, 48}, {}, quality}, "a" + std::string(codec.extensions[0])));
    }
  }
}

TEST_CASE("our settings leave room for the user's choice of preset") {
  for (const char* codec : {"h264", "hevc"}) {
    const Encoding slow{&codec_named(codec), {64, 48}, {}, Quality::high, {{"preset", "veryslow"}}};
    CHECK_NOTHROW(check_encoding(slow, "a.mp4"));
  }
}

TEST_CASE("what cannot be encoded is refused, with what would work") {
  const auto with = [](const char* key, const char* value) {
    return Encoding{&codec_named("h264"), {64, 48}, {}, Quality::high, {{key, value}}};
  };
  Codec absent = codec_named("h264");
  absent.encoder = "libabsent";
  const std::tuple<Encoding, const char*, const char*> cases[] = {
      {{&codec_named("h264"), {64, 48}}, "a.webm", "vp9 or av1"},
      {{&codec_named("prores"), {64, 48}}, "a.mp4", ".mov"},
      {{&codec_named("h264"), {641, 360}}, "a.mp4", "640x360 or 642x360"},
      {{&codec_named("hap"), {63, 1}}, "a.mov", "is 64x4"},
      {{&codec_named("hevc"), {8, 8}}, "a.mp4", "too small"},
      {{&codec_named("gif"), {64, 48}, {60, 1}}, "a.gif", "--fps 50"},
      {{&absent, {64, 48}}, "a.mp4", "without libabsent"},
      {with("presett", "slow"), "a.mp4", "did you mean 'preset'"},
      {with("crf", "high"), "a.mp4", "crf=high"},
      {with("video_size", "8x8"), "a.mp4", "video_size"},
      {with("x264-params", "nonsense=1"), "a.mp4", "nonsense"}};
  for (const auto& [encoding, name, advice] : cases) {
    CHECK_THROWS_AS(check_encoding(encoding, name), InputError);
    CHECK_THROWS_WITH(check_encoding(encoding, name), ContainsSubstring(advice));
  }
}

TEST_CASE("a palette keeps a background exact, and dithers to the right mean") {
  const Rgb8 background{10, 3, 21};
  Histogram histogram;
  for (int i = 0; i < 10000; ++i) histogram.add(background);
  for (int grey = 0; grey < 256; ++grey) histogram.add({grey, grey, grey});
  const Palette palette(histogram, 8);
  const auto mean_red = [&](const Rgb8& color) {
    double sum = 0;
    for (int i = 0; i < 64; ++i) sum += palette.colors()[palette.index(color, i % 8, i / 8)][0];
    return sum / 64;
  };
  CHECK(palette.colors().size() == 8);
  CHECK(mean_red(background) == background[0]);
  for (int grey = 64; grey < 220; grey += 5) {
    CHECK(mean_red({grey, grey, grey}) == Approx(grey).margin(2));
  }
}
