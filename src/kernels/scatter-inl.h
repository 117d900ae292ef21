// What becomes of rays at the objects that they meet.

#if defined(INFINISPHERE_KERNELS_SCATTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SCATTER_INL_H
#undef INFINISPHERE_KERNELS_SCATTER_INL_H
#else
#define INFINISPHERE_KERNELS_SCATTER_INL_H
#endif

#include "kernels/flight-inl.h"
#include "kernels/optics-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Where the legs end: the light that they gain, and the rays that go on from there.
template <class V, int D>
class Scatterer {
 public:
  HWY_INLINE Scatterer(const Stage<float>& stage, TracerMemory& memory)
      : stage_(stage), memory_(memory) {}

  // Each leg's `ray` is the line on which it hit, `distances` from the hit before. Leaves `live`
  // set where some of the ray goes on.
  KERNEL_STEP void land(std::span<Leg<V, D>> legs, const V* distances) {
    Contact<V, D> contacts[kSquad];
    V kinds[kSquad];
    for (size_t i = 0; i < legs.size(); ++i)
      contacts[i] = contact_of(stage_, legs[i].ray, legs[i].nearest);
    for (size_t i = 0; i < legs.size(); ++i) {
      Leg<V, D>& leg = legs[i];
      const Contact<V, D>& contact = contacts[i];
      if (stage_.has_tint) leg.weight = leg.weight * transmittance(leg.absorption, distances[i]);
      kinds[i] = fetch<V>(stage_, kKind, contact.row);
      const Mask<V> shines =
          leg.nearest.found() & (kinds[i] <= static_cast<int>(MaterialKind::matte));
      if (any(shines))
        gain(leg, shines, gain_at(stage_, contact, shines, kinds[i], memory_.other_ids));

      leg.weight = leg.weight * fetch_point<V, 3>(stage_, kKeep, contact.row);
      leg.bounces = leg.bounces + 1;
      leg.live = leg.nearest.found() & (peak(leg.weight) > stage_.faint) &
                 (leg.bounces <= stage_.max_bounces);
      if (stage_.counting) leg.live = except(leg.live, shines);
    }
    for (size_t i = 0; i < legs.size(); ++i) {
      if (any(legs[i].live)) scatter(legs[i], contacts[i], kinds[i], legs[i].live);
    }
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

 private:
  HWY_INLINE void scatter(Flight<V, D>& flight, const Contact<V, D>& contact, const V& kind,
                          Mask<V> live) {
    flight.ray = {contact.point, reflected(contact.direction, contact.normal, contact.cosine)};
    flight.from = departure(contact.id, contact.inside);
    V chance(0.5);
    if (stage_.survivor > 0) {
      // There are too many faint rays to follow. Some are dropped, and the others made up for them.
      chance = hash(contact.point[0], contact.direction[1]);
      const V weight = peak(flight.weight);
      live = live & (fraction(chance * 4096) * stage_.survivor < weight);
      flight.weight = flight.weight * max(stage_.survivor / max(weight, 1e-30), 1);
    }
    if (!stage_.has_glass) return enqueue(stage_, flight, live, memory_.next_flying);

    const Mask<V> glass = live & is_kind(kind, MaterialKind::glass);
    const Mask<V> alone = fetch<V>(stage_, kAlone, contact.id) > 0;
    if (any(glass)) {
      const Refraction<V, D> refraction = refraction_at(stage_, contact);
      const V share = select(glass, reflected_share(refraction, flight, chance), V(1));
      Flight<V, D> through = flight;
      through.ray.direction = refraction.direction;
      through.from = -flight.from;
      through.weight = flight.weight * (1 - share);
      if (stage_.has_tint)
        through.absorption = absorption_beyond(stage_, contact, flight.absorption);
      flight.weight = flight.weight * share;

      const Mask<V> passes = live & (share < 1);
      const Mask<V> crosses =
          except(passes & alone, contact.inside) & (flight.bounces < stage_.max_bounces);
      send(through, except(passes, crosses), alone);
      if (any(crosses)) cross_ball(through, crosses, contact, refraction, chance);
      live = live & (share > 0);
    }
    send(flight, live, alone);
  }

  // A ray that has entered a lone ball meets its far side as it did the near one, but mirrored.
  HWY_INLINE void cross_ball(Flight<V, D>& inner, const Mask<V>& live, const Contact<V, D>& entry,
                             const Refraction<V, D>& refraction, const V& chance) {
    const V length = 2 * refraction.cosine * fetch<V>(stage_, kRadius, entry.id);
    const Point<V, D>& direction = refraction.direction;
    inner.ray.origin = entry.point + direction * length;
    inner.bounces = inner.bounces + 1;
    if (stage_.has_tint) inner.weight = inner.weight * transmittance(inner.absorption, length);
    const V back =
        reflected_share(refraction, inner, stage_.counting ? chance : hash(chance, entry.point[1]));

    Flight<V, D> out = inner;
    out.ray.direction = -reflected(entry.direction, direction, -dot(entry.direction, direction));
    out.from = -inner.from;
    out.absorption = broadcast<V, 3>(Rgb());
    out.weight = inner.weight * (1 - back);
    enqueue(stage_, out, live & (back < 1), memory_.next_flying);

    const Point<V, D> outward = reflected(entry.normal, direction, refraction.cosine);
    inner.ray.direction = reflected(direction, outward, -refraction.cosine);
    inner.weight = inner.weight * back;
    enqueue(stage_, inner, live & (back > 0), memory_.next_in_glass);
  }

  // The share of a ray that glass reflects. A branch too weak to be worth its cost gets, by chance,
  // nothing or a share that is. On average that is exact, and the two shares always sum to 1.
  HWY_INLINE V reflected_share(const Refraction<V, D>& refraction, const Flight<V, D>& flight,
                               const V& chance) const {
    const V& reflectance = refraction.reflectance;
    const V weaker = min(reflectance, 1 - reflectance);
    const V least = stage_.split / peak(flight.weight);
    const V raised = select(least > 0.5, V(1), max(weaker, least));
    const V share = where(chance * raised < weaker, raised);
    return select(reflectance < 0.5, share, 1 - share);
  }

  HWY_INLINE void send(const Flight<V, D>& flight, const Mask<V>& live, const Mask<V>& alone) {
    Mask<V> enclosed = flight.from < 0;
    if (!stage_.has_crowded_glass) {
      enclosed = enclosed & alone;
    } else if (stage_.can_hop) {
      // A hop must not start inside glass, as one from a ball that touches another might.
      enclosed = enclosed | except(live, alone);
    }
    enqueue(stage_, flight, live & enclosed, memory_.next_in_glass);
    enqueue(stage_, flight, except(live, enclosed), memory_.next_flying);
  }

  const Stage<float>& stage_;
  TracerMemory& memory_;
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
