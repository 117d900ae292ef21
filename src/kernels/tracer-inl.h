// Follows a batch of camera rays from object to object. Each leg is one call of the orbit solver,
// and the rays that go on are packed together between legs, so that the lanes stay full.

#if defined(INFINISPHERE_KERNELS_TRACER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_TRACER_INL_H
#undef INFINISPHERE_KERNELS_TRACER_INL_H
#else
#define INFINISPHERE_KERNELS_TRACER_INL_H
#endif

#include "kernels/fan-inl.h"
#include "kernels/hop-inl.h"
#include "kernels/scatter-inl.h"
#include "kernels/solver-inl.h"
#include "kernels/timetable-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <int D>
class BatchTracer {
  using V = Floats;
  using Legs = std::span<Leg<V, D>>;

 public:
  BatchTracer(const Stage<float>& stage, Batch& batch, TracerMemory& memory)
      : stage_(stage), batch_(batch), memory_(memory), scatterer_(stage, memory) {}

  KERNEL_STEP void trace(const Shortlist& shortlist) {
    for (int i = 0; i < batch_.size; i += kSquad * V::kLanes) launch(i, shortlist);
    if (stage_.lights_only) return;

    TracerMemory& m = memory_;
    for (int round = 1;
         collect_gains(), m.next_flying.size + m.next_in_glass.size + m.far_flying.size > 0;
         ++round) {
      if (round == kUncountedRounds) m.hits.assign(batch_.size, round);
      if (round >= kUncountedRounds) {
        count_hits(m.next_in_glass);
        count_hits(m.next_flying);
      }
      drain(m.next_in_glass, m.in_glass,
            stage_.has_crowded_glass ? &BatchTracer::go_straight : &BatchTracer::cross_glass);
      requeue<D>(stage_, m.in_glass, m.missed, m.next_flying);
      drain(m.next_flying, m.flying, stage_.can_hop ? &BatchTracer::hop_on : &BatchTracer::fly);
      requeue<D>(stage_, m.flying, m.missed, m.far_flying);
      // These are few, and wait for company.
      if (m.far_flying.size >= std::min(m.next_flying.size, 2 * kSquad * V::kLanes))
        drain(m.far_flying, m.flying, &BatchTracer::fly);
    }
  }

 private:
  // Most samples end within this many rounds, which count as one hit each.
  static constexpr int kUncountedRounds = 16;

  Legs squad_for(int rays) {
    return {squad_, std::min<size_t>(kSquad, (rays + V::kLanes - 1) / V::kLanes)};
  }

  // The first leg of the samples from `first`.
  KERNEL_STEP void launch(int first, const Shortlist& shortlist) {
    const Legs legs = squad_for(batch_.size - first);
    const auto sample_of = [&](const Leg<V, D>& leg) {
      return first + static_cast<int>(&leg - squad_) * V::kLanes;
    };
    for (Leg<V, D>& leg : legs) aim(sample_of(leg), shortlist.ids, leg);

    bool in_timetable[kSquad] = {};
    if (stage_.has_shell) {
      const V limit = bounce_limit(stage_, V(1), V(0));
      for (Leg<V, D>& leg : legs) find_plane(leg.ray, leg.orbit);
      for (Leg<V, D>& leg : legs) begin(limit, leg);
      solve_listed(shortlist, legs, in_timetable);
    } else {
      for (Leg<V, D>& leg : legs)
        leg.nearest = cast(stage_, shortlist.ids, leg.ray, leg.live, V(0), V(0), V(kFar));
    }

    for (Leg<V, D>& leg : legs) {
      const Table<float>& table = in_timetable[&leg - squad_] ? shortlist.timetable.balls : stage_;
      const Color<V> color = stage_.lights_only ? light_of(leg, table) : broadcast<V, 3>(Rgb());
      for (int i = 0; i < 3; ++i) store(color[i], batch_[kSampleColor + i] + sample_of(leg));
      store(stage_.has_shell ? where(leg.searched, leg.nearest.chord) : V(0),
            batch_[kSampleDepth] + sample_of(leg));
    }
    if (stage_.lights_only) return;

    for (Leg<V, D>& leg : legs) {
      leg.weight = broadcast<V, 3>(Rgb(1));
      leg.absorption = absorption_at_start(stage_, leg.ray);
      leg.bounces = leg.wall_bounces = V(0);
      leg.sample = iota<V>(sample_of(leg));
    }
    arrive(legs);
    for (Leg<V, D>& leg : legs) {
      float* const depth = batch_[kSampleDepth] + sample_of(leg);
      store(select(leg.live, V(kScattered), V::load(depth)), depth);
    }
  }

  HWY_INLINE void aim(int first, std::span<const int> ids, Leg<V, D>& leg) {
    const Camera& camera = stage_.camera;
    const auto [ray, seen] = ray_through<V, D>(
        camera, stage_.lens, V::load(batch_[kSampleX] + first), V::load(batch_[kSampleY] + first));
    leg.ray = ray;
    leg.live = seen & first_lanes<V>(batch_.size - first);
    leg.from = V(0);
    if constexpr (D == 4) {
      if (camera.view == View::average) {
        const V index = floor(V::load(batch_[kSampleLean] + first) * camera.fan);
        leg.ray.direction = fan_direction(camera, ray.direction, index);
      } else if (camera.view != View::slice) {
        leg.ray.direction = choose_from_fan(stage_, ids, ray, leg.live);
      }
    }
  }

  static HWY_INLINE void begin(const V& limit, Leg<V, D>& leg) {
    find_step(true, leg.orbit);
    leg.nearest.reset(where(leg.orbit.trapped, limit));
    leg.open = leg.live;
    leg.searched = V(0) > 0;
  }

  // By the timetable as far as it goes. A leg that needs no more than that keeps the timetable's
  // rows in place of ids, which are quicker to look up, and is marked `in_timetable`.
  HWY_INLINE void solve_listed(const Shortlist& shortlist, Legs legs, bool* in_timetable) {
    const Timetable& timetable = shortlist.timetable;
    if (!timetable.usable) return Solver<V, D>(stage_, shortlist.ids).solve(legs);

    follow_timetable(timetable, legs);
    bool open = false;
    for (Leg<V, D>& leg : legs) {
      if (stage_.lights_only && timetable.solids.empty() && !any(leg.open)) {
        in_timetable[&leg - squad_] = true;
        continue;
      }
      const V id = look_up(timetable.ids.data(), timetable.balls.rows, max(leg.nearest.id, 0));
      leg.nearest.id = select(leg.nearest.found(), id, V(-1));
      open |= any(leg.open);
    }
    if (open) Solver<V, D>(stage_, shortlist.ids).solve(legs);
    if (timetable.solids.empty()) return;
    for (Leg<V, D>& leg : legs) leg.open = except(leg.live, leg.open);
    Solver<V, D>(stage_, timetable.solids).solve(legs);
  }

  HWY_INLINE Mask<V> escaped(const Leg<V, D>& leg) const {
    const Mask<V> missed = except(leg.live, leg.nearest.found());
    return stage_.has_shell ? except(missed, leg.orbit.trapped) : missed;
  }

  // All that a ray gains, where it ends at the first light that it meets.
  HWY_INLINE Color<V> light_of(const Leg<V, D>& leg, const Table<float>& table) const {
    const Nearest<V, D>& nearest = leg.nearest;
    const V row = &table == &stage_ ? material_row(stage_, nearest) : max(nearest.id, 0);
    const Color<V> light =
        emission(stage_, table, row, nearest.cosine) * wall_toll(stage_, nearest.chord);
    Color<V> color = where(nearest.found(), hue_shifted(stage_, light, nearest.chord));
    if (stage_.background == Rgb()) return color;
    return select(escaped(leg), broadcast<V, 3>(stage_.background), color);
  }

  KERNEL_STEP void fly(Legs legs) {
    if (stage_.has_shell) {
      for (Leg<V, D>& leg : legs) find_plane(leg.ray, leg.orbit);
      for (Leg<V, D>& leg : legs) begin(bounce_limit(stage_, peak(leg.weight), leg.bounces), leg);
      const auto in_a_plane = [&](const Point<V, D>& center, const V& radius) HWY_ATTR {
        Mask<V> cut = V(0) > 0;
        for (size_t i = 0; i < legs.size() && !any(cut); ++i)
          cut = legs[i].live & (cut_square(legs[i].orbit, center, radius) > 0);
        return cut;
      };
      Solver<V, D>(stage_, search_tree<V, D>(stage_, memory_.ids, in_a_plane)).solve(legs);
    } else {
      for (Leg<V, D>& leg : legs) {
        leg.nearest = cast(stage_, objects_ahead(stage_, leg.ray, leg.live, memory_.ids), leg.ray,
                           leg.live, leg.from, V(0), V(kFar));
      }
    }
    arrive(legs);
  }

  KERNEL_STEP void hop_on(Legs legs) {
    Hopper<D>(stage_).hop(legs);
    for (Leg<V, D>& leg : legs) {
      note_missed(leg);
      leg.nearest.id =
          select(leg.bounces + leg.nearest.chord <= stage_.max_bounces, leg.nearest.id, V(-1));
    }
    land(legs);
  }

  // A ray inside glass nearly always meets something before the wall.
  KERNEL_STEP void go_straight(Legs legs) {
    V distances[kSquad];
    for (Leg<V, D>& leg : legs) {
      leg.nearest = cast(stage_, objects_ahead(stage_, leg.ray, leg.live, memory_.ids), leg.ray,
                         leg.live, leg.from, V(0), way_to_wall(stage_, leg.ray));
      distances[&leg - squad_] = leg.nearest.t;
      note_missed(leg);
    }
    scatterer_.land(legs, distances);
  }

  HWY_INLINE void note_missed(const Leg<V, D>& leg) {
    Columns<1>& missed = memory_.missed;
    missed.make_room(V::kLanes);
    const Packer<V> packer(except(leg.live, leg.nearest.found()));
    packer.store(iota<V>(leg.place_in_queue), missed[0] + missed.size);
    missed.size += packer.count();
  }

  // Takes legs that have been solved to their ends.
  KERNEL_STEP void arrive(Legs legs) {
    bool hit = false;
    for (Leg<V, D>& leg : legs) {
      if (any(escaped(leg))) scatterer_.gain(leg, escaped(leg), broadcast<V, 3>(stage_.background));
      leg.live = leg.nearest.found();
      hit |= any(leg.live);
      if (stage_.has_shell)
        leg.ray = line_of_chord(leg.orbit, turn_of_chord(leg.orbit, leg.nearest.chord));
    }
    if (hit) land(legs);
  }

  // Each leg's `ray` is the chord on which it hit.
  HWY_INLINE void land(Legs legs) {
    V distances[kSquad];
    for (Leg<V, D>& leg : legs) {
      const Nearest<V, D>& nearest = leg.nearest;
      V& distance = distances[&leg - squad_] = nearest.t;
      if (!stage_.has_shell) continue;
      leg.weight = leg.weight * wall_toll(stage_, nearest.chord);
      leg.bounces = leg.bounces + nearest.chord;
      leg.wall_bounces = leg.wall_bounces + nearest.chord;
      distance = distance - leg.orbit.start + 2 * leg.orbit.half * nearest.chord;
    }
    scatterer_.land(legs, distances);
  }

  // Inside a glass ball that touches nothing, the next hit is its far side.
  KERNEL_STEP void cross_glass(Legs legs) {
    V distances[kSquad];
    for (Leg<V, D>& leg : legs) {
      const V ball = where(leg.live, -1 - leg.from);
      const Point<V, D> center = fetch_point<V, D>(stage_, kCenter, ball);
      leg.nearest.id = select(leg.live, ball, V(-1));
      leg.nearest.t = distances[&leg - squad_] =
          2 * dot(center - leg.ray.origin, leg.ray.direction);
      leg.nearest.cosine = V(-1);
    }
    scatterer_.land(legs, distances);
  }

  // One by one, since two branches of a sample may end together.
  void collect_gains() {
    Columns<4>& gains = memory_.gains;
    for (int i = 0; i < gains.size; ++i) {
      const auto sample = static_cast<int>(gains[3][i]);
      for (int c = 0; c < 3; ++c) batch_[kSampleColor + c][sample] += gains[c][i];
    }
    gains.size = 0;
  }

  // Ends the rays of samples that have had too many.
  void count_hits(TracerMemory::Queue& queue) {
    float* const samples = queue[kQueuedSample];
    int* const hits = memory_.hits.data();
    for (int i = 0, size = queue.size; i < size; ++i) {
      if (++hits[static_cast<int>(samples[i])] > kMostHits) samples[i] = -1;
    }
  }

  // Takes every ray that is waiting one leg further, while `waiting` fills again.
  KERNEL_STEP void drain(TracerMemory::Queue& waiting, TracerMemory::Queue& queue,
                         void (BatchTracer::*advance)(Legs)) {
    std::swap(waiting, queue);
    waiting.size = 0;
    const int size = queue.size;
    for (int i = 0; i < size;) {
      const Legs legs = squad_for(size - i);
      for (Leg<V, D>& leg : legs) {
        dequeue(stage_, queue, i, leg);
        leg.live = first_lanes<V>(size - i) & (leg.sample >= 0);
        leg.place_in_queue = i;
        i += V::kLanes;
      }
      (this->*advance)(legs);
    }
  }

  const Stage<float>& stage_;
  Batch& batch_;
  TracerMemory& memory_;
  Scatterer<V, D> scatterer_;
  Leg<V, D> squad_[kSquad];
};

template <int D>
void trace(const Stage<float>& stage, const Shortlist& shortlist, Batch& batch,
           TracerMemory& memory) {
  BatchTracer<D>(stage, batch, memory).trace(shortlist);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
