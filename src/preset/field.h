#pragma once

#include <fmt/format.h>

#include "base/text.h"
#include "math/color.h"
#include "math/vec.h"
#include "preset/document.h"
#include "preset/limits.h"

namespace infinisphere {

// What reading one value needs to know of the rest of the preset, and learns about it.
struct Context {
  const Document& document;
  int dimensions = 3;
  bool loop = false;
  double duration = 0;
  double written_duration = 0;  // the one that `times` were written for
  double pace = 0;              // of the fastest motion so far
  int64_t objects = 0;          // so far
  Nodes dropped{};              // values in the preset that an override has made meaningless

  // Such as "at 2.5 s".
  std::string when(double tau) const { return fmt::format("at {:.6g} s", tau * duration); }
};

// The values allowed, ends included.
struct Range {
  double low = -kHuge;
  double high = kHuge;

  bool holds(double value) const { return value >= low && value <= high; }

  // Such as "from 0 to 1", for a value outside it.
  std::string describe(double value) const;
};

inline constexpr Range kShare{0, 1};
inline constexpr Range kNotNegative{0, kHuge};
inline constexpr Range kPositive{kTiny, kHuge};

// A key's value, which may be absent, in which case its readers give their fallback.
struct Field {
  Context& context;
  const toml::node* node;
  std::string path;  // such as "sphere[0].radius"

  explicit operator bool() const { return node != nullptr; }

  // Whether an override gave or removed it.
  bool overridden() const;

  // The message follows the key's name.
  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void expected(std::string_view what) const;

  std::vector<Field> items(std::string_view what) const;

  bool boolean(bool fallback) const;
  int64_t integer(int64_t fallback, int64_t low, int64_t high, std::string_view note = "") const;
  double number(double fallback, Range range = {}) const;
  Vec vector() const;
  Rgb color(Range range = {}) const;

  // In lower case, if the value is a string.
  std::optional<std::string> word() const;

  // Which of the words it is. They stand in the order of the enumeration.
  template <class Enum>
  Enum choice(Enum fallback, std::initializer_list<std::string_view> words) const {
    return node ? static_cast<Enum>(index_among(words)) : fallback;
  }

 private:
  size_t index_among(std::span<const std::string_view> words) const;
};

// A table being read. Asking for a key declares it, so `finish` can refuse all others.
class Section {
 public:
  explicit Section(const Field& field);

  Field operator[](std::string_view key);
  Field required(std::string_view key);

  // A key that is absent unless it `applies`. The `reason` follows its name in the error.
  Field only_if(bool applies, std::string_view key, std::string_view reason);

  // Likewise, where `ruler` decides whether it applies. If an override has changed that, the
  // preset's own key is dropped.
  Field only_if(const Field& ruler, bool applies, std::string_view key, std::string_view reason);

  // Refuses unknown keys, then missing ones, then those that cannot apply: one misspelt key can
  // cause all three.
  void finish() const;

 private:
  std::string path_of(std::string_view key) const;
  std::string unknown(std::string_view key) const;
  bool knows(std::string_view key) const;

  Field field_;
  const toml::table* table_;
  std::vector<std::string_view> known_;
  std::string_view missing_;
  std::string_view misplaced_;
  std::string_view misplaced_reason_;
};

}  // namespace infinisphere
