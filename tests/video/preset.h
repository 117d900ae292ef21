#pragma once

#include "output/decode.h"

namespace infinisphere::testing {

// Twelve frames of 64 x 48.
constexpr const char* kPreset = R"(
[shell]
[[sphere]]
center = [0.3, 0.1, 0]
radius = 0.2
color = "#ff8830"
[camera]
position = { orbit = [0, 0.1, 0.8], turns = 0.2 }
[render]
size = [64, 48]
samples = 4
[video]
duration = 0.4
)";

// A sandbox that holds that preset as p.toml.
struct Studio : Sandbox {
  Studio() { write("p.toml", kPreset); }

  Outcome video(const Words& options) const { return run(Words{"video", "p.toml"} + options); }
  Outcome still(const Words& options) const { return run(Words{"still", "p.toml"} + options); }
};

inline Outcome succeed(const Outcome& outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome;
}

}  // namespace infinisphere::testing
