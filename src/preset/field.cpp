#include "preset/field.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "preset/color_names.h"

namespace infinisphere {
namespace {

std::string describe(const toml::node& node) {
  if (const auto* text = node.as_string()) {
    std::string pointed = text->get();
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    const bool comma = pointed != text->get() && as_number<double>(pointed);
    return fmt::format("the text \"{}\"{}", excerpt(text->get()),
                       comma ? "; a number has a decimal point and no quotes" : "");
  }
  if (const auto* integer = node.as_integer()) return fmt::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) {
    const std::string digits = fmt::to_string(real->get());
    return as_number<int64_t>(digits) ? digits + ".0" : digits;
  }
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* array = node.as_array()) return fmt::format("a list of {}", array->size());
  return node.is_table() ? "a table" : "a date or time";
}

std::optional<double> number_in(const toml::node& node) {
  if (const auto* integer = node.as_integer()) return static_cast<double>(integer->get());
  return node.value_exact<double>();
}

// Makes no `Field` for a sound item, since a large preset has millions.
Vec numbers_of(const Field& field, size_t count, Range range, std::string_view what) {
  const auto* array = field.node->as_array();
  if (!array || array->size() != count) field.expected(what);
  Vec numbers;
  for (size_t i = 0; i < count; ++i) {
    const auto number = number_in((*array)[i]);
    numbers.e[i] = number && range.holds(*number) ? *number : field.items(what)[i].number(0, range);
  }
  return numbers;
}

}  // namespace

std::string Range::describe(double value) const {
  if (std::isnan(value) || std::isinf(value)) return "a finite number";
  if (low == kTiny && value <= 0) return "above 0";
  if (low > -kHuge && high < kHuge) return fmt::format("from {:g} to {:g}", low, high);
  return value < low ? fmt::format("at least {:g}", low) : fmt::format("at most {:g}", high);
}

bool Field::overridden() const {
  if (node) return node->source().path != nullptr;
  const std::vector<ClearedKey>& cleared = context.document.cleared;
  return std::any_of(cleared.begin(), cleared.end(),
                     [&](const ClearedKey& key) { return key.path == path; });
}

void Field::fail(std::string_view message) const {
  context.document.fail(node ? node->source() : toml::source_region{},
                        fmt::format("{} {}", path, message));
}

void Field::expected(std::string_view what) const {
  fail(fmt::format("must be {}, not {}", what, describe(*node)));
}

std::vector<Field> Field::items(std::string_view what) const {
  if (!node) return {};
  const auto* array = node->as_array();
  if (!array) expected(what);
  std::vector<Field> fields;
  fields.reserve(array->size());
  for (const toml::node& item : *array) {
    fields.push_back({context, &item, fmt::format("{}[{}]", path, fields.size())});
  }
  return fields;
}

bool Field::boolean(bool fallback) const {
  if (node && !node->is_boolean()) expected("true or false");
  return node ? node->as_boolean()->get() : fallback;
}

int64_t Field::integer(int64_t fallback, int64_t low, int64_t high, std::string_view note) const {
  if (!node) return fallback;
  const auto value = node->value_exact<int64_t>();
  if (value && *value >= low && *value <= high) return *value;
  expected(fmt::format("a whole number from {} to {}{}", low, high, note));
}

double Field::number(double fallback, Range range) const {
  if (!node) return fallback;
  const auto value = number_in(*node);
  if (!value) expected("a number");
  if (!range.holds(*value)) expected(range.describe(*value));
  return *value;
}

Vec Field::vector() const {
  constexpr std::array kWhat{"a list of 2 numbers, as the scene has 2 dimensions",
                             "a list of 3 numbers, as the scene has 3 dimensions",
                             "a list of 4 numbers, as the scene has 4 dimensions"};
  return numbers_of(*this, context.dimensions, {}, kWhat[context.dimensions - 2]);
}

Rgb Field::color(Range range) const {
  constexpr std::string_view kWhat = "a colour: \"#rrggbb\", a CSS name, [r, g, b] or a number";
  if (node->is_number()) return Rgb(number(0, range));
  const auto name = word();
  if (!name) {
    const Vec rgb = numbers_of(*this, 3, range, kWhat);
    return {rgb[0], rgb[1], rgb[2]};
  }
  if (const auto rgb = color_named(*name)) return *rgb;
  fail(fmt::format("must be {}, not {}{}", kWhat, describe(*node),
                   suggestion(*name, color_names())));
}

std::optional<std::string> Field::word() const {
  if (!node || !node->is_string()) return {};
  return lower(node->as_string()->get());
}

size_t Field::index_among(std::span<const std::string_view> words) const {
  const std::string typed = word().value_or("");
  const size_t index = std::find(words.begin(), words.end(), typed) - words.begin();
  if (index < words.size()) return index;
  fail(fmt::format("must be one of \"{}\", not {}{}", fmt::join(words, "\", \""), describe(*node),
                   suggestion(typed, words)));
}

}  // namespace infinisphere
