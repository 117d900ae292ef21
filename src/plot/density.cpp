#include "plot/density.h"

#include <algorithm>

#include "plot/theme.h"

namespace infinisphere {
namespace {

constexpr double kLongestSide = 2400;
constexpr double kContrast = 1.4;
// Rows that are filled together, so that they stay in the cache.
constexpr int kBandRows = 16;

// Colour times opacity, and opacity.
using Ink [[gnu::vector_size(16)]] = float;

// In pixels, running down.
struct Line {
  float x0, y0, x1, y1;
  Ink ink;
};

// With a border of one pixel all round, so that no step needs a check.
struct Plate {
  Size size;
  std::vector<Ink> pixels;
  Ink* row(int y) { return &pixels[static_cast<size_t>(y + 1) * (size.width + 2) + 1]; }
};

// The part of a line between two rows. Each step along its longer axis is shared between two
// pixels, and weighted by the length that it covers.
void expose(Plate& plate, const Line& line, int top, int bottom) {
  const float dx = line.x1 - line.x0;
  const float dy = line.y1 - line.y0;
  const int stride = plate.size.width + 2;
  const auto run = [&](float from, float to, float start, float offset, float slope, int along,
                       int across) {
    const Ink ink = line.ink * std::sqrt(1 + slope * slope);
    const int first = static_cast<int>(std::ceil(from));
    const int end = static_cast<int>(std::ceil(to));
    Ink* base = plate.row(0) + first * along;
    for (int i = first; i < end; ++i, base += along) {
      const float at = offset + slope * (static_cast<float>(i) - start);
      const int whole = static_cast<int>(at);
      const Ink second = ink * (at - static_cast<float>(whole));
      base[whole * across] += ink - second;
      base[(whole + 1) * across] += second;
    }
  };
  const float y0 = std::max<float>(line.y0, top);
  const float y1 = std::min<float>(line.y1, bottom);
  if (dx == 0 && dy == 0) return;
  if (dy >= std::abs(dx)) {
    run(y0, y1, line.y0, line.x0, dx / dy, stride, 1);
  } else {
    const float a = y0 == line.y0 ? line.x0 : line.x0 + dx * (y0 - line.y0) / dy;
    const float b = y1 == line.y1 ? line.x1 : line.x0 + dx * (y1 - line.y0) / dy;
    run(std::min(a, b), std::max(a, b), line.x0, line.y0, dy / dx, 1, stride);
  }
}

Bitmap developed(Plate& plate, double depth) {
  // The geometric mean, weighted by the root of the ink, is moved neither by the blaze at the
  // camera nor by the faint outskirts.
  double sum = 0;
  double logs = 0;
  for (const Ink& pixel : plate.pixels) {
    if (pixel[3] <= 0) continue;
    const float weight = std::sqrt(pixel[3]);
    sum += weight;
    logs += weight * std::log(pixel[3]);
  }
  const double typical = sum > 0 ? std::exp(logs / sum) : 1;
  Bitmap bitmap{plate.size, {}};
  bitmap.pixels.reserve(plate.pixels.size());
  for (int y = 0; y < plate.size.height; ++y) {
    for (const Ink& pixel : std::span(plate.row(y), plate.size.width)) {
      const double total = pixel[3];
      bitmap.pixels.push_back(
          total > 0 ? premultiplied({pixel[0] / total, pixel[1] / total, pixel[2] / total,
                                     -std::expm1(-depth * std::pow(total / typical, kContrast))})
                    : 0);
    }
  }
  return bitmap;
}

}  // namespace

void draw_density(Canvas& canvas, const Rect& area, const std::vector<Stroke>& strokes,
                  double depth) {
  const double scale = std::min(canvas.density(), kLongestSide / std::max(area.width, area.height));
  const auto side = [scale](double units) {
    return std::max(1, static_cast<int>(std::lround(units * scale)));
  };
  const Size size{side(area.width), side(area.height)};
  Plate plate{size, std::vector<Ink>(static_cast<size_t>(size.width + 2) * (size.height + 2))};

  const auto place = [scale](double units, int pixels) {
    return static_cast<float>(std::clamp(units * scale - 0.5, 0.0, pixels - 1.0));
  };
  std::vector<Line> lines;
  lines.reserve(strokes.size());
  for (const auto& [from, to, paint] : strokes) {
    const Vec a = (from[1] <= to[1] ? from : to) - area.at(0, 0);
    const Vec b = (from[1] <= to[1] ? to : from) - area.at(0, 0);
    const Ink color{static_cast<float>(paint.r), static_cast<float>(paint.g),
                    static_cast<float>(paint.b), 1};
    lines.push_back({place(a[0], size.width), place(a[1], size.height), place(b[0], size.width),
                     place(b[1], size.height), color * static_cast<float>(paint.a)});
  }
  for (int top = 0; top < size.height; top += kBandRows) {
    const int bottom = top + kBandRows;
    for (const Line& line : lines) {
      if (line.y1 >= top && line.y0 < bottom) expose(plate, line, top, bottom);
    }
  }
  canvas.image(developed(plate, depth), area);
}

}  // namespace infinisphere
