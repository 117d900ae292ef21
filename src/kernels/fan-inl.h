// In 4D a pixel covers a fan of rays, which lean toward the camera's `over` axis.

#if defined(INFINISPHERE_KERNELS_FAN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_FAN_INL_H
#undef INFINISPHERE_KERNELS_FAN_INL_H
#else
#define INFINISPHERE_KERNELS_FAN_INL_H
#endif

#include "kernels/discs-inl.h"
#include "kernels/nearest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// In turns, from one ray to the next.
inline double fan_spacing(const Camera& camera) {
  return std::max(camera.fan_angle / 360 / std::max(camera.fan - 1, 1), 1e-12);
}

// Ray number `index` of the fan about `direction`, counted from -over.
template <class V>
HWY_INLINE Point<V, 4> fan_direction(const Camera& camera, const Point<V, 4>& direction,
                                     const V& index) {
  const Turn<V> lean = small_turn((index - (camera.fan - 1) / 2.) * fan_spacing(camera));
  return direction * lean.cos + broadcast<V, 4>(camera.over) * lean.sin;
}

// A fan is flat, so as with an orbit, all that it can meet of an object lies in a disc.
template <class V>
HWY_INLINE Disc<V> disc_in_fan(const Stage<float>& stage, int id, const Point<V, 4>& eye,
                               const Orbit<V, 4>& plane) {
  Disc<V> disc =
      ball_disc(plane, fetch_point<V, 4>(stage, kCenter, id) - eye, fetch<V>(stage, kRadius, id));
  if (id < stage.balls || !any(disc.square > 0)) return disc;
  const Solid& solid = stage.solids[id - stage.balls];
  if (solid.shape != Solid::Shape::tube) return disc;
  return tube_disc(plane, broadcast<V, 4>(solid.origin) - eye, solid);
}

// The ray of the fan that the views "nearest" and "first" choose.
template <class V>
KERNEL_STEP Point<V, 4> choose_from_fan(const Stage<float>& stage, std::span<const int> ids,
                                        const Line<V, 4>& middle, const Mask<V>& live) {
  const Camera& camera = stage.camera;
  const bool by_distance = camera.view == View::nearest;
  Orbit<V, 4> plane;
  plane.e1 = middle.direction;
  plane.e2 = broadcast<V, 4>(camera.over);
  plane.distance = V(0);
  V chosen(camera.fan);
  V least(kFar);
  for (const int& id : ids) {
    const Disc<V> disc = disc_in_fan(stage, id, middle.origin, plane);
    Mask<V> due = live & (disc.square > 0);
    if (!any(due)) continue;

    // The rays that pass through the disc: all of them, if it is close to the eye.
    const V away = sqrt(disc.x * disc.x + disc.y * disc.y);
    const V radius = sqrt(max(disc.square, 0));
    const V spread = select(radius < 0.99 * away, 0.25 + 1e-5 - acos_turns(radius / away), V(1));
    const V toward = atan2_turns(disc.y, disc.x);
    const double rays_in_turn = 1 / fan_spacing(camera);
    V index = max(ceil((toward - spread) * rays_in_turn + (camera.fan - 1) / 2.), 0);
    const V last = min((toward + spread) * rays_in_turn + (camera.fan - 1) / 2., camera.fan - 1);
    for (;; index = index + 1) {
      due = due & (index <= last) & (by_distance ? away - radius < least : index < chosen);
      if (!any(due)) break;
      const Line<V, 4> ray{middle.origin, fan_direction(camera, middle.direction, index)};
      const V distance = cast(stage, {&id, 1}, ray, due, V(0), V(0), way_to_wall(stage, ray)).t;
      const Mask<V> better = distance < (by_distance ? least : V(kFar));
      chosen = select(better, index, chosen);
      least = select(better, distance, least);
    }
  }
  return select(chosen < camera.fan, fan_direction(camera, middle.direction, chosen),
                middle.direction);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
