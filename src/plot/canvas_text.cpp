#include <cairo.h>

#include <algorithm>
#include <bit>

#include "plot/canvas.h"

namespace infinisphere {
namespace {

// More than any line holds; it bounds the work on a very long description.
constexpr size_t kLongestText = 2000;

// The bytes in the UTF-8 character that starts `text`, or 0 if it is broken or no character.
size_t character_length(std::string_view text) {
  constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t length = std::countl_one(lead);
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7f >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3f);
  }
  const bool reserved = (code >= 0xd800 && code <= 0xdfff) || (code >= 0xfdd0 && code <= 0xfdef) ||
                        (code & 0xfffe) == 0xfffe;
  return code < kLeast[length] || code > 0x10ffff || reserved ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty() && result.size() < kLongestText) {
    const size_t length = character_length(text);
    if (length == 0) {
      result += "\ufffd";
    } else {
      result += static_cast<unsigned char>(text[0]) < ' ' ? " " : text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(1, length));
  }
  return result;
}

void Canvas::select(const Font& font) {
  cairo_select_font_face(context_.get(), font.fixed ? "monospace" : "sans-serif",
                         CAIRO_FONT_SLANT_NORMAL,
                         font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(context_.get(), font.size);
}

double Canvas::width_of(std::string_view words, const Font& font) {
  select(font);
  cairo_text_extents_t extents;
  cairo_text_extents(context_.get(), printable(words).c_str(), &extents);
  return extents.x_advance;
}

void Canvas::text(const Vec& at, std::string_view words, const Font& font, bool upright) {
  constexpr double kHalfCapital = 0.365;
  const double shift = width_of(words, font) * static_cast<int>(font.align) / 2;
  cairo_t* cr = context_.get();
  cairo_save(cr);
  cairo_translate(cr, at[0], at[1]);
  if (upright) cairo_rotate(cr, -kPi / 2);
  cairo_move_to(cr, -shift, kHalfCapital * font.size);
  cairo_set_source_rgba(cr, font.paint.r, font.paint.g, font.paint.b, font.paint.a);
  cairo_show_text(cr, printable(words).c_str());
  cairo_new_path(cr);
  cairo_restore(cr);
}

std::vector<std::string> Canvas::wrapped(std::string_view words, const Font& font, double width,
                                         size_t most) {
  const std::string whole = printable(words);
  std::string_view rest = whole;
  std::vector<std::string> lines;
  while (!rest.empty() && lines.size() < most) {
    if (width_of(rest, font) <= width) {
      lines.emplace_back(rest);
      break;
    }
    const bool last = lines.size() + 1 == most;
    size_t end = 0;
    for (double used = last ? font.size : 0; end < rest.size();) {
      const size_t length = character_length(rest.substr(end));
      used += width_of(rest.substr(end, length), font);
      if (used > width && end > 0) break;
      end += length;
    }
    const size_t space = rest.rfind(' ', end);
    const bool at_space = !last && space != rest.npos && space > 0;
    lines.push_back(std::string(rest.substr(0, at_space ? space : end)) + (last ? "…" : ""));
    rest.remove_prefix(at_space ? space + 1 : end);
  }
  return lines;
}

}  // namespace infinisphere
