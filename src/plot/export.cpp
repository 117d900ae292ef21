#include "plot/export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include <stdexcept>

namespace infinisphere {
namespace {

cairo_status_t append(void* bytes, const unsigned char* data, unsigned int length) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
  return CAIRO_STATUS_SUCCESS;
}

void draw_and_finish(const Surface& surface, const Figure& figure) {
  Canvas canvas(surface.get(), figure.request.page);
  draw_figure(canvas, figure);
  cairo_surface_finish(surface.get());
  if (const cairo_status_t status = cairo_surface_status(surface.get())) {
    throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
  }
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  }
  return escaped;
}

}  // namespace

std::string svg_of(const Figure& figure) {
  const PlotRequest& request = figure.request;
  std::string bytes;
  const Surface surface(
      cairo_svg_surface_create_for_stream(append, &bytes, request.page.width, request.page.height));
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  draw_and_finish(surface, figure);
  // For searches and screen readers, which cannot read outlines.
  return bytes.insert(bytes.find('>', bytes.find("<svg")) + 1,
                      "\n<title>" + xml_text(request.title) + "</title>\n<desc>" +
                          xml_text(request.subtitle) + "</desc>");
}

std::string pdf_of(const Figure& figure) {
  const Size page = figure.request.page;
  std::string bytes;
  draw_and_finish(
      Surface(cairo_pdf_surface_create_for_stream(append, &bytes, page.width, page.height)),
      figure);
  return bytes;
}

Picture picture_of(const Figure& figure) {
  Bitmap bitmap = blank_bitmap(figure.request.page);
  Canvas canvas(bitmap);
  draw_figure(canvas, figure);
  Picture picture(bitmap.size, Layout::rgb8);
  uint8_t* to = picture.row(0);
  for (const uint32_t pixel : bitmap.pixels) {
    for (const int shift : {16, 8, 0}) *to++ = pixel >> shift & 255;
  }
  return picture;
}

}  // namespace infinisphere
