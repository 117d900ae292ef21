// Tracing samples for a list of pixels, and summing them.

#if defined(INFINISPHERE_KERNELS_TALLY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_TALLY_INL_H
#undef INFINISPHERE_KERNELS_TALLY_INL_H
#else
#define INFINISPHERE_KERNELS_TALLY_INL_H
#endif

#include "kernels/shares-inl.h"
#include "kernels/shuffles-inl.h"
#include "kernels/tiles.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// A square of pixels that shares its shortlists, and what is needed to trace it.
struct Cell {
  const Exposure& exposure;
  Tracer tracer;
  Area area;
  const TileMemory::Shortlists& shortlists;
  TileMemory& memory;
};

// A batch holds rounds of samples. In a round each pixel has one sample, or four side by side,
// which makes a vector's rays more alike and so quicker.
template <int Group>
HWY_INLINE void store_group(const Register (&values)[Group], float* to) {
  if constexpr (Group == 1) {
    store(values[0], to);
  } else {
    hn::StoreInterleaved4(values[0].raw, values[1].raw, values[2].raw, values[3].raw,
                          Register::Tag(), to);
  }
}

template <int Group>
HWY_INLINE void load_group(const float* from, Register (&values)[Group]) {
  if constexpr (Group == 1) {
    values[0] = Register::load(from);
  } else {
    hn::LoadInterleaved4(Register::Tag(), from, values[0].raw, values[1].raw, values[2].raw,
                         values[3].raw);
  }
}

template <int Group>
KERNEL_STEP void append_round(const Pixels& pixels, const SamplePoint* points, bool fan,
                              Batch& batch) {
  using V = Register;
  const int size = pixels.size;
  batch.make_room(size * Group);
  const auto fill = [&](SampleField field, const float* base, float SamplePoint::*offset) HWY_ATTR {
    float* const to = batch[field] + batch.size;
    V offsets[Group], values[Group];
    for (int n = 0; n < Group; ++n) offsets[n] = V(points[n].*offset);
    for (int i = 0; i < size; i += V::kLanes) {
      for (int n = 0; n < Group; ++n)
        values[n] = base ? V::load(base + i) + offsets[n] : offsets[n];
      store_group(values, to + i * Group);
    }
  };
  fill(kSampleX, pixels[kPixelX], &SamplePoint::x);
  fill(kSampleY, pixels[kPixelY], &SamplePoint::y);
  if (fan) fill(kSampleLean, nullptr, &SamplePoint::lean);
  batch.size += size * Group;
}

template <int Group>
KERNEL_STEP void add_batch(const Averaging averaging, const Batch& batch, Pixels& pixels) {
  using V = Register;
  const int size = pixels.size;
  const int total = batch.size;
  const float* const colors[3] = {batch[kSampleColor], batch[kSampleColor + 1],
                                  batch[kSampleColor + 2]};
  for (int i = 0; i < size; i += V::kLanes) {
    Color<V> shown = load_color<V>(pixels, kShown, i);
    Color<V> squares = load_color<V>(pixels, kSquares, i);
    Color<V> light = load_color<V>(pixels, kLight, i);
    V weight = V::load(pixels[kWeight] + i);
    for (int first = i * Group; first < total; first += size * Group) {
      V channels[3][Group];
      for (int c = 0; c < 3; ++c) load_group(colors[c] + first, channels[c]);
      for (int n = 0; n < Group; ++n) {
        const Color<V> sample{{channels[0][n], channels[1][n], channels[2][n]}};
        const Share<V> share = share_of(averaging, sample);
        shown = shown + share.color;
        squares = squares + share.color * share.color;
        light = light + sample;
        weight = weight + share.weight;
      }
    }
    store_color(shown, pixels, kShown, i);
    store_color(squares, pixels, kSquares, i);
    store_color(light, pixels, kLight, i);
    store(weight, pixels[kWeight] + i);
  }
}

inline void clear_sums(Pixels& pixels) {
  for (int field = kShown; field < kPixelFields; ++field)
    std::fill_n(pixels[field], pixels.size, 0);
}

// Traces points that share a moment.
template <int Group>
void add_rounds(const Cell& cell, std::span<const SamplePoint> points) {
  const Exposure& exposure = cell.exposure;
  Batch& batch = cell.memory.batch;
  for (size_t n = 0; n < points.size() && !(exposure.cancel && *exposure.cancel);) {
    const int moment = points[n].moment;
    const Stage<float>& stage = exposure.moments[moment];
    // Small enough to stay in the cache. Rays that go on need more company to keep the lanes full.
    const int enough = stage.lights_only ? 512 : 4096;
    for (batch.size = 0; n < points.size() && batch.size < enough; n += Group) {
      append_round<Group>(cell.memory.pixels, &points[n], stage.dimensions == 4, batch);
    }
    cell.tracer.trace(stage, cell.shortlists[moment], batch, cell.memory.tracer);
    add_batch<Group>(exposure.averaging, batch, cell.memory.pixels);
  }
}

// Traces `points` in each of the cell's listed pixels.
inline void add_samples(const Cell& cell, std::span<const SamplePoint> points) {
  while (!points.empty()) {
    size_t size = 1;
    while (size < points.size() && points[size].moment == points[0].moment) ++size;
    add_rounds<4>(cell, points.first(size - size % 4));
    add_rounds<1>(cell, points.subspan(size - size % 4, size % 4));
    points = points.subspan(size);
  }
}

// Writes the listed pixels, which have had `samples` samples each, into the image.
inline void write_pixels(const Cell& cell, int samples) {
  const Pixels& pixels = cell.memory.pixels;
  const auto write = [&](int field, Image& image, int left, int top, auto scale) {
    const float* const xs = pixels[kPixelX];
    const float* const ys = pixels[kPixelY];
    const float* const sums[3] = {pixels[field], pixels[field + 1], pixels[field + 2]};
    float* const first = image.row(0, 0);
    const ptrdiff_t stride = image.row(1, 0) - first;
    for (int i = 0, size = pixels.size; i < size; ++i) {
      float* const to =
          first + (static_cast<int>(ys[i]) - top) * 3 * stride + static_cast<int>(xs[i]) - left;
      const float factor = scale(i);
      for (int c = 0; c < 3; ++c) to[c * stride] = sums[c][i] * factor;
    }
  };
  write(kShown, *cell.exposure.image, 0, 0,
        [weights = pixels[kWeight]](int i) { return 1 / weights[i]; });
  if (!cell.exposure.glow) return;
  write(kLight, cell.memory.light, cell.area.x / kTileSide * kTileSide,
        cell.area.y / kTileSide * kTileSide, [share = 1.F / samples](int) { return share; });
}

// Lists all of a cell's pixels in strips two high, so that a vector's rays are close together.
KERNEL_STEP inline void list_pixels(const Area& area, Pixels& pixels) {
  pixels.size = 0;
  pixels.make_room(area.width * area.height);
  for (int top = area.y; top < area.y + area.height; top += 2) {
    const int height = std::min(2, area.y + area.height - top);
    for (int i = 0; i < height * area.width; i += Register::kLanes) {
      const Register index = iota<Register>(i);
      const Register column = floor((index + 0.5) * (1. / height));
      store(column + area.x, pixels[kPixelX] + pixels.size + i);
      store(index - column * height + top, pixels[kPixelY] + pixels.size + i);
    }
    pixels.size += height * area.width;
  }
  clear_sums(pixels);
}

// Does what `write_pixels` does, a vector at a time, for the list that `list_pixels` made.
KERNEL_STEP inline void write_strips(const Cell& cell, int samples) {
  using V = Register;
  const Area& area = cell.area;
  const Pixels& pixels = cell.memory.pixels;
  if (area.height % 2 != 0) return write_pixels(cell, samples);
  for (int y = area.y; y < area.y + area.height; y += 2) {
    for (int x = area.x; x < area.x + area.width; x += V::kLanes) {
      const int index = (y - area.y) * area.width + 2 * (x - area.x);
      const int lanes = area.x + area.width - x;
      const Pairs weights(pixels[kWeight] + index);
      const V scales[2] = {1 / weights.even, 1 / weights.odd};
      for (int c = 0; c < 3; ++c) {
        const Pairs shown(pixels[kShown + c] + index);
        store_first(shown.even * scales[0], lanes, cell.exposure.image->row(c, y) + x);
        store_first(shown.odd * scales[1], lanes, cell.exposure.image->row(c, y + 1) + x);
        if (!cell.exposure.glow) continue;
        const Pairs light(pixels[kLight + c] + index);
        store_first(light.even * (1. / samples), lanes,
                    cell.memory.light.row(c, y % kTileSide) + x % kTileSide);
        store_first(light.odd * (1. / samples), lanes,
                    cell.memory.light.row(c, y % kTileSide + 1) + x % kTileSide);
      }
    }
  }
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
