// A cell's pixels while reflections are painted on them, nearest first. A pixel has a bit for each
// of its sample points, which is cleared when something covers that point.

#if defined(INFINISPHERE_KERNELS_CANVAS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_CANVAS_INL_H
#undef INFINISPHERE_KERNELS_CANVAS_INL_H
#else
#define INFINISPHERE_KERNELS_CANVAS_INL_H
#endif

#include "kernels/bits-inl.h"
#include "kernels/optics-inl.h"
#include "kernels/patch-inl.h"
#include "kernels/shares-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// One reflection over one block, as the squared radius of its disc and the chord's gap from the
// disc's centre. A point sees it where its depth, square - gap², is positive.
struct Shape {
  Block square, gap;  // at the middle of each pixel
  Point<Block, 2> square_slope, gap_slope;
  Point<Block, 3> square_curve;  // the terms in uu, uv and vv, the same in every pixel
  // From a pixel's middle the chord turns by this much a pixel, and the gap curves with its square.
  std::array<float, 2> turning;
  float gap_curve;
  Block least, most;  // of the depth within each pixel
};

// A light's colour, and how it fades toward the rim of its ball.
struct Paint {
  Color<Block> light;
  float limb, radius;
};

// Adds light to the share `covered` of the pixels from `index`.
template <class V>
HWY_INLINE void add_paint(const Averaging& averaging, const Color<V>& light, const V& covered,
                          int index, Painting& painting) {
  const auto add = [&](const V& value, float* sums)
                       HWY_ATTR { store(value * covered + V::load(sums + index), sums + index); };
  const Share<V> share = share_of(averaging, light);
  for (int c = 0; c < 3; ++c) {
    add(share.color[c], painting.shown[c]);
    add(light[c], painting.light[c]);
  }
  if (averaging.soft) add(share.weight - 1, painting.weight);
}

// Where the pixels from `index` would change by a code if their bare part were this bright.
template <class V>
HWY_INLINE Mask<V> lacks(const Painting& painting, int index, float light) {
  const auto shown =
      point_of<3>([&](int c) HWY_ATTR { return V::load(painting.shown[c] + index); });
  return V::load(painting.bare + index) * light >
         sqrt(min(min(shown[0], shown[1]), shown[2])) * (1. / 128);
}

class Canvas {
  using V = Block;

 public:
  HWY_INLINE Canvas(const Brush& brush, const Area& area, Painting& painting)
      : averaging_(brush.averaging),
        points_(static_cast<int>(brush.points.size())),
        painting_(painting) {
    for (int i = 0; i < points_; ++i) {
      across_[i] = brush.points[i].x - 0.5F;
      down_[i] = brush.points[i].y - 0.5F;
    }
    const Point<V, 2> offset = lane_offsets();
    for (int block = 0; block < kBlock; ++block) {
      const int row = block / kBlockSide;
      const Mask<V> within =
          (offset[0] + kHalfBlock < area.width - block % kBlockSide * kBlockSide) &
          (offset[1] + kHalfBlock < area.height - row * kBlockSide);
      open_ |= uint32_t{any(within)} << block;
      const int index = block * kBlock;
      for (int c = 0; c < 3; ++c) {
        store(V(0), painting.shown[c] + index);
        store(V(0), painting.light[c] + index);
      }
      store(V(1), painting.weight + index);
      store(where(within, V(1)), painting.bare + index);
      store(V(-1), painting.depth + index);
      for (int word = 0; word * kWord < points_; ++word)
        store(full_word(), painting.bare_points[word] + index);
    }
    painting.unfinished = painting.dim = 0;
  }

  // A bit for each block that is not yet covered.
  HWY_INLINE uint32_t open_blocks() const { return open_; }
  HWY_INLINE void close_all_but(uint32_t blocks) { open_ &= blocks; }
  HWY_INLINE Mask<V> open_pixels(int block) const { return bare_in(block) > 0; }
  HWY_INLINE bool has_points() const { return points_ > 0; }

  // Covers what it can of `pixels`, which must be open.
  HWY_INLINE void paint(int block, const Mask<V>& pixels, const Shape& shape, const Paint& paint) {
    const V bare = bare_in(block);
    Cover cover{bare, V(0)};
    if (any(pixels & (shape.least <= 0))) {
      cover =
          paint.limb != 0 ? cover_points<true>(block, shape) : cover_points<false>(block, shape);
    } else if (paint.limb != 0) {
      cover.root = sqrt(max(shape.square - shape.gap * shape.gap, 0));
    }
    const V covered = where(pixels, cover.share);
    const V shade = limb_share(V(paint.limb), cover.root * (1 / paint.radius));
    add_paint(averaging_, paint.light * shade, covered, block * kBlock, painting_);
    leave_bare(block, bare - covered);
  }

  // Leaves pixels to rays, which will go `depth` bounces deep.
  HWY_INLINE void give_up(int block, const Mask<V>& pixels, float depth) {
    if (!any(pixels)) return;
    float* const depths = painting_.depth + block * kBlock;
    store(select(pixels, V(depth), V::load(depths)), depths);
    painting_.unfinished |= 1U << block;
    leave_bare(block, select(pixels, V(0), bare_in(block)));
  }

 private:
  static constexpr int kWord = Painting::kWord;

  // The part of each pixel that a shape takes, and the mean root of its depth there.
  struct Cover {
    V share, root;
  };

  static HWY_INLINE V full_word() { return V(std::bit_cast<float>(~0U)); }

  HWY_INLINE V bare_in(int block) const { return V::load(painting_.bare + block * kBlock); }

  HWY_INLINE void leave_bare(int block, const V& bare) {
    store(bare, painting_.bare + block * kBlock);
    open_ &= ~(uint32_t{!any(bare > 0)} << block);
  }

  // Clears the bits of the points that see the shape.
  template <bool WithRoot>
  HWY_INLINE Cover cover_points(int block, const Shape& shape) {
    const Point<V, 3>& curve = shape.square_curve;
    V covered(0), roots(0);
    for (int first = 0; first < points_; first += kWord) {
      float* const word = painting_.bare_points[first / kWord] + block * kBlock;
      const V bare = V::load(word);
      V missed = full_word();
      for (int group = std::min(points_ - first, kWord) - kBlock; group >= 0; group -= kBlock) {
        const float* const across = across_ + first + group;
        const float* const down = down_ + first + group;
        const V u = V::load(across);
        const V v = V::load(down);
        const V turn = u * shape.turning[0] + v * shape.turning[1];
        float least[kBlock], curved[kBlock];
        store(turn * turn * shape.gap_curve, curved);
        store(-(curve[0] * u + curve[1] * v) * u - curve[2] * (v * v), least);
        V bits = shifted_bits(bare, kWord - kBlock - group);
#pragma GCC unroll 4
        for (int i = kBlock - 1; i >= 0; --i) {
          const auto here = [&](const V& middle, const Point<V, 2>& slope) HWY_ATTR {
            return slope[0] * across[i] + (slope[1] * down[i] + middle);
          };
          const V gap = here(shape.gap + curved[i], shape.gap_slope);
          const V depth = here(shape.square, shape.square_slope) - gap * gap;
          missed = push_bit(missed, depth <= least[i]);
          if constexpr (WithRoot) {
            roots = roots + rough_root(where_top_bit(bits, depth - least[i]));
            bits = shifted_bits(bits, 1);
          }
        }
      }
      const V kept = common_bits(bare, missed);
      covered = covered + bits_apart(bare, kept);
      store(kept, word);
    }
    return {covered * (1.F / points_), WithRoot ? roots / max(covered, 1) : roots};
  }

  Averaging averaging_;
  int points_;
  Painting& painting_;
  uint32_t open_ = 0;
  float across_[Brush::kMostPoints], down_[Brush::kMostPoints];
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
