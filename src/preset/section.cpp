#include <fmt/ranges.h>

#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "preset/field.h"

namespace infinisphere {

Section::Section(const Field& field)
    : field_(field), table_(field ? field.node->as_table() : nullptr) {
  if (field && !table_) field.expected("a table");
  known_.reserve(16);
}

std::string Section::path_of(std::string_view key) const {
  return std::string(field_.path).append(field_.path.empty() ? "" : ".").append(key);
}

Field Section::operator[](std::string_view key) {
  if (!knows(key)) known_.push_back(key);
  return {field_.context, table_ ? table_->get(key) : nullptr, path_of(key)};
}

Field Section::required(std::string_view key) {
  Field field = (*this)[key];
  if (!field && missing_.empty()) missing_ = key;
  return field;
}

Field Section::only_if(bool applies, std::string_view key, std::string_view reason) {
  Field field = (*this)[key];
  if (field && !applies) {
    misplaced_ = key;
    misplaced_reason_ = reason;
    field.node = nullptr;
  }
  return field;
}

Field Section::only_if(const Field& ruler, bool applies, std::string_view key,
                       std::string_view reason) {
  Field field = (*this)[key];
  if (!field || applies) return field;
  if (field.overridden() || !ruler.overridden()) return only_if(false, key, reason);
  field.context.dropped.insert(std::exchange(field.node, nullptr));
  return field;
}

bool Section::knows(std::string_view key) const {
  return std::find(known_.begin(), known_.end(), key) != known_.end();
}

std::string Section::unknown(std::string_view key) const {
  const std::string nearest = suggestion(key, known_);
  return fmt::format(
      "unknown key '{}'{}{}{}", excerpt(key), field_.path.empty() ? "" : " in ", field_.path,
      nearest.empty() ? fmt::format("; the keys here are {}", fmt::join(known_, ", ")) : nearest);
}

void Section::finish() const {
  const Document& document = field_.context.document;
  if (table_) {
    for (const auto& [key, value] : *table_) {
      if (!knows(key)) document.fail(key.source(), unknown(key));
    }
  }
  for (const auto& [path, origin] : document.cleared) {
    const std::string prefix = path_of("");
    if (!path.starts_with(prefix)) continue;
    const std::string key =
        path.substr(prefix.size(), path.find_first_of(".[", prefix.size()) - prefix.size());
    if (!knows(key)) throw InputError(fmt::format("{}: {}", origin, unknown(key)));
  }
  if (!missing_.empty()) {
    Field{field_.context, field_.node, path_of(missing_)}.fail("is missing, and has no default");
  }
  if (!misplaced_.empty()) {
    document.fail(table_->find(misplaced_)->first.source(),
                  fmt::format("{} {}", path_of(misplaced_), misplaced_reason_));
  }
}

}  // namespace infinisphere
