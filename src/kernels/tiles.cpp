#include "kernels/tiles.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tiles.cpp"
#include <hwy/foreach_target.h>

#include "kernels/painted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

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

// The cell's rows lie far apart in memory, and can be on their way while it is traced.
void prefetch_rows(const Cell& cell) {
  const Area& area = cell.area;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int c = 0; c < 3; ++c) {
      for (const int x : {area.x, area.x + area.width - 1})
        hwy::Prefetch(cell.exposure.image->row(c, y) + x);
    }
  }
}

// A square with its shortlists, which are drawn from those of the level above.
Cell shortlisted(const Exposure& exposure, const Tracer& tracer, const Area& area, int level,
                 TileMemory& memory) {
  TileMemory::Shortlists& lists = memory.shortlists[level];
  lists.resize(exposure.moments.size());
  for (size_t i = 0; i < lists.size(); ++i) {
    const Stage<float>& stage = exposure.moments[i];
    tracer.shortlist(stage, area, level == 0 ? stage.order : memory.shortlists[level - 1][i].ids,
                     lists[i]);
  }
  return {exposure, tracer, area, lists, memory};
}

// Narrows the shortlists quarter by quarter, and samples each part once that no longer pays.
void expose_square(const Exposure& exposure, const Tracer& tracer, const Area& area, int level,
                   TileMemory& memory) {
  const Cell cell = shortlisted(exposure, tracer, area, level, memory);
  TileMemory::Shortlists& lists = memory.shortlists[level];
  size_t longest = 0;
  bool black = true;
  for (size_t i = 0; i < lists.size(); ++i) {
    const Stage<float>& stage = exposure.moments[i];
    longest = std::max(longest, lists[i].ids.size());
    black &= lists[i].ids.empty() && stage.background == Rgb() && !stage.counting;
  }
  if (black) return fill_black(cell);

  const int side = kTileSide >> level;
  if (side == kCellSide) {
    prefetch_rows(cell);
    if (expose_by_painting(cell, lists[0])) return;
  }
  const size_t samples = exposure.adaptive ? 4 : exposure.points.size() / lists.size();
  const bool lights_only = exposure.moments[0].lights_only;
  const size_t tests = longest * area.width * area.height * (lights_only ? samples : 1);
  if (side > kCellSide || (side > kNarrowestCell && tests > kWorthSplitting)) {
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
    write_strips(cell, static_cast<int>(exposure.points.size()));
  }
}

// Halves the tile's light in place, again and again, and copies what is left into the glow.
void write_glow(const Exposure& exposure, Area tile, Image& light) {
  for (int n = 0; n < exposure.halvings; ++n) {
    const Area half{tile.x / 2, tile.y / 2, (tile.width + 1) / 2, (tile.height + 1) / 2};
    for (int y = 0; y < half.height; ++y) {
      for (int c = 0; c < 3; ++c) {
        float* const rows[2] = {light.row(c, 2 * y),
                                light.row(c, std::min(2 * y + 1, tile.height - 1))};
        for (float* const row : rows) row[tile.width] = row[tile.width - 1];
        for (int x = 0; x < half.width; x += Register::kLanes) {
          const Pairs upper(rows[0] + 2 * x);
          const Pairs lower(rows[1] + 2 * x);
          store((upper.even + upper.odd + lower.even + lower.odd) * 0.25, light.row(c, y) + x);
        }
      }
    }
    tile = half;
  }
  for (int y = 0; y < tile.height; ++y) {
    for (int c = 0; c < 3; ++c)
      std::copy_n(light.row(c, y), tile.width, exposure.glow->row(c, tile.y + y) + tile.x);
  }
}

Tracer tracer_for(const Exposure& exposure) {
  const int dimensions = exposure.moments[0].dimensions;
  return dimensions == 2 ? tracer_in<2>() : dimensions == 3 ? tracer_in<3>() : tracer_in<4>();
}

void expose(const Exposure& exposure, const Area& tile, TileMemory& memory) {
  memory.light.resize({kTileSide, kTileSide});
  expose_square(exposure, tracer_for(exposure), tile, 0, memory);
  if (exposure.glow) write_glow(exposure, tile, memory.light);
}

float grain_in(const Exposure& exposure, const Area& tile, TileMemory& memory) {
  return measure_grain(shortlisted(exposure, tracer_for(exposure), tile, 0, memory));
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace infinisphere {

HWY_EXPORT(expose);
HWY_EXPORT(grain_in);

void expose_tile(const Exposure& exposure, const Area& tile, TileMemory& memory) {
  HWY_DYNAMIC_DISPATCH(expose)(exposure, tile, memory);
}

float grain_in_tile(const Exposure& exposure, const Area& tile, TileMemory& memory) {
  return HWY_DYNAMIC_DISPATCH(grain_in)(exposure, tile, memory);
}

}  // namespace infinisphere
#endif
