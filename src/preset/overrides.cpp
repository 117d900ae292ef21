#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "preset/document.h"
#include "preset/field.h"

namespace infinisphere {
namespace {

constexpr size_t kMostParts = 32;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// One override at work.
class Edit {
 public:
  Edit(Document& document, const Override& change)
      : document_(document), origin_(change.flag + " " + excerpt(change.value)) {}

  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}", origin_, message));
  }

  // An empty value removes the key.
  void set(std::string_view key, std::string_view value) {
    const std::vector<std::string> parts = parts_of(key);
    toml::node* node = &document_.root;
    std::string path;
    for (const std::string& part : parts) {
      const bool last = &part == &parts.back();
      if (toml::array* array = node ? node->as_array() : nullptr) {
        const size_t index = index_in(*array, path, part);
        const auto place = array->cbegin() + static_cast<ptrdiff_t>(index);
        if (last && value.empty()) array->erase(place);
        if (last && !value.empty()) array->replace(place, std::move(*parsed(value).get("value")));
        node = array->get(index);
        path += fmt::format("[{}]", index);
      } else if (node && !node->is_table()) {
        fail(fmt::format("{} is a single value, with no '{}'", path, excerpt(part)));
      } else if (as_number<size_t>(part)) {
        fail(fmt::format("the preset has no {}[{}]", path, part));
      } else {
        if (node) node = set_child(*node->as_table(), part, value, last);
        path.append(path.empty() ? "" : ".").append(excerpt(part));
      }
    }
    if (value.empty()) document_.cleared.push_back({path, origin_});
  }

 private:
  // Makes the tables on the way to a value, but none on the way to a removal.
  toml::node* set_child(toml::table& table, const std::string& key, std::string_view value,
                        bool last) const {
    if (last) table.erase(key);
    if (!value.empty() && !table.contains(key)) {
      toml::table holder = parsed(last ? value : "{}");
      toml::node& child = *holder.get("value");
      toml::key name(key, child.source());
      table.insert(std::move(name), std::move(child));
    }
    return table.get(key);
  }

  // "sphere[0].color" and "sphere.0.color" alike.
  std::vector<std::string> parts_of(std::string_view key) const {
    std::vector<std::string> parts(1);
    bool bracket = false;
    for (const char c : key) {
      if (c == '.' || c == '[') {
        if (parts.size() == kMostParts) fail("the key has too many dotted parts");
        bracket = c == '[';
        parts.emplace_back();
      } else if (c == ']' && bracket) {
        bracket = false;
      } else {
        parts.back() += c;
      }
    }
    if (bracket || std::count(parts.begin(), parts.end(), "") > 0) {
      fail("expected a key such as shell.reflectance or sphere.0.color");
    }
    return parts;
  }

  size_t index_in(const toml::array& array, std::string_view path, std::string_view part) const {
    const auto index = as_number<size_t>(part);
    if (!index) fail(fmt::format("{0} is a list; say which, as in {0}.0.{1}", path, excerpt(part)));
    if (*index >= array.size()) {
      fail(fmt::format("there is no {}[{}]: the preset has {}, counted from 0", path, *index,
                       array.size()));
    }
    return *index;
  }

  std::optional<toml::table> try_parse(const std::string& text) const {
    try {
      if (!find_overlong_key(text)) return toml::parse(text, origin_);
    } catch (const toml::parse_error&) {
      return {};
    }
    return {};
  }

  // A table whose one key, "value", holds the TOML value or else the text as a string.
  toml::table parsed(std::string_view value) const {
    auto holder = try_parse(fmt::format("value = {}", value));
    if (!holder || holder->size() != 1) holder = try_parse("value = " + toml_string(value));
    if (!holder) fail("the value is not one line of UTF-8 text");
    return std::move(*holder);
  }

  Document& document_;
  std::string origin_;
};

// A flag's number may be written as TOML's may not, such as ".5" or "024".
std::string number_or_word(std::string_view text) {
  const auto number = as_number<double>(text);
  return number ? fmt::to_string(*number) : toml_string(text);
}

std::string size_value(const Edit& edit, std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kNames[] = {{"720p", "1280x720"},
                                                                      {"1080p", "1920x1080"},
                                                                      {"1440p", "2560x1440"},
                                                                      {"4k", "3840x2160"},
                                                                      {"8k", "7680x4320"}};
  std::string size = lower(text);
  for (const auto& [name, pixels] : kNames) {
    if (size == name) size = pixels;
  }
  const size_t x = size.find('x');
  const auto width = as_number<double>(size.substr(0, x));
  const auto height = as_number<double>(size.substr(x + 1));
  if (x == std::string::npos || !width || !height) {
    edit.fail("expected WIDTHxHEIGHT, such as 1280x720, or 720p, 1080p, 1440p, 4k or 8k");
  }
  return fmt::format("[{}, {}]", *width, *height);
}

void apply_set(Edit& edit, std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) edit.fail("expected KEY=VALUE, such as shell.radius=2");
  edit.set(trimmed(text.substr(0, equals)), trimmed(text.substr(equals + 1)));
}

void keep_duration(Document& document) {
  if (document.before_retiming) return;
  document.before_retiming.emplace();
  if (toml::node* duration = document.root["video"]["duration"].node()) {
    document.before_retiming->insert("duration", std::move(*duration));
  }
}

}  // namespace

void apply_overrides(Document& document, std::span<const Override> overrides) {
  for (const Override& change : overrides) {
    Edit edit(document, change);
    if (change.flag == "--set") apply_set(edit, change.value);
  }
  for (const Override& change : overrides) {
    Edit edit(document, change);
    if (change.flag == "--size") {
      edit.set("render.size", size_value(edit, change.value));
    } else if (change.flag == "--samples") {
      edit.set("render.samples", number_or_word(change.value));
    } else if (change.flag == "--fps") {
      edit.set("video.fps", number_or_word(change.value));
    } else if (change.flag == "--duration") {
      keep_duration(document);
      edit.set("video.duration", number_or_word(change.value));
    } else if (change.flag != "--set") {
      edit.fail("not an option that stands for a key");
    }
  }
}

}  // namespace infinisphere
