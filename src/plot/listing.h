#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "scene/path.h"

namespace infinisphere {

enum class ListingFormat : uint8_t { text, json, csv };
inline constexpr std::string_view kListingFormatNames[] = {"text", "json", "csv"};

// "shell", or a name such as "sphere[2]".
std::string surface_of(const Hit& hit);

// Such as "absorbed by sphere[0] after 5 bounces".
std::string ending_of(const Path& path);

// Paths as numbers, each with the fewest digits that give its double back. The text is handed to
// `write` in small pieces, so that no listing is ever whole in memory.
class Listing {
 public:
  using Writer = std::function<void(std::string_view)>;

  Listing(ListingFormat format, int dimensions, Writer write);
  void add(const Path& path);
  void finish();

 private:
  void add_text(const Path& path);
  void add_json(const Path& path);
  void add_csv(const Path& path);
  std::string numbers(const Vec& vector) const;
  std::string numbers(const Rgb& color) const;

  ListingFormat format_;
  int dimensions_;
  Writer write_;
  int rays_ = 0;
};

}  // namespace infinisphere
