// What a surface does to a ray. The tracer and the path walker both come here.

#if defined(INFINISPHERE_KERNELS_OPTICS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_OPTICS_INL_H
#undef INFINISPHERE_KERNELS_OPTICS_INL_H
#else
#define INFINISPHERE_KERNELS_OPTICS_INL_H
#endif

#include "kernels/nearest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// `normal` faces the ray, and `cosine` is that of incidence.
template <class V, int D>
HWY_INLINE Point<V, D> reflected(const Point<V, D>& direction, const Point<V, D>& normal,
                                 const V& cosine) {
  return direction + normal * (cosine + cosine);
}

template <class V, int D>
struct Refraction {
  Point<V, D> direction;
  V cosine;       // on the far side
  V reflectance;  // 1 for total internal reflection
};

// Snell's law keeps the ray's part along the surface, times `ratio`, the index on the ray's side
// over the other. Fresnel's amplitudes for the two polarisations are squared and averaged.
template <class V, int D>
HWY_INLINE Refraction<V, D> refracted(const Point<V, D>& direction, const Point<V, D>& normal,
                                      const V& cosine, const V& ratio) {
  const V square = 1 - ratio * ratio * (1 - cosine * cosine);
  const V beyond = sqrt(max(square, 1e-20));
  const V across = (ratio * cosine - beyond) / (ratio * cosine + beyond);
  const V along = (cosine - ratio * beyond) / (cosine + ratio * beyond);
  return {direction * ratio + normal * (ratio * cosine - beyond), beyond,
          select(square > 0, (across * across + along * along) * 0.5, V(1))};
}

// A light is darker toward its rim.
template <class V>
HWY_INLINE V limb_share(const V& limb, const V& cosine) {
  return 1 - limb * (1 - min(abs(cosine), 1));
}

template <class V>
HWY_INLINE Color<V> emission(const Stage<Scalar<V>>& stage, const Table<Scalar<V>>& table,
                             const V& row, const V& cosine) {
  Color<V> gain = fetch_point<V, 3>(table, kGain, row);
  if (!stage.has_limb) return gain;
  return gain * limb_share(fetch<V>(table, kLimb, row), cosine);
}

// The share of light that is left after `bounces` at the wall.
template <class V>
HWY_INLINE Color<V> wall_toll(const Stage<Scalar<V>>& stage, const V& bounces) {
  const Rgb& wall = stage.wall;
  if (wall[0] == wall[1] && wall[1] == wall[2]) {
    const V grey = exp2(bounces * wall[0]);
    return {{grey, grey, grey}};
  }
  return point_of<3>([&](int i) HWY_ATTR { return exp2(bounces * wall[i]); });
}

// Beer's law.
template <class V>
HWY_INLINE Color<V> transmittance(const Color<V>& absorption, const V& distance) {
  return point_of<3>([&](int i) HWY_ATTR { return exp2(-absorption[i] * max(distance, 0)); });
}

// Turns a colour round the hue circle, keeping its largest and smallest channels.
template <class V>
HWY_INLINE Color<V> hue_shifted(const Stage<Scalar<V>>& stage, const Color<V>& color,
                                const V& wall_bounces) {
  if (stage.hue_shift == 0) return color;
  const V most = peak(color);
  const V least = min(min(color[0], color[1]), color[2]);
  const V chroma = most - least;
  const V sixth = 1 / max(6 * chroma, 1e-30);
  V hue = (color[0] - color[1]) * sixth + 2. / 3;
  hue = select(equal(most, color[1]), (color[2] - color[0]) * sixth + 1. / 3, hue);
  hue = select(equal(most, color[0]), (color[1] - color[2]) * sixth, hue);
  hue = hue + wall_bounces * stage.hue_shift;
  return point_of<3>([&](int i) HWY_ATTR {
    const V offset = hue - i / 3.;
    return least + chroma * clamp(2 - 6 * abs(offset - round(offset)), 0, 1);
  });
}

// Where a ray meets an object.
template <class V, int D>
struct Contact {
  Point<V, D> point;
  Point<V, D> direction;  // of the ray as it arrives
  Point<V, D> normal;     // facing the ray
  V cosine;
  V id, row;
  Mask<V> inside;  // the ray comes from within the object
};

template <class V, int D>
HWY_INLINE Contact<V, D> contact_of(const Stage<Scalar<V>>& stage, const Line<V, D>& line,
                                    const Nearest<V, D>& nearest) {
  Contact<V, D> contact;
  contact.id = max(nearest.id, 0);
  contact.row = material_row(stage, nearest);
  contact.inside = nearest.cosine < 0;
  contact.direction = line.direction;
  const Point<V, D> point = point_at(line, where(nearest.found(), nearest.t));
  // A hit on a ball is put back on its surface, so that error cannot build up from hit to hit.
  const Point<V, D> center = fetch_point<V, D>(stage, kCenter, contact.id);
  Point<V, D> outward = normalized(point - center);
  contact.point = center + outward * fetch<V>(stage, kRadius, contact.id);
  if (!stage.solids.empty()) {
    const Mask<V> solid = contact.id >= stage.balls;
    outward = select(solid, nearest.normal, outward);
    contact.point = select(solid, point, contact.point);
  }
  contact.normal = outward * select(contact.inside, V(-1), V(1));
  contact.cosine = clamp(-dot(contact.normal, line.direction), 0, 1);
  return contact;
}

template <class V>
HWY_INLINE Mask<V> is_kind(const V& kind, MaterialKind which) {
  return equal(kind, static_cast<int>(which));
}

// The share of a matte colour that the sun and the ambient light bring out.
template <class V, int D>
KERNEL_STEP V daylight(const Stage<Scalar<V>>& stage, const Contact<V, D>& contact,
                       const Mask<V>& matte, std::vector<int>& scratch) {
  const Line<V, D> to_sun{contact.point, broadcast<V, D>(stage.sun.direction)};
  const V cosine = dot(contact.normal, to_sun.direction);
  Mask<V> lit = matte & (cosine > 0);
  if (any(lit)) {
    lit = except(lit, cast(stage, objects_ahead(stage, to_sun, lit, scratch), to_sun, lit,
                           departure(contact.id, contact.inside), V(0), V(kFar))
                          .found());
  }
  return where(lit, cosine) * (1 - stage.sun.ambient) + stage.sun.ambient;
}

// The light that a ray of weight 1 gains at a contact.
template <class V, int D>
HWY_INLINE Color<V> gain_at(const Stage<Scalar<V>>& stage, const Contact<V, D>& contact,
                            const Mask<V>& live, const V& kind, std::vector<int>& scratch) {
  Color<V> gain = emission(stage, stage, contact.row, contact.cosine);
  if (!stage.has_matte) return gain;
  const Mask<V> matte = live & is_kind(kind, MaterialKind::matte);
  return gain * select(matte, daylight(stage, contact, matte, scratch), V(1));
}

template <class V, int D>
HWY_INLINE Refraction<V, D> refraction_at(const Stage<Scalar<V>>& stage,
                                          const Contact<V, D>& contact) {
  const V ior = fetch<V>(stage, kIor, contact.id);
  return refracted(contact.direction, contact.normal, contact.cosine,
                   select(contact.inside, ior, 1 / ior));
}

// The absorption around a ray that has passed through the surface at a contact.
template <class V, int D>
HWY_INLINE Color<V> absorption_beyond(const Stage<Scalar<V>>& stage, const Contact<V, D>& contact,
                                      const Color<V>& absorption) {
  const Color<V> own = fetch_point<V, 3>(stage, kAbsorption, contact.id);
  return point_of<3>([&](int i) HWY_ATTR {
    // What is left after leaving the last glass is rounding, which distance would magnify.
    const V rest = absorption[i] - own[i];
    return select(contact.inside, where(rest > own[i] * 1e-5, rest), absorption[i] + own[i]);
  });
}

// The absorption of all the glass in which a camera ray starts.
template <class V, int D>
HWY_INLINE Color<V> absorption_at_start(const Stage<Scalar<V>>& stage, const Line<V, D>& ray) {
  Color<V> sum = broadcast<V, 3>(Rgb());
  for (const int& id : stage.around_camera) {
    const Nearest<V, D> exit = cast(stage, {&id, 1}, ray, V(1) > 0, V(0), V(0), V(kFar));
    sum = sum + where(exit.cosine < 0, fetch_point<V, 3>(stage, kAbsorption, id));
  }
  return sum;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
