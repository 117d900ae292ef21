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
    if (!stage_.has_glass && stage_.survivor == 0)
      return enqueue(stage_, flight, live, memory_.next_flying);

    // There are too many faint rays to follow. Some are dropped, and the others made up for them.
    const V chance = stage_.counting ? V(0.5) : hash(contact.point[0], contact.direction[1]);
    const V weight = max(peak(flight.weight), stage_.survivor);
    live = live & (fraction(chance * 4096) * weight < peak(flight.weight));
    flight.weight = flight.weight * (weight / max(peak(flight.weight), 1e-30));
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

    // Most of a ray that enters a lone ball leaves it at the far side, as it came in but mirrored.
    const Mask<V> passes = live & (share < 1);
    const Mask<V> crosses =
        except(passes & alone, contact.inside) & (flight.bounces < stage_.max_bounces);
    send(through, except(passes, crosses), alone);
    live = live & (share > 0);
    if (any(crosses)) {
      const V length = 2 * refraction.cosine * fetch<V>(stage_, kRadius, contact.id);
      const Point<V, D> inner = refraction.direction;
      const Point<V, D> outward = reflected(contact.normal, inner, refraction.cosine);
      through.ray.origin = contact.point + inner * length;
      through.bounces = through.bounces + 1;
      if (stage_.has_tint)
        through.weight = through.weight * transmittance(through.absorption, length);
      Flight<V, D> out = through;
      out.ray.direction = -reflected(contact.direction, inner, -dot(contact.direction, inner));
      out.from = flight.from;
      out.absorption = flight.absorption;
      const V back = reflected_share(refraction.reflectance, peak(through.weight),
                                     stage_.counting ? chance : hash(chance, contact.point[1]));
      out.weight = through.weight * (1 - back);
      through.weight = through.weight * back;
      through.ray.direction = reflected(inner, outward, -refraction.cosine);
      enqueue(stage_, through, crosses & (back > 0), memory_.next_in_glass);
      enqueue(stage_, out, crosses & (back < 1), memory_.next_flying);
    }
    send(flight, live, alone);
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

  const Stage<float>& stage_;
  TracerMemory& memory_;
};

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
