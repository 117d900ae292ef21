#include "cli/values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/text.h"

namespace infinisphere::cli {
namespace {

constexpr double kLargestAngle = 1e6;

// The text before the first `mark`, and the text after it if there is one.
std::pair<std::string_view, std::optional<std::string_view>> split(std::string_view text,
                                                                   std::string_view mark) {
  const size_t at = text.find(mark);
  if (at == std::string_view::npos) return {text, std::nullopt};
  return {text.substr(0, at), text.substr(at + mark.size())};
}

// One or two whole numbers from 0, with `mark` between them.
std::pair<int, std::optional<int>> parse_counts(std::string_view text, std::string_view mark,
                                                std::string_view form) {
  const auto count = [form](std::string_view part) {
    const auto value = as_number<int>(part);
    if (value && *value >= 0) return *value;
    const bool digits = !part.empty() && part.find_first_not_of("0123456789") == part.npos;
    throw InputError(digits ? fmt::format("{} is too large", excerpt(part))
                            : fmt::format("expected {}", form));
  };
  const auto [first, second] = split(text, mark);
  return {count(first), second ? std::optional(count(*second)) : std::nullopt};
}

}  // namespace

int parse_integer(std::string_view text, int least, int most) {
  const auto value = as_number<int>(text);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("expected a whole number from {} to {}", least, most));
  }
  return *value;
}

double parse_number(std::string_view text) {
  const auto value = as_number<double>(text);
  if (value && std::isfinite(*value)) return *value;
  throw InputError(text.find(',') == text.npos
                       ? "expected a finite number, such as 1.5"
                       : "expected a number with a decimal point, not a comma, such as 1.5");
}

double parse_seconds(std::string_view text) {
  const double seconds = parse_number(text);
  if (seconds < 0) throw InputError("a time cannot be negative");
  return seconds;
}

size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower(text));
  if (found == names.end()) {
    throw InputError(
        fmt::format("expected one of {}{}", fmt::join(names, ", "), suggestion(text, names)));
  }
  return found - names.begin();
}

std::pair<std::string, std::string> parse_assignment(std::string_view text) {
  const auto [key, value] = split(text, "=");
  if (key.empty() || !value) throw InputError("expected KEY=VALUE");
  return {std::string(key), std::string(*value)};
}

std::pair<int, int> parse_frames(std::string_view text) {
  const auto [first, last] = parse_counts(text, "-", "A-B, such as 0-59, or one frame's number");
  if (last && *last < first) {
    throw InputError(fmt::format("the range runs backward; did you mean {}-{}?", *last, first));
  }
  return {first, last.value_or(first)};
}

std::pair<int, int> parse_shard(std::string_view text) {
  constexpr std::string_view kForm = "I/N, such as 0/8";
  const auto [index, count] = parse_counts(text, "/", kForm);
  if (!count) throw InputError(fmt::format("expected {}", kForm));
  if (index >= *count) throw InputError("shares are counted from 0, so I must be less than N");
  return {index, *count};
}

std::pair<int, std::optional<int>> parse_pixel(std::string_view text) {
  return parse_counts(text, ",", "X,Y in whole pixels from the top left, such as 640,360");
}

std::pair<double, double> parse_sweep(std::string_view text) {
  const auto [first, last] = split(text, "..");
  if (last && last->starts_with('.')) throw InputError("expected A..B, with two dots");
  const std::pair sweep{parse_number(first), parse_number(last.value_or(first))};
  if (std::max(std::abs(sweep.first), std::abs(sweep.second)) > kLargestAngle) {
    throw InputError(fmt::format("expected degrees within {:.0f} of 0", kLargestAngle));
  }
  return sweep;
}

}  // namespace infinisphere::cli
