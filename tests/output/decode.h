#pragma once

#include <cmath>
#include <sstream>

#include "cli/harness.h"
#include "support/catch.h"

// What the ffmpeg and ffprobe programs make of our files.
namespace infinisphere::testing {

// Its standard output. It must succeed without a complaint.
inline std::string run_cleanly(const Sandbox& box, const Words& command) {
  const Outcome outcome = box.run_tool(command);
  INFO(outcome.err);
  CHECK(outcome.err.empty());
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

inline std::string ffmpeg(const Sandbox& box, const Words& arguments) {
  return run_cleanly(box, Words{"ffmpeg", "-v", "error"} + arguments);
}

// Every frame, one after another.
inline std::string decode(const Sandbox& box, const std::string& name,
                          const std::string& pixel_format = "rgb24") {
  return ffmpeg(box, {"-i", "file:" + name, "-fps_mode", "passthrough", "-sws_flags",
                      "bilinear+accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt",
                      pixel_format, "-"});
}

// Lines of "key=value".
inline std::string probe(const Sandbox& box, const std::string& name, const std::string& entries,
                         const std::string& stream = "v") {
  return run_cleanly(box, {"ffprobe", "-v", "error", "-select_streams", stream, "-show_entries",
                           entries, "-of", "default=nw=1", "file:" + name});
}

inline std::vector<double> values_of(const std::string& report, const std::string& key) {
  std::vector<double> values;
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(key + "=")) values.push_back(std::stod(line.substr(key.size() + 1)));
  }
  return values;
}

// Of bytes, in decibels.
inline double psnr(std::string_view a, std::string_view b) {
  REQUIRE(a.size() == b.size());
  double squares = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const int error = static_cast<uint8_t>(a[i]) - static_cast<uint8_t>(b[i]);
    squares += error * error;
  }
  return 10 * std::log10(255.0 * 255 * a.size() / squares);
}

}  // namespace infinisphere::testing
