#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "math/picture.h"
#include "math/vec.h"

using cairo_t = struct _cairo;                  // NOLINT(bugprone-reserved-identifier)
using cairo_surface_t = struct _cairo_surface;  // NOLINT(bugprone-reserved-identifier)

namespace infinisphere {

// sRGB and opacity, from 0 to 1.
struct Paint {
  double r = 0;
  double g = 0;
  double b = 0;
  double a = 1;
  constexpr Paint faded(double share) const { return {r, g, b, a * share}; }
};

// On a page, whose y runs down.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Vec at(double across, double down) const { return {x + across * width, y + down * height}; }
  Rect inset(double by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
  Rect below(double by) const { return {x, y + by, width, height - by}; }
  bool contains(const Vec& p) const {
    return p[0] >= x && p[0] <= right() && p[1] >= y && p[1] <= bottom();
  }
  // The largest rectangle of that shape that fits, centred along this one's top.
  Rect fitted(Size shape) const;
};

struct Pen {
  Paint paint;
  double width = 1;
  double dash = 0;  // the length of a dash; 0 for a solid line
};

enum class Align : uint8_t { left, center, right };

struct Font {
  double size = 14;
  Paint paint;
  Align align = Align::left;
  bool bold = false;
  bool fixed = false;  // in width
};

// Premultiplied ARGB words, row by row.
struct Bitmap {
  Size size;
  std::vector<uint32_t> pixels;
};

inline Bitmap blank_bitmap(Size size) {
  return {size, std::vector<uint32_t>(static_cast<size_t>(size.width) * size.height)};
}

// An `rgb8` picture's pixels.
Bitmap bitmap_of(const Picture& picture);

// Drawings are laid out in units that make a 16:9 page 1280 by 720, whatever its size in pixels.
double pixels_per_unit(Size size);
Rect page_of(Size size);

// Text that Cairo and XML take: broken UTF-8 is replaced, and control characters become spaces.
std::string printable(std::string_view text);

struct CairoDeleter {
  void operator()(cairo_t* context) const;
  void operator()(cairo_surface_t* surface) const;
};
using Surface = std::unique_ptr<cairo_surface_t, CairoDeleter>;

// Cairo's drawing, a shape to a call, in page units.
class Canvas {
 public:
  Canvas(cairo_surface_t* surface, Size size);
  explicit Canvas(Bitmap& target);

  Rect page() const { return page_of(size_); }
  double density() const { return pixels_per_unit(size_); }

  void line(const Vec& from, const Vec& to, const Pen& pen);
  void polyline(std::span<const Vec> points, const Pen& pen);
  void polygon(std::span<const Vec> points, const Paint& fill, const Pen& edge = {{}, 0});
  void rectangle(const Rect& rect, const Paint& fill, const Pen& edge = {{}, 0});
  void circle(const Vec& center, double radius, const Paint& fill, const Pen& edge = {{}, 0});
  // Fades from `paint` at the inner radius to nothing at the outer.
  void halo(const Vec& center, double inner, double outer, const Paint& paint);
  // Enlarged pixels stay sharp.
  void image(const Bitmap& bitmap, const Rect& rect);

  // `at` is halfway up the capitals. `upright` text reads from the bottom up.
  void text(const Vec& at, std::string_view words, const Font& font, bool upright = false);
  double width_of(std::string_view words, const Font& font);
  // Broken into lines; the last ends in an ellipsis if `most` were too few.
  std::vector<std::string> wrapped(std::string_view words, const Font& font, double width,
                                   size_t most);

  // Replaces the clip.
  void clip(const Rect& rect);

  // Throws if any drawing has failed.
  void check() const;

 private:
  void finish(const Paint& fill, const Pen& edge);
  void select(const Font& font);

  Size size_;
  std::unique_ptr<cairo_t, CairoDeleter> context_;
};

inline constexpr Paint kClear{0, 0, 0, 0};

}  // namespace infinisphere
