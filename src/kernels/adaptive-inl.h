// samples = "auto". One ray goes through each pixel corner. A pixel whose corners agree, where
// nothing thinner than a pixel can hide, is their mean. The others double their samples until the
// estimated error is too small to see.

#if defined(INFINISPHERE_KERNELS_ADAPTIVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_ADAPTIVE_INL_H
#undef INFINISPHERE_KERNELS_ADAPTIVE_INL_H
#else
#define INFINISPHERE_KERNELS_ADAPTIVE_INL_H
#endif

#include <bit>

#include "kernels/fineness.h"
#include "kernels/tally-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Errors and contrasts are in 8-bit codes, near enough: 255 × sqrt(light + kToe).
constexpr float kToe = 0.002;
// Corners may differ by this much, or by the second if their rays took as many bounces.
constexpr float kFlat = 14;
constexpr float kShaded = 32;
// A pixel stops once more samples would buy too little: at 16 samples, under this error, and at n
// under sqrt(n / 16) times it. Grain, unlike the error at an edge, covers whole areas and flickers,
// so it is held to less.
constexpr float kEdgeError = 13;
constexpr float kGrainError = 2;
// Edges are held to less as well, where they are more than this share of a cell.
constexpr float kFewEdges = 0.25;
// A thin white reflection that n samples all miss would show only in a pixel with less light than
// kDark / n².
constexpr float kDark = 100;
// Curved mirrors and glass shrink what they show by any amount, so corners are never enough.
constexpr float kScatteredSamples = 8;

// The fields of `TileMemory::corners`.
enum CornerField : uint8_t { kCornerShown = 0, kCornerCode = 3, kCornerWeight = 6 };

// Row by row, with the cell's width + 1 in a row.
inline void trace_corners(const Cell& cell) {
  using V = Register;
  const Area& area = cell.area;
  Batch& batch = cell.memory.batch;
  auto& corners = cell.memory.corners;
  const int stride = area.width + 1;
  batch.size = 0;
  batch.make_room(stride * (area.height + 1));
  corners.make_room(stride * (area.height + 1));
  for (int y = 0; y <= area.height; ++y, batch.size += stride) {
    for (int x = 0; x < stride; x += V::kLanes) {
      store(iota<V>(area.x + x), batch[kSampleX] + batch.size + x);
      store(V(area.y + y), batch[kSampleY] + batch.size + x);
    }
  }
  cell.tracer.trace(cell.exposure.moments[0], cell.shortlists[0], batch, cell.memory.tracer);
  for (int i = 0; i < batch.size; i += V::kLanes) {
    const Share<V> share = share_of(cell.exposure.averaging, load_color<V>(batch, kSampleColor, i));
    store_color(share.color, corners, kCornerShown, i);
    store(share.weight, corners[kCornerWeight] + i);
    for (int c = 0; c < 3; ++c)
      store(sqrt(share.color[c] + kToe) * 255, corners[kCornerCode + c] + i);
  }
}

template <class V>
struct Corners {
  V at[4];

  HWY_INLINE Corners(const float* first, int stride)
      : at{V::load(first), V::load(first + 1), V::load(first + stride),
           V::load(first + stride + 1)} {}
  HWY_INLINE V sum() const { return (at[0] + at[1]) + (at[2] + at[3]); }
  HWY_INLINE V most() const { return max(max(at[0], at[1]), max(at[2], at[3])); }
  HWY_INLINE V range() const { return most() - min(min(at[0], at[1]), min(at[2], at[3])); }
};

// Lists those of a vector of pixels that are `rough`. Their rays go `depth` bounces deep.
class RoughList {
 public:
  HWY_INLINE RoughList(const Cell& cell, const Fineness& fineness)
      : pixels_(cell.memory.pixels), fineness_(fineness), care_(cell.exposure.scattered_care) {
    pixels_.size = 0;
    pixels_.make_room(cell.area.width * cell.area.height);
  }

  HWY_INLINE Register least_samples(const Register& depth) const {
    return max(fineness_.direct + fineness_.deeper * min(depth, fineness_.deepest),
               where(depth >= kScattered, Register(kScatteredSamples)));
  }

  HWY_INLINE void add(const Mask<Register>& rough, const Register& x, const Register& y,
                      const Register& doubt, const Register& depth, const Register& least) {
    const Packer<Register> packer(rough);
    const auto put = [&](PixelField field, const Register& value)
                         HWY_ATTR { packer.store(value, pixels_[field] + pixels_.size); };
    put(kPixelX, x);
    put(kPixelY, y);
    put(kDoubt, doubt);
    put(kCare, select(depth >= kScattered, Register(care_), Register(1)));
    put(kLeastSamples, least);
    pixels_.size += packer.count();
  }

 private:
  Pixels& pixels_;
  Fineness fineness_;
  float care_;
};

// Gives every pixel the mean of its corners, and lists those for which that will not do.
KERNEL_STEP inline void judge_corners(const Cell& cell) {
  using V = Register;
  const Area& area = cell.area;
  const Batch& batch = cell.memory.batch;
  const auto& corners = cell.memory.corners;
  RoughList list(cell, fineness_of(cell.exposure.moments[0], cell.shortlists[0]));
  const float care = cell.exposure.moments[0].grainy() ? 8 : 1;
  const int stride = area.width + 1;
  for (int x = area.x; x < area.x + area.width; x += V::kLanes) {
    const int lanes = area.x + area.width - x;
    for (int y = area.y; y < area.y + area.height; ++y) {
      const int i = (y - area.y) * stride + x - area.x;
      const V scale = 1 / Corners<V>(corners[kCornerWeight] + i, stride).sum();
      V doubt(0);
      for (int c = 0; c < 3; ++c) {
        store_first(Corners<V>(corners[kCornerShown + c] + i, stride).sum() * scale, lanes,
                    cell.exposure.image->row(c, y) + x);
        if (cell.exposure.glow) {
          store_first(Corners<V>(batch[kSampleColor + c] + i, stride).sum() * 0.25, lanes,
                      cell.memory.light.row(c, y % kTileSide) + x % kTileSide);
        }
        const V contrast = Corners<V>(corners[kCornerCode + c] + i, stride).range();
        doubt = contrast * contrast * (1. / 3) + doubt;
      }
      const Corners<V> depth(batch[kSampleDepth] + i, stride);
      const V least = list.least_samples(depth.most());
      const V allowed = select(depth.range() > 0, V(kFlat * kFlat), V(kShaded * kShaded));
      list.add(((doubt * care > allowed) | (least > 1)) & first_lanes<V>(lanes), iota<V>(x), V(y),
               doubt, depth.most(), least);
    }
  }
  clear_sums(cell.memory.pixels);
}

// A pixel's squared error if its samples were random, and as the last round's change suggests.
struct Errors {
  Register random, measured;
};

HWY_INLINE Errors estimate_errors(int samples, int index, Pixels& pixels) {
  using V = Register;
  const Mask<V> listed = first_lanes<V>(pixels.size - index);
  const Color<V> mean = load_color<V>(pixels, kShown, index) * V(1. / samples);
  const Color<V> variance = load_color<V>(pixels, kSquares, index) * V(1. / samples) - mean * mean;
  const Color<V> change = mean - load_color<V>(pixels, kEarlier, index);
  store_color(mean, pixels, kEarlier, index);
  // The square of sRGB's, in codes, shared among three channels.
  const Color<V> slope = point_of<3>([&](int c) HWY_ATTR {
    const V inverse = 1 / max(mean[c], 0.0035);
    return inverse * (inverse * 32 + 128. * 128 / 3);
  });
  return {where(listed, dot(variance, slope) * (1. / samples)),
          where(listed, dot(change * change, slope))};
}

// Drops the pixels that look converged after `samples` samples. `doubled` says whether the last
// round doubled an earlier one.
KERNEL_STEP inline void drop_converged(const Cell& cell, int samples, bool doubled) {
  using V = Register;
  Pixels& pixels = cell.memory.pixels;
  const Exposure& exposure = cell.exposure;
  const Stage<float>& stage = exposure.moments[0];
  const double brightest =
      std::clamp<double>(stage.brightest, 1, exposure.glow ? kFar : exposure.averaging.ceiling);
  const float dark = kDark * std::pow(brightest / samples, 2);
  const float share = pixels.size / static_cast<float>(cell.area.width * cell.area.height);
  const float edge_error = kEdgeError * std::sqrt(std::min(1.F, kFewEdges / share));
  constexpr int kNeighbours = 16;
  int kept = 0;
  for (int first = 0; first < pixels.size; first += kNeighbours) {
    // Evenly spread samples do better than random ones at an edge, and no better in grain. One
    // pixel is too few to tell which it is, so it is judged with its neighbours in the list.
    const int neighbours = std::min(kNeighbours, pixels.size - first);
    V random[kNeighbours / V::kLanes];
    Errors all{V(0), V(0)};
    for (int i = 0; i < neighbours; i += V::kLanes) {
      const Errors errors = estimate_errors(samples, first + i, pixels);
      random[i / V::kLanes] = errors.random;
      all = {all.random + errors.random, all.measured + errors.measured};
    }
    const float all_random = sum_of_lanes(all.random);
    const float grain =
        doubled ? std::clamp(sum_of_lanes(all.measured) / (all_random + 1e-6F), 0.1F, 1.F) : 0.5F;
    const float allowed =
        stage.grainy() ? kGrainError : std::lerp(edge_error, kGrainError, doubled ? grain : 0);

    for (int i = 0; i < neighbours; i += V::kLanes) {
      V fields[kPixelFields];
      for (int field = 0; field < kPixelFields; ++field)
        fields[field] = V::load(pixels[field] + first + i);
      // Samples that all agree may have missed what the corners or the neighbours saw.
      const V error = (random[i / V::kLanes] + all_random / neighbours) * (grain / 2) +
                      fields[kDoubt] * (0.25 / (samples * samples));
      const V light = max(max(fields[kEarlier], fields[kEarlier + 1]), fields[kEarlier + 2]);
      const Mask<V> rough = (error * fields[kCare] > allowed * allowed * samples / 16) |
                            ((fields[kLeastSamples] > samples) & (light + kToe < dark));
      const Packer<V> packer(rough & first_lanes<V>(neighbours - i));
      for (int field = 0; field < kPixelFields; ++field)
        packer.store(fields[field], pixels[field] + kept);
      kept += packer.count();
    }
  }
  pixels.size = kept;
}

// Doubles the listed pixels' samples, from `first`, until each looks converged.
inline void refine(const Cell& cell, int first) {
  const std::span<const SamplePoint> points = cell.exposure.points;
  Pixels& pixels = cell.memory.pixels;
  for (int had = 0, samples = first; pixels.size > 0 && samples <= std::ssize(points);
       had = samples, samples *= 2) {
    add_samples(cell, points.subspan(had, samples - had));
    write_pixels(cell, samples);
    drop_converged(cell, samples, had > 0);
  }
}

// See `grain_in_tile`.
inline float measure_grain(const Cell& cell) {
  constexpr int kSpacing = 16;
  constexpr int kSamples = 8;
  const Area& area = cell.area;
  Batch& batch = cell.memory.batch;
  batch.size = 0;
  batch.make_room(kTileSide * kTileSide / (kSpacing * kSpacing));
  for (int y = kSpacing / 2; y < area.height; y += kSpacing) {
    for (int x = kSpacing / 2; x < area.width; x += kSpacing, ++batch.size) {
      batch[kSampleX][batch.size] = area.x + x;
      batch[kSampleY][batch.size] = area.y + y;
      batch[kSampleLean][batch.size] = 0.5;
    }
  }
  cell.tracer.trace(cell.exposure.moments[0], cell.shortlists[0], batch, cell.memory.tracer);

  using V = Register;
  RoughList list(cell, {});
  for (int i = 0; i < batch.size; i += V::kLanes) {
    const V depth = V::load(batch[kSampleDepth] + i);
    list.add((depth >= kScattered) & first_lanes<V>(batch.size - i), V::load(batch[kSampleX] + i),
             V::load(batch[kSampleY] + i), V(0), depth, V(0));
  }
  Pixels& pixels = cell.memory.pixels;
  if (pixels.size == 0) return 0;
  clear_sums(pixels);
  add_samples(cell, cell.exposure.points.first(kSamples));
  V sum(0);
  for (int i = 0; i < pixels.size; i += V::kLanes)
    sum = sum + sqrt(max(estimate_errors(kSamples, i, pixels).random, 0) * kSamples);
  return sum_of_lanes(sum) * (kSpacing * kSpacing);
}

inline void sample_adaptively(const Cell& cell) {
  const Exposure& exposure = cell.exposure;
  const Stage<float>& stage = exposure.moments[0];
  Pixels& pixels = cell.memory.pixels;
  // Corners say nothing of other times, or of the rest of a fan.
  const bool fan = stage.dimensions == 4 && stage.camera.view == View::average;
  int first = fan ? 16 : 4;
  if (fan || exposure.moments.size() > 1) {
    list_pixels(cell.area, pixels);
    std::fill_n(pixels[kDoubt], pixels.size, 0);
    std::fill_n(pixels[kCare], pixels.size, exposure.scattered_care);
    std::fill_n(pixels[kLeastSamples], pixels.size, 0);
    first = std::max<int>(first, std::bit_floor(exposure.moments.size() / 2));
  } else {
    trace_corners(cell);
    judge_corners(cell);
  }
  refine(cell, first);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
