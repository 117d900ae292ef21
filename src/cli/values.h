#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Readers of option values. Each takes the whole text or throws an `InputError` that says what it
// expected; `Arguments::get` adds the option's name and the text.
namespace infinisphere::cli {

int parse_integer(std::string_view text, int least, int most);

// Finite, with a decimal point in any locale.
double parse_number(std::string_view text);

// A number that is not negative.
double parse_seconds(std::string_view text);

// The place of `text` among `names`, in any letter case.
size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

// A reader of an enum whose values are in the order of `names`, which must outlive it.
template <class Enum>
auto one_of(std::span<const std::string_view> names) {
  return [names](std::string_view text) { return static_cast<Enum>(parse_choice(text, names)); };
}

inline auto integer_from(int least, int most) {
  return [=](std::string_view text) { return parse_integer(text, least, most); };
}

// "KEY=VALUE", split at the first "=". The value may be empty.
std::pair<std::string, std::string> parse_assignment(std::string_view text);

// "A-B" or "A": the first and last frame.
std::pair<int, int> parse_frames(std::string_view text);

// "I/N": the share and the number of shares.
std::pair<int, int> parse_shard(std::string_view text);

// "X,Y", or "X" alone, which is enough in 2D.
std::pair<int, std::optional<int>> parse_pixel(std::string_view text);

// "A" or "A..B": degrees at the start and at the end.
std::pair<double, double> parse_sweep(std::string_view text);

}  // namespace infinisphere::cli
