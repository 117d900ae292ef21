// Exposing a cell by painting it, and tracing only the pixels that the painter leaves.

#if defined(INFINISPHERE_KERNELS_PAINTED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_PAINTED_INL_H
#undef INFINISPHERE_KERNELS_PAINTED_INL_H
#else
#define INFINISPHERE_KERNELS_PAINTED_INL_H
#endif

#include "kernels/adaptive-inl.h"
#include "kernels/canvas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Past this `Fineness::deeper` for each sample along a pixel's side, too few pixels are of one
// colour throughout to pay for finding them.
constexpr float kMostlyEdges = 0.025;
// From this many samples, the shorter timetables of a cell's quarters pay for themselves.
constexpr int kWorthQuartering = 25;

inline bool can_paint(const Cell& cell) {
  const Exposure& exposure = cell.exposure;
  const Stage<float>& stage = exposure.moments[0];
  // A fixed number of samples is kept to the letter, so only flat colours can go without rays.
  if (!exposure.adaptive && (stage.has_limb || exposure.points.size() < 4)) return false;
  return exposure.moments.size() == 1 && stage.has_shell &&
         (stage.dimensions < 4 || stage.camera.view == View::slice) &&
         std::ranges::all_of(cell.shortlists[0].ids, [&](int id) { return id < stage.balls; });
}

// Enough points that nothing slips between them, and that edges are smooth however many cross a
// pixel. Beside grain they cost next to nothing.
inline int points_for(const Stage<float>& stage, const Fineness& fineness) {
  const float edges = fineness.deeper * fineness.deepest;
  const float needed = std::max(2 * (fineness.direct + edges), 12 * std::sqrt(edges));
  return static_cast<int>(std::bit_ceil<unsigned>(
      std::clamp<float>(needed, stage.grainy() ? 64 : 16, Brush::kMostPoints)));
}

// Dim reflections are many and thin, and a ray finds the first of them at once. So a few of each
// pixel's bare points are traced, and stand for the others.
KERNEL_STEP inline void trace_dim_points(const Cell& cell, std::span<const SamplePoint> points) {
  const int rays_for_all = static_cast<int>(points.size()) / 8;
  Painting& painting = cell.memory.painting;
  Batch& batch = cell.memory.batch;
  Columns<2>& shares = cell.memory.shares;
  batch.size = shares.size = 0;
  batch.make_room(Painting::kPixels * rays_for_all);
  shares.make_room(Painting::kPixels * rays_for_all);
  for (const int block : EachBit(painting.dim)) {
    const int left = cell.area.x + block % kBlockSide * kBlockSide;
    const int top = cell.area.y + block / kBlockSide * kBlockSide;
    for (const int i :
         EachBit(bits_of(lacks<Block>(painting, block * kBlock, painting.dim_light)))) {
      const int pixel = block * kBlock + i;
      const int row = i / kBlockSide;
      const int rays = std::ceil(painting.bare[pixel] * rays_for_all);
      for (int word = 0, wanted = rays; wanted > 0; ++word) {
        for (const int bit : EachBit(std::bit_cast<uint32_t>(painting.bare_points[word][pixel]))) {
          const SamplePoint& point = points[word * Painting::kWord + bit];
          batch[kSampleX][batch.size] = left + i % kBlockSide + point.x;
          batch[kSampleY][batch.size] = top + row + point.y;
          shares[0][batch.size] = pixel;
          shares[1][batch.size++] = painting.bare[pixel] / rays;
          if (--wanted == 0) break;
        }
      }
    }
  }
  if (batch.size == 0) return;
  cell.tracer.trace(cell.exposure.moments[0], cell.shortlists[0], batch, cell.memory.tracer);
  for (int i = 0; i < batch.size; ++i) {
    using V = One<hn::CappedTag<float, 1>>;
    // A ray may graze a bright reflection that the painter had just beside it.
    const auto light = point_of<3>(
        [&](int c) HWY_ATTR { return min(V(batch[kSampleColor + c][i]), painting.dim_light); });
    add_paint(cell.exposure.averaging, light, V(shares[1][i]), static_cast<int>(shares[0][i]),
              painting);
  }
}

KERNEL_STEP inline void write_painting(const Cell& cell) {
  const Area& area = cell.area;
  Painting& painting = cell.memory.painting;
  for (int i = 0; cell.exposure.averaging.soft && i < Painting::kPixels; i += Register::kLanes) {
    const Register scale = 1 / max(Register::load(painting.weight + i), 1e-30);
    for (float* const shown : painting.shown) store(Register::load(shown + i) * scale, shown + i);
  }
  const auto write = [&](const float* from, float* to, int y) HWY_ATTR {
    from += y / kBlockSide * kBlockSide * kBlock + y % kBlockSide * kBlockSide;
    // The image's rows have room for a whole cell.
    for (int x = 0; x < kCellSide; x += kBlockSide)
      hwy::CopyBytes<kBlockSide * sizeof(float)>(from + x * kBlockSide, to + x);
  };
  for (int y = 0; y < area.height; ++y) {
    for (int c = 0; c < 3; ++c) {
      write(painting.shown[c], cell.exposure.image->row(c, area.y + y) + area.x, y);
      if (!cell.exposure.glow) continue;
      write(painting.light[c],
            cell.memory.light.row(c, (area.y + y) % kTileSide) + area.x % kTileSide, y);
    }
  }
}

KERNEL_STEP inline void list_unfinished(const Cell& cell, uint32_t blocks,
                                        const Fineness& fineness) {
  using V = Register;
  const Painting& painting = cell.memory.painting;
  RoughList list(cell, fineness);
  for (const int block : EachBit(blocks)) {
    const int left = cell.area.x + block % kBlockSide * kBlockSide;
    const int top = cell.area.y + block / kBlockSide * kBlockSide;
    for (int i = 0; i < kBlock; i += V::kLanes) {
      const V depth = V::load(painting.depth + block * kBlock + i);
      const V row = floor(iota<V>(i) * (1. / kBlockSide));
      list.add(depth >= 0, iota<V>(i + left) - row * kBlockSide, row + top, V(0), depth,
               list.least_samples(depth));
    }
  }
  clear_sums(cell.memory.pixels);
}

// False if the cell is still to be done.
inline bool expose_by_painting(const Cell& cell, Shortlist& shortlist) {
  if (!can_paint(cell)) return false;
  const Exposure& exposure = cell.exposure;
  const Stage<float>& stage = exposure.moments[0];
  const Fineness fineness = fineness_of(stage, shortlist);
  if (!exposure.adaptive && fineness.deeper > kMostlyEdges * std::sqrt(exposure.points.size()))
    return false;
  const Brush brush{exposure.points.first(exposure.adaptive ? points_for(stage, fineness) : 0),
                    exposure.averaging};
  if (!cell.tracer.paint(stage, cell.area, shortlist.ids, brush, cell.memory.painting))
    return false;
  trace_dim_points(cell, brush.points);
  write_painting(cell);
  const uint32_t unfinished = cell.memory.painting.unfinished;
  const int samples = exposure.adaptive ? 8 : static_cast<int>(exposure.points.size());
  const auto trace = [&](const Area& part, uint32_t blocks) {
    if (blocks == 0) return;
    list_unfinished(cell, blocks, fineness);
    cell.tracer.schedule(stage, part, cell.memory.pixels.size * samples, shortlist);
    if (exposure.adaptive) return refine(cell, samples);
    add_samples(cell, exposure.points);
    write_pixels(cell, samples);
  };
  if (samples < kWorthQuartering) {
    trace(cell.area, unfinished);
    return true;
  }
  constexpr int kHalf = kCellSide / 2;
  constexpr uint32_t kFirstQuarter = 0b0011'0011;
  for (int y = 0; y < 2; ++y) {
    for (int x = 0; x < 2; ++x) {
      trace({cell.area.x + x * kHalf, cell.area.y + y * kHalf, kHalf, kHalf},
            unfinished & kFirstQuarter << 2 * (y * kBlockSide + x));
    }
  }
  return true;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
