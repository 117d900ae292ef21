#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace infinisphere {

// ASCII lower case, in any locale.
std::string lower(std::string_view text);

// Users' text made fit for a message: cut short if long, with control characters escaped.
std::string excerpt(std::string_view text);

// "; did you mean 'x'?" for the choice nearest to `word`, or nothing when none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> choices);

// Such as "1 frame" or "2 frames".
std::string counted(int64_t count, std::string_view noun);

// Sixteen hexadecimal digits, the same on every machine.
std::string digest(std::string_view text);

// All of `text` as a number, in any locale.
template <class Number>
std::optional<Number> as_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return number;
}

}  // namespace infinisphere
