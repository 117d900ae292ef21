#include "plot/listing.h"

#include <fmt/format.h>

#include <span>

#include "base/text.h"
#include "plot/rays.h"

namespace infinisphere {
namespace {

std::string_view word_for(Action action) {
  constexpr std::string_view kWords[] = {"reflect", "refract", "total-reflect", "absorb"};
  return kWords[static_cast<int>(action)];
}

std::string_view word_for(End end) {
  constexpr std::string_view kWords[] = {"absorbed", "escaped", "faint", "limit"};
  return kWords[static_cast<int>(end)];
}

std::string joined(std::span<const double> values, ListingFormat format) {
  std::string text;
  for (const double value : values) {
    if (!text.empty()) text += format == ListingFormat::csv ? "," : ", ";
    text += fmt::to_string(value == 0 ? 0 : value);  // never "-0"
  }
  return format == ListingFormat::csv ? text : '[' + text + ']';
}

}  // namespace

std::string surface_of(const Hit& hit) { return hit.object ? name_of(*hit.object) : "shell"; }

std::string ending_of(const Path& path) {
  const int bounces = bounces_of(path);
  const std::string count = bounces == 0 ? "with no bounce" : "after " + counted(bounces, "bounce");
  if (path.end == End::absorbed) {
    return fmt::format("absorbed by {} {}", surface_of(path.hits.back()), count);
  }
  if (path.end == End::escaped) return "escaped " + count;
  if (path.end == End::faint) return "too faint to matter " + count;
  return "cut short at the limit, " + count;
}

Listing::Listing(ListingFormat format, int dimensions, Writer write)
    : format_(format), dimensions_(dimensions), write_(std::move(write)) {
  if (format == ListingFormat::json) write_("{\"rays\": [");
  if (format == ListingFormat::csv) {
    write_(
        fmt::format("ray,hit,{},surface,action,incidence,weight_r,weight_g,weight_b,end,color_r,"
                    "color_g,color_b\n",
                    std::string_view("x,y,z,w").substr(0, 2 * dimensions - 1)));
  }
}

void Listing::add(const Path& path) {
  if (format_ == ListingFormat::text) add_text(path);
  if (format_ == ListingFormat::json) add_json(path);
  if (format_ == ListingFormat::csv) add_csv(path);
  ++rays_;
}

void Listing::finish() {
  if (format_ == ListingFormat::json) write_("\n]}\n");
}

std::string Listing::numbers(const Vec& vector) const {
  return joined(std::span(vector.e).first(dimensions_), format_);
}

std::string Listing::numbers(const Rgb& color) const { return joined(color.e, format_); }

void Listing::add_text(const Path& path) {
  write_(fmt::format("{}ray {}: origin {}, direction {}\n", rays_ > 0 ? "\n" : "", rays_,
                     numbers(path.ray.origin), numbers(path.ray.direction)));
  int number = 0;
  for (const Hit& hit : path.hits) {
    write_(fmt::format("{:>5}  {:<10} {:<8} at {:<{}} incidence {:<19} weight {}\n", ++number,
                       surface_of(hit), word_for(hit.action), numbers(hit.point), 22 * dimensions_,
                       hit.incidence, numbers(hit.weight)));
  }
  write_(fmt::format("  end: {} ({})\n  color: {}\n", word_for(path.end), ending_of(path),
                     numbers(path.color)));
}

// Surfaces are named by their table and place, so no text of the user's needs escaping.
void Listing::add_json(const Path& path) {
  write_(fmt::format(
      "{}\n  {{\"origin\": {}, \"direction\": {}, \"end\": \"{}\", \"color\": {}, \"hits\": [",
      rays_ > 0 ? "," : "", numbers(path.ray.origin), numbers(path.ray.direction),
      word_for(path.end), numbers(path.color)));
  for (const Hit& hit : path.hits) {
    write_(fmt::format(
        "{}\n    {{\"point\": {}, \"surface\": \"{}\", \"action\": \"{}\", \"incidence\": {}, "
        "\"weight\": {}}}",
        &hit == path.hits.data() ? "" : ",", numbers(hit.point), surface_of(hit),
        word_for(hit.action), hit.incidence, numbers(hit.weight)));
  }
  write_("]}");
}

void Listing::add_csv(const Path& path) {
  const std::string ending = fmt::format("{},{}", word_for(path.end), numbers(path.color));
  int number = 0;
  for (const Hit& hit : path.hits) {
    write_(fmt::format("{},{},{},{},{},{},{},{}\n", rays_, ++number, numbers(hit.point),
                       surface_of(hit), word_for(hit.action), hit.incidence, numbers(hit.weight),
                       ending));
  }
}

}  // namespace infinisphere
