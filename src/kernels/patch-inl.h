// The camera rays of a cell, as smooth functions of the place in the picture. There is a lane for
// each block of pixels, which holds values at the block's middle and their change from pixel to
// pixel.

#if defined(INFINISPHERE_KERNELS_PATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_PATCH_INL_H
#undef INFINISPHERE_KERNELS_PATCH_INL_H
#else
#define INFINISPHERE_KERNELS_PATCH_INL_H
#endif

#include "kernels/bits-inl.h"
#include "kernels/camera-inl.h"
#include "kernels/nearest-inl.h"
#include "kernels/orbit-inl.h"
#include "kernels/pixels.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

using Block = Widened<kBlock>::Type;

// From a block's middle to its edge, in pixels.
constexpr float kHalfBlock = kBlockSide / 2.;

// Each lane's place in its square, from the middle.
HWY_INLINE Point<Block, 2> lane_offsets() {
  const Block row = floor(iota<Block>(0) * (1. / kBlockSide));
  return {{iota<Block>(0) - row * kBlockSide - (kHalfBlock - 0.5), row - (kHalfBlock - 0.5)}};
}

// The most that something of this slope changes within one pixel each way.
HWY_INLINE Block spread_of(const Point<Block, 2>& slope) { return abs(slope[0]) + abs(slope[1]); }

template <int D>
struct Patch {
  Orbit<Block, D> orbit;
  // Changes to the next pixel across, and the next down.
  Point<Block, D> e1_slope[2], e2_slope[2];
  Point<Block, 2> distance_slope, step_slope;  // the second in radians
  Block bend;                                  // by what share they change in turn
};

// The slopes are good for a block while `bend` is under this.
constexpr float kMostBend = 0.03;

// False near the axis and at the rim of the shell or of a fisheye, where rays are not smooth.
template <int D>
KERNEL_STEP bool find_patch(const Stage<float>& stage, const Area& area, Patch<D>& patch) {
  using V = Block;
  const Point<V, 2> offset = lane_offsets();
  const auto ray_at = [&](float spacing, float across, float down) HWY_ATTR {
    return ray_through<V, D>(stage.camera, stage.lens,
                             offset[0] * spacing + (area.x + kCellSide / 2.F + across),
                             offset[1] * spacing + (area.y + kCellSide / 2.F + down));
  };
  if (stage.camera.projection == Projection::fisheye &&
      count(ray_at(kCellSide / (kBlockSide - 1.F), 0, 0).seen) < kBlock) {
    return false;
  }

  // The middle of each block's four sides, and its own.
  constexpr float kNodes[5][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {0, 0}};
  Orbit<V, D> orbits[5];
  for (int i = 0; i < 5; ++i) {
    find_plane(ray_at(kBlockSide, kNodes[i][0] * kHalfBlock, kNodes[i][1] * kHalfBlock).ray,
               orbits[i]);
  }
  for (Orbit<V, D>& orbit : orbits) {
    find_step(true, orbit);
    if (count(orbit.trapped) < kBlock) return false;
  }

  const Orbit<V, D>& middle = patch.orbit = orbits[4];
  constexpr float kPerPixel = 0.5 / kHalfBlock;
  V plane_slope(0), plane_curve(0), step_curve(0);
  for (int i = 0; i < 2; ++i) {
    const Orbit<V, D>& before = orbits[2 * i];
    const Orbit<V, D>& after = orbits[2 * i + 1];
    patch.e1_slope[i] = (after.e1 - before.e1) * V(kPerPixel);
    patch.e2_slope[i] = (after.e2 - before.e2) * V(kPerPixel);
    patch.distance_slope[i] = (after.distance - before.distance) * kPerPixel;
    patch.step_slope[i] = (after.step - before.step) * (kPerPixel * kTurn);
    const Point<V, D> curve = (after.e1 - middle.e1) + (before.e1 - middle.e1);
    plane_slope = plane_slope + dot(patch.e1_slope[i], patch.e1_slope[i]);
    plane_curve = plane_curve + dot(curve, curve);
    step_curve = step_curve + abs((after.step - middle.step) + (before.step - middle.step));
  }
  // The step stands still where a ray is square to the axis, and there the plane sets the scale.
  const V plane = sqrt(plane_slope) + 1e-7;
  patch.bend = max((sqrt(plane_curve) + 1e-7) / plane,
                   step_curve * kTurn / (spread_of(patch.step_slope) + 0.1 * plane)) *
               (1 / (kHalfBlock * kHalfBlock));
  return count(patch.bend < kMostBend) == kBlock;
}

// A ball's disc over a patch.
struct PatchDisc {
  enum Field : uint8_t {
    kX,
    kY,
    // A chord k that passes the disc's centre farther off than `kReach + k × kMoreReach` misses in
    // the whole block.
    kReach,
    kMoreReach,
    kWidest,  // its largest radius in the block
    kMotion,  // the most that the centre moves in a pixel, against chord 0
    kXSlope,
    kYSlope = kXSlope + 2,
    kSpin = kYSlope + 2,  // the slopes of its angle, unless it lies about the shell's centre
    // Its squared radius is a quadratic in the offset (u, v), with the terms 1, u, v, uu, uv, vv.
    kSquare = kSpin + 2,
    kFields = kSquare + 6
  };
  static constexpr int kFloats = kFields * kBlock;

  float* values;

  HWY_INLINE Block operator[](int field) const { return Block::load(values + field * kBlock); }
  HWY_INLINE Block at(int field, int block) const { return Block(values[field * kBlock + block]); }
  HWY_INLINE void set(int field, const Block& value) const {
    store(value, values + field * kBlock);
  }
};

// Returns a bit for each block in which some ray's plane may cut the ball.
template <int D>
HWY_INLINE uint32_t find_disc(const Patch<D>& patch, const Point<Block, D>& center,
                              const Block& radius, const PatchDisc& disc) {
  using V = Block;
  const Orbit<V, D>& orbit = patch.orbit;
  const V x = dot(center, orbit.e1);
  const V y = dot(center, orbit.e2);
  const Point<V, D> off = off_plane(orbit, center);
  const V inverse = 1 / max(x * x + y * y, radius * radius);
  Point<V, 2> x_slope, y_slope;
  Point<V, D> off_slope[2];
  for (int i = 0; i < 2; ++i) {
    x_slope[i] = dot(center, patch.e1_slope[i]);
    y_slope[i] = dot(center, patch.e2_slope[i]);
    off_slope[i] = off_plane(orbit, patch.e1_slope[i] * x + patch.e2_slope[i] * y);
    disc.set(PatchDisc::kXSlope + i, x_slope[i]);
    disc.set(PatchDisc::kYSlope + i, y_slope[i]);
    disc.set(PatchDisc::kSpin + i, (x * y_slope[i] - y * x_slope[i]) * inverse);
    disc.set(PatchDisc::kSquare + 1 + i, 2 * dot(off, off_slope[i]));
  }
  const V uu = dot(off_slope[0], off_slope[0]);
  const V vv = dot(off_slope[1], off_slope[1]);
  disc.set(PatchDisc::kX, x);
  disc.set(PatchDisc::kY, y);
  disc.set(PatchDisc::kSquare, radius * radius - dot(off, off));
  disc.set(PatchDisc::kSquare + 3, -uu);
  disc.set(PatchDisc::kSquare + 4, -2 * dot(off_slope[0], off_slope[1]));
  disc.set(PatchDisc::kSquare + 5, -vv);

  const V sideways = sqrt(2 * (uu + vv));
  const V motion = spread_of(x_slope) + spread_of(y_slope) + spread_of(patch.distance_slope);
  const V room = kHalfBlock + 8 * patch.bend;
  const V outside = max(sqrt(dot(off, off)) - sideways * room - 1e-6, 0);
  const V square = radius * radius - outside * outside;
  const V widest = sqrt(max(square, 0)) + 1e-6;
  const V reach = widest + motion * room;
  const V away = sqrt(x * x + y * y);
  const Mask<V> cut = (square > 0) & (orbit.distance < away + reach);
  disc.set(PatchDisc::kReach, where(cut, reach));
  disc.set(PatchDisc::kMoreReach,
           where(cut, (away + motion * room) * (spread_of(patch.step_slope) * room + 1e-6)));
  disc.set(PatchDisc::kWidest, widest);
  disc.set(PatchDisc::kMotion, motion + sideways);
  return bits_of(cut);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
