#include "kernels/tiles.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tiles.cpp"
#include <hwy/foreach_target.h>

#include "kernels/adaptive-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

constexpr int kWidestCell = 16;
constexpr int kNarrowestCell = 8;
// Past this many tests of a ray against a listed object, four shorter lists pay for themselves.
constexpr size_t kWorthSplitting = 14000;

void fill_black(const Cell& cell) {
  const Area& area = cell.area;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int c = 0; c < 3; ++c) {
      std::fill_n(cell.exposure.image->row(c, y) + area.x, area.width, 0);
      if (cell.exposure.glow) {
        std::fill_n(cell.memory.light.row(c, y % kTileSide) + area.x % kTileSide, area.width, 0);
      }
    }
  }
}

// Narrows the shortlists quarter by quarter, and samples each part once that no longer pays.
void expose_square(const Exposure& exposure, const Tracer& tracer, const Area& area, int level,
                   TileMemory& memory) {
  TileMemory::Shortlists& lists = memory.shortlists[level];
  lists.resize(exposure.moments.size());
  size_t longest = 0;
  bool black = true;
  for (size_t i = 0; i < lists.size(); ++i) {
    const Stage<float>& stage = exposure.moments[i];
    tracer.shortlist(stage, area, level == 0 ? stage.order : memory.shortlists[level - 1][i].ids,
                     lists[i].ids);
    longest = std::max(longest, lists[i].ids.size());
    black &= lists[i].ids.empty() && stage.background == Rgb() && !stage.counting;
  }
  const Cell cell{exposure, tracer, area, lists, memory};
  if (black) return fill_black(cell);

  const int side = kTileSide >> level;
  const size_t samples = exposure.adaptive ? 4 : exposure.points.size() / lists.size();
  const bool lights_only = exposure.moments[0].lights_only;
  const size_t tests = longest * area.width * area.height * (lights_only ? samples : 1);
  if (side > kWidestCell || (side > kNarrowestCell && tests > kWorthSplitting)) {
    const int half = side / 2;
    for (int y = 0; y < area.height; y += half) {
      for (int x = 0; x < area.width; x += half) {
        const Area quarter{area.x + x, area.y + y, std::min(half, area.width - x),
                           std::min(half, area.height - y)};
        expose_square(exposure, tracer, quarter, level + 1, memory);
      }
    }
    return;
  }
  for (size_t i = 0; i < lists.size(); ++i) {
    tracer.schedule(exposure.moments[i], area, area.width * area.height * samples, lists[i]);
  }
  if (exposure.adaptive) {
    sample_adaptively(cell);
  } else {
    list_pixels(area, memory.pixels);
    add_samples(cell, exposure.points);
    write_pixels(cell, static_cast<int>(exposure.points.size()));
  }
}

// Each pixel of the glow is the mean of a square of the tile's light.
void write_glow(const Exposure& exposure, const Area& tile, const Image& light) {
  const int side = 1 << exposure.halvings;
  for (int top = 0; top < tile.height; top += side) {
    const int rows = std::min(side, tile.height - top);
    for (int c = 0; c < 3; ++c) {
      float sums[kTileSide] = {};
      for (int y = top; y < top + rows; ++y) {
        const float* const row = light.row(c, y);
        for (int x = 0; x < tile.width; ++x) sums[x] += row[x];
      }
      float* to = exposure.glow->row(c, (tile.y + top) / side) + tile.x / side;
      for (int left = 0; left < tile.width; left += side) {
        const int columns = std::min(side, tile.width - left);
        *to++ = std::accumulate(sums + left, sums + left + columns, 0.F) / (rows * columns);
      }
    }
  }
}

void expose(const Exposure& exposure, const Area& tile, TileMemory& memory) {
  const int dimensions = exposure.moments[0].dimensions;
  const Tracer tracer = dimensions == 2   ? tracer_in<2>()
                        : dimensions == 3 ? tracer_in<3>()
                                          : tracer_in<4>();
  memory.light.resize({kTileSide, kTileSide});
  expose_square(exposure, tracer, tile, 0, memory);
  if (exposure.glow) write_glow(exposure, tile, memory.light);
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace infinisphere {

HWY_EXPORT(expose);

void expose_tile(const Exposure& exposure, const Area& tile, TileMemory& memory) {
  HWY_DYNAMIC_DISPATCH(expose)(exposure, tile, memory);
}

}  // namespace infinisphere
#endif
