#include "preset/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "preset/limits.h"

namespace infinisphere {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr int kMostKeyParts = 16;
constexpr size_t kContext = 60;  // characters quoted ahead of a fault

bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xc0) != 0x80; }

size_t characters_in(std::string_view text) {
  return std::count_if(text.begin(), text.end(), starts_character);
}

std::string_view skip_characters(std::string_view text, size_t count) {
  size_t i = 0;
  while (i < text.size() && (!starts_character(text[i]) || count-- > 0)) ++i;
  return text.substr(i);
}

std::string_view without_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

// The line, or the part of a long one about the column, with a caret under that.
std::string quote(std::string_view text, toml::source_position at) {
  for (size_t line = 1; line < at.line; ++line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  text = text.substr(0, text.find('\n'));
  if (text.ends_with('\r')) text.remove_suffix(1);
  const size_t skipped = at.column > 2 * kContext ? at.column - kContext : 0;
  std::string shown = skipped > 0 ? "..." : "";
  const size_t indent = shown.size() + at.column - 1 - skipped;
  shown += skip_characters(text, skipped).substr(0, 10 * kContext);
  std::replace(shown.begin(), shown.end(), '\t', ' ');
  return fmt::format("{:5} | {}\n      | {}^", at.line, excerpt(shown), std::string(indent, ' '));
}

toml::source_region region_at(std::string_view text, size_t offset) {
  text = text.substr(0, offset);
  const auto line = static_cast<toml::source_index>(std::count(text.begin(), text.end(), '\n'));
  const auto column =
      static_cast<toml::source_index>(characters_in(text.substr(text.rfind('\n') + 1)));
  return {{line + 1, column + 1}, {}, {}};
}

// The offset of the last character of the string that opens at `start`.
size_t string_end(std::string_view text, size_t start) {
  const char mark = text[start];
  const std::string triple(3, mark);
  const bool multiline = text.substr(start).starts_with(triple);
  for (size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && mark == '"') {
      ++i;
    } else if (!multiline && text[i] == mark) {
      return i;
    } else if (multiline && text.substr(i).starts_with(triple)) {
      return std::min(text.find_first_not_of(mark, i), text.size()) - 1;
    }
  }
  return text.size();
}

std::string display_name(const PresetSource& source) {
  return source.file ? source.file->string() : source.name;
}

}  // namespace

void Document::fail(const toml::source_region& where, std::string_view message) const {
  if (where.path) throw InputError(fmt::format("{}: {}", *where.path, message));
  const toml::source_position at = where.begin ? where.begin : toml::source_position{1, 1};
  throw InputError(fmt::format("{}:{}:{}: {}\n{}", display_name(*source), at.line, at.column,
                               message, quote(without_mark(source->text), at)));
}

std::optional<size_t> find_overlong_key(std::string_view text) {
  int parts = 1;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"' || c == '\'') {
      i = string_end(text, i);
    } else if (c == '#') {
      i = std::min(text.find('\n', i), text.size()) - 1;
    } else if (c == '=' || c == ',' || c == '\n') {
      parts = 1;
    } else if (c == '.' && ++parts > kMostKeyParts) {
      return i;
    }
  }
  return {};
}

Document parse_document(const PresetSource& source) {
  const auto refuse = [&](std::string_view reason) {
    throw InputError(fmt::format("{}: {}", display_name(source), reason));
  };
  const std::string_view text = without_mark(source.text);
  if (source.text.size() > kMostPresetBytes) refuse("larger than the limit of 16 MiB for a preset");
  if (text.find('\0') != std::string_view::npos)
    refuse("not a preset, which is TOML text in UTF-8");
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) refuse("the preset is empty");

  Document document;
  document.source = &source;
  if (const auto offset = find_overlong_key(text)) {
    document.fail(region_at(text, *offset),
                  fmt::format("a key has more than {} dotted parts", kMostKeyParts));
  }
  try {
    document.root = toml::parse(text);
  } catch (const toml::parse_error& error) {
    document.fail({error.source().begin, {}, {}},
                  "not valid TOML: " + excerpt(error.description()));
  }
  return document;
}

}  // namespace infinisphere
