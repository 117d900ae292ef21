#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "preset/document.h"

namespace infinisphere {
namespace {

// toml++ keeps keys sorted. Its own formatter would tell 1 from 1.0, and print 0.1 in 17 digits.
struct Writer {
  const Nodes& dropped;
  double from_duration;
  double to_duration;
  std::string text{};

  void value(const toml::node& node, bool is_time = false) {
    const char* separator = "";
    if (const auto* table = node.as_table()) {
      text += "{ ";
      for (const auto& [key, child] : *table) {
        if (dropped.contains(&child)) continue;
        text += std::exchange(separator, ", ");
        pair(key, child);
      }
      text += " }";
    } else if (const auto* array = node.as_array()) {
      text += '[';
      for (const toml::node& child : *array) {
        text += std::exchange(separator, ", ");
        value(child, is_time);
      }
      text += ']';
    } else if (const auto* word = node.as_string()) {
      text += toml_string(lower(word->get()));
    } else if (const auto* flag = node.as_boolean()) {
      text += flag->get() ? "true" : "false";
    } else if (is_time && from_duration != to_duration) {
      text += fmt::to_string(node.value_or(0.) / from_duration * to_duration);
    } else if (const auto* integer = node.as_integer()) {
      text += fmt::to_string(integer->get());
    } else {
      text += fmt::to_string(node.value_or(0.));
    }
  }

  void pair(std::string_view key, const toml::node& node) {
    text.append(key).append(" = ");
    value(node, key == "times");
  }

  void line(std::string_view key, const toml::node& node) {
    if (dropped.contains(&node)) return;
    pair(key, node);
    text += '\n';
  }

  void section(std::string_view header, const toml::node& node) {
    text.append("\n").append(header).append("\n");
    for (const auto& [key, child] : *node.as_table()) line(key, child);
  }
};

bool is_section(std::string_view key, const toml::node& node) {
  return key != "background" && (node.is_table() || node.is_array_of_tables());
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

std::string canonical_text(const toml::table& root, const Nodes& dropped, double from_duration,
                           double to_duration) {
  Writer writer{dropped, from_duration, to_duration};
  for (const auto& [key, node] : root) {
    if (key != "description" && !is_section(key, node)) writer.line(key, node);
  }
  for (const auto& [key, node] : root) {
    if (!is_section(key, node)) continue;
    if (const auto* tables = node.as_array()) {
      const std::string header = fmt::format("[[{}]]", key.str());
      for (const toml::node& table : *tables) writer.section(header, table);
    } else {
      writer.section(fmt::format("[{}]", key.str()), node);
    }
  }
  return std::move(writer.text);
}

}  // namespace infinisphere
