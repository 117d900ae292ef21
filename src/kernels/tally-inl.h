// Tracing samples for a list of pixels, and summing them.

#if defined(INFINISPHERE_KERNELS_TALLY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_TALLY_INL_H
#undef INFINISPHERE_KERNELS_TALLY_INL_H
#else
#define INFINISPHERE_KERNELS_TALLY_INL_H
#endif

#include "kernels/points-inl.h"
#include "kernels/tiles.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// The fields of a list of pixels.
enum PixelField : uint8_t {
  kPixelX,
  kPixelY,
  kDoubt,                 // the contrast among its corners, squared
  kLeastSamples,          //
  kEarlier,               // the mean of `kShown` before the last round
  kShown = kEarlier + 3,  // from here on, sums over its samples
  kSquares = kShown + 3,
  kLight = kSquares + 3,
  kWeight = kLight + 3,
  kPixelFields
};
using Pixels = decltype(TileMemory::pixels);
static_assert(std::is_same_v<Pixels, Columns<kPixelFields>>);

// A square of pixels that shares its shortlists, and what is needed to trace it.
struct Cell {
  const Exposure& exposure;
  Tracer tracer;
  Rect rect;
  const TileMemory::Shortlists& shortlists;
  TileMemory& memory;
};

template <class V, int Fields>
HWY_INLINE Color<V> load_color(const Columns<Fields>& columns, int field, int index) {
  return point_of<3>([&](int i) HWY_ATTR { return V::load(columns[field + i] + index); });
}

template <class V, int Fields>
HWY_INLINE void store_color(const Color<V>& color, Columns<Fields>& columns, int field, int index) {
  for (int i = 0; i < 3; ++i) store(color[i], columns[field + i] + index);
}

// A sample's part in its pixel: `color / weight` is what it would show alone.
template <class V>
struct Share {
  Color<V> color;
  V weight;
};

template <class V>
HWY_INLINE Share<V> share_of(const Averaging& averaging, const Color<V>& light) {
  if (averaging.soft) {
    const V weight = 1 / (1 + peak(light));
    return {light * weight, weight};
  }
  return {point_of<3>([&](int i) HWY_ATTR { return min(light[i], averaging.ceiling); }), V(1)};
}

// Adds a batch that holds `rounds` samples for each pixel, round after round.
inline void add_batch(const Exposure& exposure, const Batch& batch, int rounds, Pixels& pixels) {
  using V = Register;
  for (int i = 0; i < pixels.size; i += V::kLanes) {
    Color<V> shown = load_color<V>(pixels, kShown, i);
    Color<V> squares = load_color<V>(pixels, kSquares, i);
    Color<V> light = load_color<V>(pixels, kLight, i);
    V weight = V::load(pixels[kWeight] + i);
    for (int round = 0; round < rounds; ++round) {
      const Color<V> sample = load_color<V>(batch, kSampleColor, round * pixels.size + i);
      const Share<V> share = share_of(exposure.averaging, sample);
      shown = shown + share.color;
      squares = squares + share.color * share.color;
      light = light + sample;
      weight = weight + share.weight;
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

// Traces `points` in each of the cell's listed pixels.
inline void add_samples(const Cell& cell, std::span<const SamplePoint> points) {
  using V = Register;
  const Exposure& exposure = cell.exposure;
  Pixels& pixels = cell.memory.pixels;
  Batch& batch = cell.memory.batch;
  // Small enough to stay in the cache. Rays that go on need more company to keep the lanes full.
  const int enough = exposure.moments[0].lights_only ? 512 : 2048;
  int rounds = 0;
  batch.size = 0;
  for (size_t n = 0; n < points.size(); ++n) {
    const SamplePoint& point = points[n];
    batch.make_room(pixels.size);
    float* const x = batch[kSampleX] + batch.size;
    float* const y = batch[kSampleY] + batch.size;
    float* const lean = batch[kSampleLean] + batch.size;
    for (int i = 0; i < pixels.size; i += V::kLanes) {
      store(V::load(pixels[kPixelX] + i) + point.x, x + i);
      store(V::load(pixels[kPixelY] + i) + point.y, y + i);
      store(V(point.lean), lean + i);
    }
    batch.size += pixels.size;
    ++rounds;
    if (batch.size < enough && n + 1 < points.size() && points[n + 1].moment == point.moment)
      continue;
    if (exposure.cancel && *exposure.cancel) return;
    cell.tracer.trace(exposure.moments[point.moment], cell.shortlists[point.moment], batch,
                      cell.memory.tracer);
    add_batch(exposure, batch, rounds, pixels);
    batch.size = rounds = 0;
  }
}

// Writes the listed pixels, which have had `samples` samples each, into the image.
inline void write_pixels(const Cell& cell, int samples) {
  Pixels& pixels = cell.memory.pixels;
  Image& image = *cell.exposure.image;
  for (int i = 0; i < pixels.size; ++i) {
    const auto x = static_cast<int>(pixels[kPixelX][i]);
    const auto y = static_cast<int>(pixels[kPixelY][i]);
    const float scale = 1 / pixels[kWeight][i];
    for (int c = 0; c < 3; ++c) image.row(c, y)[x] = pixels[kShown + c][i] * scale;
    if (!cell.exposure.glow) continue;
    for (int c = 0; c < 3; ++c) {
      cell.memory.light.row(c, y % kTileSide)[x % kTileSide] =
          pixels[kLight + c][i] * (1.F / samples);
    }
  }
}

// Lists all of a cell's pixels in strips four high, so that a vector's rays are close together.
inline void list_pixels(const Rect& rect, Pixels& pixels) {
  pixels.size = 0;
  pixels.make_room(rect.width * rect.height);
  for (int top = rect.y; top < rect.y + rect.height; top += 4) {
    const int height = std::min(4, rect.y + rect.height - top);
    for (int i = 0; i < height * rect.width; i += Register::kLanes) {
      const Register index = iota<Register>(i);
      const Register column = floor((index + 0.5) * (1. / height));
      store(column + rect.x, pixels[kPixelX] + pixels.size + i);
      store(index - column * height + top, pixels[kPixelY] + pixels.size + i);
    }
    pixels.size += height * rect.width;
  }
  clear_sums(pixels);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
