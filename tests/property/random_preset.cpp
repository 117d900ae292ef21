#include "property/random_preset.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "preset/limits.h"

namespace infinisphere::testing {
namespace {

// No expression here makes two draws, since compilers order them differently.
class Writer {
 public:
  explicit Writer(unsigned seed) : engine_(seed) {
    dimensions_ = pick({2, 3, 3, 4});
    scale_ = chance(0.5) ? 1 : magnitude(1e-9, kHuge);
    wildness_ = pick({0.0, 0.1, 0.5});
  }

  std::string preset() {
    key("dimensions", dimensions_);
    if (chance(0.5)) key("background", color(brightness()));
    if (chance(0.8)) {
      text_ += "[shell]\n";
      key("radius", length(1, 1));
      key("reflectance", color(1));
    }
    text_ += "[sun]\n";
    key("direction", direction());
    key("ambient", within(0, 1));
    for (int objects = pick({0, 1, 2, 3, 5}); objects > 0; --objects) object();
    camera();
    picture();
    return text_;
  }

 private:
  using Word = std::string_view;

  double uniform(double low, double high) { return low + (high - low) * (engine_() * 0x1p-32); }
  bool chance(double share) { return uniform(0, 1) < share; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }
  // Faults gather at the ends of a range.
  double within(double low, double high) {
    return chance(0.3) ? pick({low, high}) : uniform(low, high);
  }
  double magnitude(double low, double high) {
    return std::clamp(std::exp(within(std::log(low), std::log(high))), low, high);
  }
  // In proportion to the scene, or else of any size at all.
  double length(double low, double high) {
    return chance(wildness_) ? magnitude(kTiny, kHuge)
                             : std::clamp(scale_ * uniform(low, high), kTiny, kHuge);
  }
  double brightness() { return chance(wildness_) ? magnitude(kTiny, kHuge) : 1; }
  double angle() { return chance(wildness_) ? within(-kHuge, kHuge) : within(-90, 90); }

  template <class Draw>
  std::string list(int count, Draw draw) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("{}{}", i ? ", " : "[", draw());
    return text + "]";
  }
  // Zeros make things concentric, or line them up with the axes.
  std::string point() {
    const double reach = length(0.1, 0.8);
    const double zeros = pick({0.0, 0.0, 0.5, 1.0});
    return list(dimensions_, [&] { return chance(zeros) ? 0 : within(-reach, reach); });
  }
  std::string direction() {
    return list(dimensions_, [&, first = true]() mutable {
      return std::exchange(first, false) || chance(0.6) ? pick({-1.0, 0.3, 1.0}) : 0;
    });
  }
  std::string color(double most) {
    if (chance(0.4)) return fmt::format("{}", within(0, most));
    return list(3, [&] { return within(0, most); });
  }
  std::string moving_point() {
    if (chance(0.8)) return point();
    if (chance(0.5)) return fmt::format("{{ orbit = {} }}", point());
    return fmt::format("{{ through = {} }}", list(3, [&] { return point(); }));
  }

  template <class T>
  void key(Word name, const T& value) {
    text_ += fmt::format("{} = {}\n", name, value);
  }
  Word word(Word name, std::initializer_list<Word> choices) {
    const Word choice = pick(choices);
    text_ += fmt::format("{} = \"{}\"\n", name, choice);
    return choice;
  }

  void material(bool has_inside) {
    const Word kind =
        word("material", {"light", "light", "matte", "mirror", has_inside ? "glass" : "mirror"});
    const bool shows_color = kind == "light" || kind == "matte";
    key("color", color(shows_color ? brightness() : 1));
    if (shows_color && chance(0.4)) key("reflectance", color(1));
    if (kind == "glass") key("ior", chance(0.3) ? pick({1.0, 1.5}) : magnitude(0.01, 100));
    if (kind != "light") return;
    key("intensity", brightness());
    key("limb", within(0, 1));
  }

  void object() {
    const Word shape = pick<Word>({"sphere", "sphere", "sphere", "tube", "box", "plane", "group"});
    text_ += fmt::format("[[{}]]\n", shape);
    key(shape == "tube" ? "from" : shape == "plane" ? "point" : "center", moving_point());
    if (shape == "tube") key("to", point());
    if (shape == "plane") key("normal", direction());
    if (shape == "box") key("size", list(dimensions_, [&] { return length(0.05, 0.6); }));
    if (shape == "group") {
      if (word("layout", {"shell", "ring", "spiral", dimensions_ > 2 ? "cube" : "ring"}) !=
          "cube") {
        key("count", pick({1, 2, 12, 100}));
      }
      key("size", chance(0.1) ? 0 : length(0.2, 1));
    }
    if (shape == "box" || shape == "group") {
      key("rotate", fmt::format("[{{ plane = \"xy\", angle = {} }}]", angle()));
    }
    if (shape != "box" && shape != "plane") {
      key("radius", length(0.02, 0.4));
    } else if (chance(0.5)) {
      key("checker", length(0.05, 0.5));
    }
    material(shape != "plane");
  }

  void camera() {
    text_ += "[camera]\n";
    if (chance(0.2)) {
      key("position", list(dimensions_, [] { return 0; }));
      key("look_at", direction());
    } else {
      const double reach = std::max(length(0.1, 1), 1e-6);
      key("position", list(dimensions_, [&, first = true]() mutable {
            return std::exchange(first, false) ? reach : pick({0.0, -0.3, 0.7}) * reach;
          }));
    }
    const Word projection = word("projection", {"perspective", "fisheye", "equirect", "parallel"});
    if (projection == "perspective") key("fov", within(0.1, 179));
    if (projection == "fisheye") key("fov", within(0.1, 360));
    if (projection == "parallel") key("width", length(0.5, 3));
    if (dimensions_ > 2 && chance(0.3)) {
      key("pitch", angle());
      key("roll", angle());
    }
    if (dimensions_ < 4) return;
    word("view", {"slice", "average", "nearest", "first"});
    key("fan", pick({1, 2, 7}));
    key("fan_angle", within(0, 179));
  }

  void picture() {
    text_ += "[render]\n";
    // Where nothing absorbs, "auto" may give each pixel 256 rays that each go the whole way.
    const Word samples = pick<Word>({"1", "1", "3", "\"auto\""});
    key("samples", samples);
    key("size", samples == "\"auto\"" ? pick<Word>({"[1, 1]", "[2, 2]"})
                                      : pick<Word>({"[1, 1]", "[9, 5]", "[9, 5]", "[3, 7]"}));
    if (chance(0.2)) key("max_bounces", pick({0, 1, 50}));
    if (chance(0.2)) key("shutter", within(0, 1));
    text_ += "[look]\n";
    if (chance(0.5)) key("exposure", within(-40, 40));
    if (chance(0.3)) key("hue_shift", angle());
    if (chance(0.5)) return;
    key("bloom", within(0, 1));
    key("bloom_radius", chance(wildness_) ? magnitude(kTiny, 1) : uniform(0.01, 1));
  }

  std::mt19937 engine_;
  int dimensions_;
  double scale_;     // of the scene as a whole
  double wildness_;  // the share of its numbers that ignore the scale
  std::string text_;
};

}  // namespace

std::string random_preset(unsigned seed) { return Writer(seed).preset(); }

}  // namespace infinisphere::testing
