#include "render/comparison.h"

#include <algorithm>
#include <numeric>

#include "reference/tracer.h"
#include "render/patterns.h"
#include "render/renderer.h"

namespace infinisphere {

Values values_of(const Picture& picture) {
  const size_t count = size_t{3} * picture.size().width * picture.size().height;
  if (picture.layout() == Layout::linear)
    return {picture.row<float>(0), picture.row<float>(0) + count};
  if (picture.layout() == Layout::rgb16)
    return {picture.row<uint16_t>(0), picture.row<uint16_t>(0) + count};
  return {picture.row(0), picture.row(0) + count};
}

Values rendered(const Scene& scene, Size size, Samples samples, Layout layout, int threads) {
  Picture picture(size, layout);
  Renderer(threads).render(scene, samples, picture);
  return values_of(picture);
}

Values reference_codes(const Scene& scene, Size size, int samples, double chance_below) {
  const std::vector<SamplePoint> points = even_points(samples, 1, scene.dimensions);
  Values codes;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Rgb sum;
      for (const SamplePoint& point : points) {
        const auto light =
            reference::trace(scene, size, x + point.x, y + point.y, point.lean, chance_below);
        for (int c = 0; c < 3; ++c) sum[c] += std::min(light[c], 1.);
      }
      for (int c = 0; c < 3; ++c) codes.push_back(std::round(reference::code_of(sum[c] / samples)));
    }
  }
  return codes;
}

int pixels_apart(const Values& a, const Values& b, double tolerance) {
  int apart = 0;
  for (size_t i = 0; i < a.size(); i += 3) {
    const auto close = [&](size_t c) { return std::abs(a[i + c] - b.at(i + c)) <= tolerance; };
    apart += !(close(0) && close(1) && close(2));
  }
  return apart;
}

double psnr(const Values& a, const Values& b) {
  double squares = 0;
  for (size_t i = 0; i < a.size(); ++i) squares += std::pow(a[i] - b.at(i), 2);
  return 10 * std::log10(255. * 255 * a.size() / squares);
}

double mean(const Values& values) {
  return std::reduce(values.begin(), values.end()) / values.size();
}

bool all_finite(const Values& values) {
  return std::ranges::all_of(values,
                             [](double value) { return std::isfinite(value) && value >= 0; });
}

}  // namespace infinisphere
