// Painting in place of tracing. What a chord sees of a ball is a smooth shape, and over a few
// pixels nearly an ellipse. So a cell goes through the chords in order, and paints each such
// reflection on the blocks that are still bare. What it cannot be sure of is left to rays.

#if defined(INFINISPHERE_KERNELS_PAINTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_PAINTER_INL_H
#undef INFINISPHERE_KERNELS_PAINTER_INL_H
#else
#define INFINISPHERE_KERNELS_PAINTER_INL_H
#endif

#include "kernels/canvas-inl.h"
#include "kernels/optics-inl.h"
#include "kernels/solver-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <int D>
class Painter {
  using V = Block;

 public:
  HWY_INLINE Painter(const Stage<float>& stage, const Patch<D>& patch, const Area& area,
                     const Brush& brush, Painting& painting)
      : stage_(stage), patch_(patch), painting_(painting), canvas_(brush, area, painting) {}

  KERNEL_STEP bool paint(std::span<const int> ids) {
    const float width = find_discs(ids);
    store(patch_.orbit.distance, distance_);
    store(patch_.bend, bend_);
    for (int i = 0; i < 2; ++i) store(patch_.step_slope[i], step_slope_[i]);

    const float visible = first_lane(bounce_limit(stage_, Register(1), Register(0))) + 1;
    const float smooth = std::min(
        kMostChords,
        kMostPhase * kBlock / (kHalfBlock * sum_of_lanes(spread_of(patch_.step_slope)) + 1e-9F));
    float bright = std::log2(std::max(stage_.brightest, 1.) / kDim) * stage_.bounces_to_halve + 1;
    if (!canvas_.has_points() || visible - bright < kWorthTracing) bright = visible;
    const int end = std::ceil(std::min({visible, smooth, bright}));
    if (end < bright && canvas_.open_blocks() != 0 && width * end < kEnoughWidth) return false;
    for (int first = 0; first < end && canvas_.open_blocks() != 0; first += kChordsAtOnce)
      paint_chords(first, std::min(kChordsAtOnce, end - first));
    if (end >= visible) return true;

    const float light = stage_.brightest * std::exp2(end * peak(stage_.wall));
    if (end >= bright) {
      painting_.dim = canvas_.open_blocks();
      painting_.dim_light = light;
      return true;
    }
    for (const int block : EachBit(canvas_.open_blocks())) {
      canvas_.give_up(block,
                      canvas_.has_points() ? lacks<V>(painting_, block * kBlock, light)
                                           : canvas_.open_pixels(block),
                      2 * end);
    }
    return true;
  }

 private:
  // Past this chord, or once a chord turns by this many radians within a block, rays take over.
  static constexpr float kMostChords = 400;
  static constexpr float kMostPhase = 0.7;
  // If the discs' radii, summed over those chords, come to less, most pixels would be left to rays.
  static constexpr float kEnoughWidth = 8;
  // Reflections are dim below this share of white, or of the brightest light if that is less. Fewer
  // such chords than this are quicker to paint.
  static constexpr double kDim = 0.04;
  static constexpr int kWorthTracing = 40;
  static constexpr int kChordsAtOnce = 8;

  using Ball = Painting::Ball;
  using Stop = Painting::Stop;

  HWY_INLINE PatchDisc disc_of(int ball) const {
    return {painting_.discs.data() + ball * PatchDisc::kFloats};
  }

  // Returns the sum of their radii, in the mean of the blocks that have any.
  HWY_INLINE float find_discs(std::span<const int> ids) {
    if (painting_.balls.size() < ids.size()) {
      painting_.balls.resize(ids.size());
      painting_.discs.resize(ids.size() * PatchDisc::kFloats);
      painting_.stops.resize(ids.size() * kChordsAtOnce);
    }
    uint32_t all = 0;
    V widths(0);
    for (const int id : ids) {
      const Point<V, D> center = fetch_point<V, D>(stage_, kCenter, id);
      const V radius = fetch<V>(stage_, kRadius, id);
      const uint32_t blocks = find_disc(patch_, center, radius, disc_of(balls_));
      Ball& ball = painting_.balls[balls_];
      ball.id = id;
      for (int i = 0; i < D; ++i) ball.center[i] = first_lane(center[i]);
      ball.radius = first_lane(radius);
      largest_ = std::max(largest_, ball.radius);
      ball.inside_wall = first_lane(sqrt(dot(center, center)) + radius) < 1;
      ball.paintable =
          stage_.column(kKind)[id] == static_cast<int>(MaterialKind::light) && stage_.ends_rays(id);
      widths = widths + disc_of(balls_)[PatchDisc::kWidest];
      balls_ += blocks != 0;
      all |= blocks;
    }
    canvas_.close_all_but(all);
    return sum_of_lanes(widths) / std::max(std::popcount(all), 1);
  }

  // Each step is a loop of its own with few branches, so that the processor can run ahead.
  HWY_INLINE void paint_chords(int first, int count) {
    Turn<V> turns[kChordsAtOnce];
    for (int i = 0; i < count; ++i) turns[i] = turn_of_chord(patch_.orbit, V(first + i));
    const uint32_t open = canvas_.open_blocks();
    Stop* const stops = painting_.stops.data();
    Stop* end = stops;
    for (int i = 0; i < count; ++i) {
      const V chord(first + i);
      for (int ball = 0; ball < balls_; ++ball) {
        const PatchDisc disc = disc_of(ball);
        const V gap = gap_of(patch_.orbit, disc[PatchDisc::kX], disc[PatchDisc::kY], turns[i]);
        const uint32_t blocks = open & bits_of(abs(gap) < disc[PatchDisc::kMoreReach] * chord +
                                                              disc[PatchDisc::kReach]);
        end->chord = first + i;
        end->ball = ball;
        end->blocks = blocks;
        end += blocks != 0;
      }
    }
    for (Stop* stop = stops; stop < end; ++stop) measure(turns[stop->chord - first], *stop);
    for (Stop* stop = stops; stop < end;) {
      Stop* const next = std::find_if(
          stop + 1, end, [&](const Stop& other) { return other.chord != stop->chord; });
      paint_chord({stop, next});
      stop = next;
    }
  }

  // How the chord passes a ball in each block.
  HWY_INLINE void measure(const Turn<V>& turn, Stop& stop) const {
    const Orbit<V, D>& orbit = patch_.orbit;
    const Ball& ball = painting_.balls[stop.ball];
    const PatchDisc disc = disc_of(stop.ball);
    const Register bounces(stop.chord);
    const Color<Register> light = hue_shifted(
        stage_, fetch_point<Register, 3>(stage_, kGain, ball.id) * wall_toll(stage_, bounces),
        bounces);
    for (int c = 0; c < 3; ++c) stop.light[c] = first_lane(light[c]);
    const Passage<V> passage = passage_of(
        orbit, {disc[PatchDisc::kX], disc[PatchDisc::kY], disc[PatchDisc::kSquare]}, turn);
    const V gap = gap_of(orbit, disc[PatchDisc::kX], disc[PatchDisc::kY], turn);
    store(gap, stop.gap);
    store(passage.along, stop.along);
    Point<V, 2> slope;
    for (int i = 0; i < 2; ++i) {
      slope[i] = passage.along * (patch_.step_slope[i] * stop.chord) +
                 (disc[PatchDisc::kXSlope + i] * turn.cos +
                  (disc[PatchDisc::kYSlope + i] * turn.sin - patch_.distance_slope[i]));
      store(slope[i], stop.gap_slope[i]);
    }
    // With the slope known, only the gap's curve needs room.
    const V reach = disc[PatchDisc::kMoreReach] * stop.chord + disc[PatchDisc::kReach];
    const V widest = disc[PatchDisc::kWidest];
    const V curve = spread_of(patch_.step_slope) * (stop.chord + 1) + 4 * patch_.bend;
    stop.blocks &=
        bits_of(abs(gap) < widest + spread_of(slope) * kHalfBlock + (reach - widest) * curve);
    stop.unsure = 0;
    if (stop.chord > 0 && ball.inside_wall) return;

    // The ball may lie partly before the ray's origin, or beyond the wall.
    const V after = passage.along - (stop.chord > 0 ? -orbit.half : orbit.start);
    const V before = ball.inside_wall ? V(kFar) : orbit.half - passage.along;
    stop.blocks &= bits_of(min(after, before) > -2 * reach);
    stop.unsure = bits_of(min(after, before) < 2 * reach);
  }

  HWY_INLINE void paint_chord(std::span<Stop> stops) {
    uint32_t seen = 0;
    uint32_t shared = 0;
    for (Stop& stop : stops) {
      stop.blocks &= canvas_.open_blocks();
      shared |= seen & stop.blocks;
      seen |= stop.blocks;
    }
    for (const Stop& stop : stops) {
      for (const int block : EachBit(stop.blocks & ~shared))
        paint_shape(stop, block, shape_of(stop, block));
    }
    for (const int block : EachBit(shared)) paint_in_order(stops, block);
  }

  // Balls that do not touch lie along a chord in the order of their centres.
  KERNEL_STEP void paint_in_order(std::span<const Stop> stops, int block) {
    auto& order = painting_.order;
    order.clear();
    for (const Stop& stop : stops) {
      if (stop.blocks >> block & 1) order.emplace_back(stop.along[block], &stop);
    }
    std::ranges::sort(order);
    const float phase = phase_in(stops[0], block);
    const bool tangled = any_touch(1 + phase * phase);
    const Mask<V> open = canvas_.open_pixels(block);
    V farthest(-kFar);
    for (const auto& [along, stop] : order) {
      const Shape shape = shape_of(*stop, block);
      if (tangled) {
        // Rays must settle the pixels in which this ball may be in front of an earlier one.
        const Mask<V> touched = open & (shape.most > 0);
        const float slack = painting_.balls[stop->ball].radius * phase;
        canvas_.give_up(block, touched & (ball_span(V(along - slack), shape.most).enter < farthest),
                        stop->chord);
        farthest = select(touched, max(farthest, ball_span(V(along + slack), shape.least).enter),
                          farthest);
      }
      paint_shape(*stop, block, shape);
    }
  }

  // Whether any two balls of the order would touch if their squared radii grew by `factor`.
  HWY_INLINE bool any_touch(float factor) const {
    const auto& order = painting_.order;
    for (size_t i = 1; i < order.size(); ++i) {
      const Ball& ball = painting_.balls[order[i].second->ball];
      const float nearest = order[i].first - factor * (ball.radius + largest_);
      for (size_t j = i; j-- > 0 && order[j].first > nearest;) {
        const Ball& other = painting_.balls[order[j].second->ball];
        float room = -factor * (ball.radius + other.radius) * (ball.radius + other.radius);
        for (int c = 0; c < D; ++c)
          room += (ball.center[c] - other.center[c]) * (ball.center[c] - other.center[c]);
        if (room < 0) return true;
      }
    }
    return false;
  }

  // The most radians by which the chord and the discs turn between a block's middle and its edge.
  HWY_INLINE float phase_in(const Stop& stop, int block) const {
    return (std::abs(step_slope_[0][block]) + std::abs(step_slope_[1][block])) * kHalfBlock *
               (stop.chord + 1) +
           bend_[block];
  }

  HWY_INLINE Shape shape_of(const Stop& stop, int block) const {
    const PatchDisc disc = disc_of(stop.ball);
    const auto [u, v] = lane_offsets().e;
    Shape shape;
    // Taylor's series of ρ cos(φ) - L, as the angle φ from disc to chord changes by `phase`.
    std::array<float, 2>& turning = shape.turning;
    for (int i = 0; i < 2; ++i) {
      turning[i] =
          step_slope_[i][block] * stop.chord - first_lane(disc.at(PatchDisc::kSpin + i, block));
    }
    const V phase = u * turning[0] + v * turning[1];
    const float second = -(stop.gap[block] + distance_[block]) / 2;
    const float third = -stop.along[block] / 6;
    shape.gap = u * stop.gap_slope[0][block] + (v * stop.gap_slope[1][block] + stop.gap[block]) +
                phase * phase * (phase * third + second);
    const V steeper = phase * (phase * (3 * third) + 2 * second);
    for (int i = 0; i < 2; ++i)
      shape.gap_slope[i] = steeper * turning[i] + stop.gap_slope[i][block];
    shape.gap_curve = second;

    const auto term = [&](int n) HWY_ATTR { return disc.at(PatchDisc::kSquare + n, block); };
    const Point<V, 2> half_way{{term(3) * u + (term(4) * v + term(1)), term(5) * v + term(2)}};
    shape.square = half_way[0] * u + (half_way[1] * v + term(0));
    shape.square_slope = {{term(3) * u + half_way[0], term(4) * u + (term(5) * v + half_way[1])}};
    shape.square_curve = {{term(3), term(4), term(5)}};

    const float swing = (std::abs(turning[0]) + std::abs(turning[1])) / 2;
    V gap_change = spread_of(shape.gap_slope) * 0.5 + std::abs(second) * swing * swing;
    V square_change = spread_of(shape.square_slope) * 0.5;
    if (!canvas_.has_points()) {
      // All that the series leaves out, so that a pixel said to be of one colour truly is.
      const float turned = phase_in(stop, block);
      const V error =
          disc.at(PatchDisc::kMotion, block) * (2 * turned + 4 * bend_[block]) +
          disc.at(PatchDisc::kMoreReach, block) * (stop.chord * (0.1F * turned + bend_[block])) +
          1e-6F * (stop.chord + 1);
      gap_change = gap_change + error;
      square_change = square_change + error * (2 * painting_.balls[stop.ball].radius + error);
    }
    const V nearest = max(abs(shape.gap) - gap_change, 0);
    const V farthest = abs(shape.gap) + gap_change;
    shape.most = shape.square + square_change - nearest * nearest;
    shape.least = shape.square - square_change + (term(3) + term(5)) * 0.5 - farthest * farthest;
    return shape;
  }

  HWY_INLINE void paint_shape(const Stop& stop, int block, const Shape& shape) {
    Mask<V> touched = canvas_.open_pixels(block) & (shape.most > 0);
    if (!any(touched)) return;
    const Ball& ball = painting_.balls[stop.ball];
    if (!ball.paintable) return canvas_.give_up(block, touched, kScattered);
    if (stop.unsure >> block & 1) return canvas_.give_up(block, touched, stop.chord);
    if (!canvas_.has_points()) {
      canvas_.give_up(block, touched & (shape.least <= 0), stop.chord);
      touched = touched & (shape.least > 0);
    }
    canvas_.paint(block, touched, shape,
                  {broadcast<V, 3>(stop.light), stage_.column(kLimb)[ball.id], ball.radius});
  }

  const Stage<float>& stage_;
  const Patch<D>& patch_;
  Painting& painting_;
  int balls_ = 0;
  float largest_ = 0;  // of their radii
  float distance_[kBlock], bend_[kBlock], step_slope_[2][kBlock];
  Canvas canvas_;
};

template <int D>
bool paint(const Stage<float>& stage, const Area& area, std::span<const int> ids,
           const Brush& brush, Painting& painting) {
  if constexpr (D > 2) {
    Patch<D> patch;
    if (find_patch(stage, area, patch))
      return Painter<D>(stage, patch, area, brush, painting).paint(ids);
  }
  return false;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
