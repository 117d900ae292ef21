#pragma once

#include <toml++/toml.h>

#include <unordered_set>

#include "preset/preset.h"

namespace infinisphere {

// A key that an override restored to its default, kept so that its name can still be checked.
struct ClearedKey {
  std::string path;    // such as "sphere[0].color"
  std::string origin;  // the override, as typed
};

using Nodes = std::unordered_set<const toml::node*>;

// A preset's TOML with its overrides applied. A node from an override has that override as the
// path of its source region, and a node from the preset has none.
struct Document {
  const PresetSource* source = nullptr;
  toml::table root;
  std::vector<ClearedKey> cleared;
  // Holds `video.duration` as it was, if "--duration" has replaced it: `times` are shares of that.
  std::optional<toml::table> before_retiming;

  // Throws an `InputError` that quotes the preset's line, or names the override.
  [[noreturn]] void fail(const toml::source_region& where, std::string_view message) const;
};

Document parse_document(const PresetSource& source);

void apply_overrides(Document& document, std::span<const Override> overrides);

// Where `text` first has a dotted key too long for toml++, whose stack it would overflow.
std::optional<size_t> find_overlong_key(std::string_view text);

// The TOML of a checked document but for its description and the `dropped` values, in one form
// whatever the preset's layout, with `times` taken from a film of one duration to a film of
// another.
std::string canonical_text(const toml::table& root, const Nodes& dropped, double from_duration,
                           double to_duration);

std::string toml_string(std::string_view text);

}  // namespace infinisphere
