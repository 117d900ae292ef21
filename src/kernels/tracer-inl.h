// Follows a batch of camera rays from object to object. Each leg is one call of the orbit solver,
// and the rays that go on are packed together between legs, so that the lanes stay full.

#if defined(INFINISPHERE_KERNELS_TRACER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_TRACER_INL_H
#undef INFINISPHERE_KERNELS_TRACER_INL_H
#else
#define INFINISPHERE_KERNELS_TRACER_INL_H
#endif

#include "kernels/flight-inl.h"
#include "kernels/optics-inl.h"
#include "kernels/shortlist-inl.h"
#include "kernels/solver-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <int D>
class BatchTracer {
  using V = Floats;

 public:
  BatchTracer(const Stage<float>& stage, Batch& batch, TracerMemory& memory)
      : stage_(stage),
        batch_(batch),
        memory_(memory),
        lens_(lens_of(stage.camera, D, stage.size)),
        log_faint_(std::log2(stage.faint)),
        bounces_to_halve_(1 / std::max(-peak(stage.wall), 1e-9)) {}

  void trace(std::span<const int> ids) {
    const V limit = limit_of(V(1), V(0));
    for (int i = 0; i < batch_.size; i += V::kLanes) launch(i, ids, limit);
    if (stage_.lights_only) return;

    memory_.hits.assign(batch_.size, 1);
    for (collect_gains(); memory_.next_flying.size + memory_.next_in_glass.size > 0;
         collect_gains()) {
      drain(memory_.next_in_glass, memory_.in_glass,
            [&](Flight<V, D>& flight, const Mask<V>& live) HWY_ATTR { cross_glass(flight, live); });
      drain(memory_.next_flying, memory_.flying,
            [&](Flight<V, D>& flight, const Mask<V>& live) HWY_ATTR { fly(flight, live); });
    }
  }

 private:
  // The end of a leg.
  struct Arrival {
    Nearest<V, D> nearest;
    Mask<V> escaped;
    V depth;
    Line<V, D> line;  // on which `nearest.t` is measured
    V distance;       // flown on this leg
  };

  // The most wall bounces that are worth following.
  HWY_INLINE V limit_of(const V& weight, const V& bounces) const {
    const V until_faint = floor((log2_bound(weight) - log_faint_) * bounces_to_halve_);
    return clamp(min(until_faint, stage_.max_bounces - bounces), 0, kMostWallBounces);
  }

  // Camera rays bring a shortlist; for the others the objects are looked up here.
  HWY_INLINE Arrival arrive(const Line<V, D>& ray, const Mask<V>& live, const V& from,
                            const V& limit, const std::span<const int>* listed) {
    if (!stage_.has_shell) {
      const auto ids = listed ? *listed : objects_ahead(stage_, ray, live, memory_.ids);
      const Nearest<V, D> nearest = cast(stage_, ids, ray, live, from, V(0), V(kFar));
      return {nearest, except(live, nearest.found()), V(0), ray, nearest.t};
    }
    const Orbit<V, D> orbit = orbit_of(ray, true);
    Solver<V, D> solver(stage_, orbit, live, from, limit);
    const Nearest<V, D>& nearest =
        solver.solve(listed ? *listed : solver.objects_in_plane(memory_.ids));
    Arrival arrival{nearest,
                    except(live, nearest.found() | orbit.trapped),
                    where(solver.searched(), nearest.chord),
                    {},
                    {}};
    if (!stage_.lights_only) {
      arrival.line = line_of_chord(orbit, turn_of_chord(orbit, nearest.chord));
      arrival.distance = nearest.t - orbit.start + 2 * orbit.half * nearest.chord;
    }
    return arrival;
  }

  HWY_INLINE void launch(int first, std::span<const int> ids, const V& limit) {
    auto [ray, live] = ray_through<V, D>(stage_.camera, lens_, V::load(batch_[kSampleX] + first),
                                         V::load(batch_[kSampleY] + first));
    live = live & first_lanes<V>(batch_.size - first);
    if constexpr (D == 4) {
      const Camera& camera = stage_.camera;
      if (camera.view == View::average) {
        const V index = floor(V::load(batch_[kSampleLean] + first) * camera.fan);
        ray.direction = fan_direction(camera, ray.direction, index);
      } else if (camera.view != View::slice) {
        ray.direction = choose_from_fan(stage_, ids, ray, live, memory_.ids);
      }
    }
    const Arrival arrival = arrive(ray, live, V(0), limit, &ids);
    const Nearest<V, D>& nearest = arrival.nearest;

    Color<V> color = where(arrival.escaped, broadcast<V, 3>(stage_.background));
    V depth = arrival.depth;
    if (!stage_.lights_only) {
      color = broadcast<V, 3>(Rgb());
      Flight<V, D> flight{.ray = ray,
                          .weight = broadcast<V, 3>(Rgb(1)),
                          .absorption = absorption_at_start(stage_, ray),
                          .from = V(0),
                          .bounces = V(0),
                          .wall_bounces = V(0),
                          .sample = iota<V>(first)};
      depth = select(land(flight, arrival), V(kScattered), depth);
    } else if (any(nearest.found())) {
      const Color<V> light =
          emission(stage_, nearest.row, nearest.cosine) * wall_toll(stage_, nearest.chord);
      color = select(nearest.found(), hue_shifted(stage_, light, nearest.chord), color);
    }
    for (int i = 0; i < 3; ++i) store(color[i], batch_[kSampleColor + i] + first);
    store(depth, batch_[kSampleDepth] + first);
  }

  HWY_NOINLINE void fly(Flight<V, D>& flight, const Mask<V>& live) {
    const V limit = limit_of(peak(flight.weight), flight.bounces);
    land(flight, arrive(flight.ray, live, flight.from, limit, nullptr));
  }

  // Inside a glass ball that touches nothing, the next hit is its far side.
  HWY_NOINLINE void cross_glass(Flight<V, D>& flight, const Mask<V>& live) {
    Nearest<V, D> far(V(0));
    far.row = where(live, -1 - flight.from);
    far.id = select(live, far.row, V(-1));
    const Point<V, D> center = fetch_point<V, D>(stage_, kCenter, far.row);
    far.t = 2 * dot(center - flight.ray.origin, flight.ray.direction);
    far.cosine = V(-1);
    land(flight, {far, V(0) > 0, V(0), flight.ray, far.t});
  }

  // Takes the leg's toll and its light, and sends on what is left. Says in which lanes any is.
  HWY_NOINLINE Mask<V> land(Flight<V, D>& flight, const Arrival& arrival) {
    const Mask<V> hit = arrival.nearest.found();
    if (any(arrival.escaped)) gain(flight, arrival.escaped, broadcast<V, 3>(stage_.background));
    if (!any(hit)) return hit;

    const V chord = arrival.nearest.chord;
    if (any(chord > 0)) flight.weight = flight.weight * wall_toll(stage_, chord);
    if (stage_.has_tint) {
      flight.weight = flight.weight * transmittance(flight.absorption, arrival.distance);
    }
    flight.bounces = flight.bounces + chord;
    flight.wall_bounces = flight.wall_bounces + chord;

    const Contact<V, D> contact = contact_of(stage_, arrival.line, arrival.nearest);
    const V kind = fetch<V>(stage_, kKind, contact.row);
    const Mask<V> shines = hit & (kind <= static_cast<int>(MaterialKind::matte));
    if (any(shines))
      gain(flight, shines, gain_at(stage_, contact, shines, kind, memory_.other_ids));

    flight.weight = flight.weight * fetch_point<V, 3>(stage_, kKeep, contact.row);
    flight.bounces = flight.bounces + 1;
    Mask<V> live =
        hit & (peak(flight.weight) > stage_.faint) & (flight.bounces <= stage_.max_bounces);
    if (stage_.counting) live = except(live, shines);
    if (any(live)) scatter(flight, contact, kind, live);
    return live;
  }

  HWY_INLINE void scatter(Flight<V, D>& flight, const Contact<V, D>& contact, const V& kind,
                          Mask<V> live) {
    flight.ray = {contact.point, reflected(contact.direction, contact.normal, contact.cosine)};
    flight.from = departure(contact.id, contact.inside);
    if (!stage_.has_glass) return enqueue(stage_, flight, live, memory_.next_flying);

    // Glass makes too many faint rays to follow. Some are dropped, and the others made up for them.
    const V chance = stage_.counting ? V(0.5) : hash(contact.point[0], contact.direction[1]);
    V weight = peak(flight.weight);
    if (!stage_.counting) {
      const V kept = max(weight, kSurvivor * stage_.split);
      live = live & (fraction(chance * 4096) * kept < weight);
      flight.weight = flight.weight * (kept / max(weight, 1e-30));
      weight = kept;
    }
    const Mask<V> glass = live & is_kind(kind, MaterialKind::glass);
    if (!any(glass)) return enqueue(stage_, flight, live, memory_.next_flying);

    const Refraction<V, D> refraction = refraction_at(stage_, contact);
    const V share = select(glass, reflected_share(refraction.reflectance, weight, chance), V(1));
    const Mask<V> alone = fetch<V>(stage_, kAlone, contact.id) > 0;
    Flight<V, D> through = flight;
    through.ray.direction = refraction.direction;
    through.from = -flight.from;
    through.weight = flight.weight * (1 - share);
    if (stage_.has_tint) through.absorption = absorption_beyond(stage_, contact, flight.absorption);
    flight.weight = flight.weight * share;
    send(flight, live & (share > 0), alone);
    send(through, live & (share < 1), alone);
  }

  // The share of a ray that glass reflects. A branch too weak to be worth its cost gets, by chance,
  // nothing or a share that is. On average that is exact, and the two shares always sum to 1.
  HWY_INLINE V reflected_share(const V& reflectance, const V& weight, const V& chance) const {
    const V weaker = min(reflectance, 1 - reflectance);
    const V least = stage_.split / weight;
    const V raised = select(least > 0.5, V(1), max(weaker, least));
    const V share = where(chance * raised < weaker, raised);
    return select(reflectance < 0.5, share, 1 - share);
  }

  HWY_INLINE void send(const Flight<V, D>& flight, const Mask<V>& live, const Mask<V>& alone) {
    const Mask<V> enclosed = alone & (flight.from < 0);
    enqueue(stage_, flight, live & enclosed, memory_.next_in_glass);
    enqueue(stage_, flight, except(live, enclosed), memory_.next_flying);
  }

  HWY_INLINE void gain(const Flight<V, D>& flight, const Mask<V>& live, const Color<V>& light) {
    Color<V> color = hue_shifted(stage_, light * flight.weight, flight.wall_bounces);
    if (stage_.counting) color[0] = flight.bounces + 1;
    Columns<4>& gains = memory_.gains;
    gains.make_room(V::kLanes);
    const Packer<V> packer(live);
    for (int i = 0; i < 3; ++i) packer.store(color[i], gains[i] + gains.size);
    packer.store(flight.sample, gains[3] + gains.size);
    gains.size += packer.count();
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

  // Takes every ray that is waiting one leg further, while `waiting` fills again.
  template <class Leg>
  HWY_INLINE void drain(TracerMemory::Queue& waiting, TracerMemory::Queue& queue, const Leg& leg) {
    std::swap(waiting, queue);
    waiting.size = 0;
    float* const samples = queue[kQueuedSample];
    for (int i = 0; i < queue.size; ++i) {
      if (++memory_.hits[static_cast<int>(samples[i])] > kMostHits) samples[i] = -1;
    }
    for (int i = 0; i < queue.size; i += V::kLanes) {
      Flight<V, D> flight = flight_at<V, D>(stage_, queue, i);
      // Rounding would otherwise grow from bounce to bounce.
      flight.ray.direction =
          flight.ray.direction * (1.5 - 0.5 * dot(flight.ray.direction, flight.ray.direction));
      leg(flight, first_lanes<V>(queue.size - i) & (flight.sample >= 0));
    }
  }

  // A ray lighter than this share of `split` survives only by chance. Splitting alone makes none
  // so light, so a scene in which nothing absorbs has no noise.
  static constexpr double kSurvivor = 0.9;

  const Stage<float>& stage_;
  Batch& batch_;
  TracerMemory& memory_;
  Lens lens_;
  float log_faint_;
  float bounces_to_halve_;
};

template <int D>
void trace(const Stage<float>& stage, std::span<const int> ids, Batch& batch,
           TracerMemory& memory) {
  BatchTracer<D>(stage, batch, memory).trace(ids);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
