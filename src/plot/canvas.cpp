#include "plot/canvas.h"

#include <cairo.h>

#include <algorithm>
#include <stdexcept>

namespace infinisphere {
namespace {

constexpr double kPageArea = 1280 * 720;
constexpr double kLeastSide = 640;

void set_source(cairo_t* cr, const Paint& p) { cairo_set_source_rgba(cr, p.r, p.g, p.b, p.a); }

void trace(cairo_t* cr, std::span<const Vec> points) {
  for (const Vec& point : points) cairo_line_to(cr, point[0], point[1]);
}

Surface surface_over(Bitmap& bitmap) {
  const auto [width, height] = bitmap.size;
  return Surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(bitmap.pixels.data()),
                                          CAIRO_FORMAT_ARGB32, width, height, 4 * width));
}

}  // namespace

Rect Rect::fitted(Size shape) const {
  const double scale = std::min(width / shape.width, height / shape.height);
  return {x + (width - scale * shape.width) / 2, y, scale * shape.width, scale * shape.height};
}

Bitmap bitmap_of(const Picture& picture) {
  const std::span<const uint8_t> bytes = picture.bytes();
  Bitmap bitmap{picture.size(), std::vector<uint32_t>(bytes.size() / 3)};
  for (size_t i = 0; i < bitmap.pixels.size(); ++i) {
    bitmap.pixels[i] = 0xff000000U | bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2];
  }
  return bitmap;
}

double pixels_per_unit(Size size) {
  return std::min(std::sqrt(1.0 * size.width * size.height / kPageArea),
                  std::min(size.width, size.height) / kLeastSide);
}

Rect page_of(Size size) {
  const double density = pixels_per_unit(size);
  return {0, 0, size.width / density, size.height / density};
}

void CairoDeleter::operator()(cairo_t* context) const { cairo_destroy(context); }
void CairoDeleter::operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }

Canvas::Canvas(cairo_surface_t* surface, Size size) : size_(size), context_(cairo_create(surface)) {
  cairo_t* cr = context_.get();
  cairo_scale(cr, density(), density());
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  // The desktop's choice of subpixel smoothing would put coloured fringes into files.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_set_font_options(cr, options);
  cairo_font_options_destroy(options);
}

Canvas::Canvas(Bitmap& target) : Canvas(surface_over(target).get(), target.size) {}

void Canvas::finish(const Paint& fill, const Pen& edge) {
  cairo_t* cr = context_.get();
  if (fill.a > 0) {
    set_source(cr, fill);
    cairo_fill_preserve(cr);
  }
  if (edge.width > 0) {
    set_source(cr, edge.paint);
    cairo_set_line_width(cr, edge.width);
    cairo_set_dash(cr, &edge.dash, edge.dash > 0 ? 1 : 0, 0);
    cairo_stroke(cr);
  }
  cairo_new_path(cr);
}

void Canvas::line(const Vec& from, const Vec& to, const Pen& pen) {
  polyline(std::array{from, to}, pen);
}

void Canvas::polyline(std::span<const Vec> points, const Pen& pen) {
  trace(context_.get(), points);
  finish(kClear, pen);
}

void Canvas::polygon(std::span<const Vec> points, const Paint& fill, const Pen& edge) {
  trace(context_.get(), points);
  cairo_close_path(context_.get());
  finish(fill, edge);
}

void Canvas::rectangle(const Rect& rect, const Paint& fill, const Pen& edge) {
  cairo_rectangle(context_.get(), rect.x, rect.y, rect.width, rect.height);
  finish(fill, edge);
}

void Canvas::circle(const Vec& center, double radius, const Paint& fill, const Pen& edge) {
  cairo_arc(context_.get(), center[0], center[1], radius, 0, 2 * kPi);
  cairo_close_path(context_.get());
  finish(fill, edge);
}

void Canvas::halo(const Vec& center, double inner, double outer, const Paint& paint) {
  constexpr int kStops = 6;
  cairo_t* cr = context_.get();
  cairo_pattern_t* fade =
      cairo_pattern_create_radial(center[0], center[1], inner, center[0], center[1], outer);
  for (int i = 0; i <= kStops; ++i) {
    const double along = 1.0 * i / kStops;
    cairo_pattern_add_color_stop_rgba(fade, along, paint.r, paint.g, paint.b,
                                      paint.a * std::pow(1 - along, 3));
  }
  cairo_set_source(cr, fade);
  cairo_pattern_destroy(fade);
  cairo_arc(cr, center[0], center[1], outer, 0, 2 * kPi);
  cairo_fill(cr);
}

// The enlarging is done here, since viewers of SVG and PDF would blur it.
void Canvas::image(const Bitmap& bitmap, const Rect& rect) {
  const auto pixels = [this](double units) {
    return static_cast<int>(std::lround(units * density()));
  };
  const auto [from_width, from_height] = bitmap.size;
  const int width = std::max(from_width, pixels(rect.width));
  const int height = std::max(from_height, pixels(rect.height));
  const Surface copy(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height));
  auto* to = reinterpret_cast<uint32_t*>(cairo_image_surface_get_data(copy.get()));
  if (!to) throw std::bad_alloc();
  std::vector<int> columns(width);
  for (int x = 0; x < width; ++x) columns[x] = x * from_width / width;
  for (int y = 0; y < height; ++y) {
    const uint32_t* row = &bitmap.pixels[size_t{1} * (y * from_height / height) * from_width];
    for (const int column : columns) *to++ = row[column];
  }
  cairo_surface_mark_dirty(copy.get());

  // On whole pixels, so that a bitmap of the right size is copied and not resampled.
  cairo_t* cr = context_.get();
  cairo_save(cr);
  cairo_identity_matrix(cr);
  cairo_translate(cr, pixels(rect.x), pixels(rect.y));
  cairo_scale(cr, std::max(1.0, 1.0 * pixels(rect.width)) / width,
              std::max(1.0, 1.0 * pixels(rect.height)) / height);
  cairo_set_source_surface(cr, copy.get(), 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
}

void Canvas::clip(const Rect& rect) {
  cairo_t* cr = context_.get();
  const auto whole = [this](double units) { return std::round(units * density()) / density(); };
  cairo_reset_clip(cr);
  cairo_rectangle(cr, whole(rect.x), whole(rect.y), whole(rect.width), whole(rect.height));
  cairo_clip(cr);
}

void Canvas::check() const {
  const cairo_status_t status = cairo_status(context_.get());
  if (status != CAIRO_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
  }
}

}  // namespace infinisphere
