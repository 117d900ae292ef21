// From a point of the picture to a ray, in each projection.

#if defined(INFINISPHERE_KERNELS_CAMERA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_CAMERA_INL_H
#undef INFINISPHERE_KERNELS_CAMERA_INL_H
#else
#define INFINISPHERE_KERNELS_CAMERA_INL_H
#endif

#include "kernels/lens.h"
#include "kernels/nearest-inl.h"
#include "kernels/orbit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <class V, int D>
struct CameraRay {
  Line<V, D> ray;
  Mask<V> seen;  // false outside a fisheye's circle
};

// `x` and `y` are in pixels from the top left corner.
template <class V, int D>
HWY_INLINE CameraRay<V, D> ray_through(const Camera& camera, const Lens& lens, const V& x,
                                       const V& y) {
  const V across = (x - lens.middle_x) * lens.pitch_x;
  const V up = (lens.middle_y - y) * lens.pitch_y;
  const auto position = broadcast<V, D>(camera.position);
  const auto forward = broadcast<V, D>(camera.forward);
  const Point<V, D> aside =
      broadcast<V, D>(camera.right) * across + broadcast<V, D>(camera.up) * up;
  const Mask<V> all = V(1) > 0;
  if (camera.projection == Projection::perspective) {
    return {{position, normalized(forward + aside)}, all};
  }
  if (camera.projection == Projection::parallel) return {{position + aside, forward}, all};
  if (camera.projection == Projection::fisheye) {
    const V angle = sqrt(max(across * across + up * up, 1e-30));
    const Turn<V> turn = turn_by(angle);
    return {{position, forward * turn.cos + aside * (turn.sin / angle)}, angle <= camera.fov / 720};
  }
  const Turn<V> longitude = turn_by(across);
  const Turn<V> latitude = turn_by(up);
  const Point<V, D> level = forward * longitude.cos + broadcast<V, D>(camera.right) * longitude.sin;
  return {{position, level * latitude.cos + broadcast<V, D>(camera.up) * latitude.sin}, all};
}

// Ray number `index` of the fan about `direction`, counted from -over.
template <class V>
HWY_INLINE Point<V, 4> fan_direction(const Camera& camera, const Point<V, 4>& direction,
                                     const V& index) {
  const double spacing = camera.fan > 1 ? camera.fan_angle / 360 / (camera.fan - 1) : 0;
  const Turn<V> lean = turn_by((index - (camera.fan - 1) / 2.) * spacing);
  return direction * lean.cos + broadcast<V, 4>(camera.over) * lean.sin;
}

// The ray of the fan that the views "nearest" and "first" choose.
template <class V>
HWY_NOINLINE Point<V, 4> choose_from_fan(const Stage<Scalar<V>>& stage, std::span<const int> ids,
                                         const Line<V, 4>& middle, Mask<V> live,
                                         std::vector<int>& in_fan) {
  const Camera& camera = stage.camera;
  in_fan.clear();
  for (const int id : ids) {
    const Point<V, 4> offset = fetch_point<V, 4>(stage, kCenter, id) - middle.origin;
    const Point<V, 4> off =
        rejected(rejected(offset, middle.direction), broadcast<V, 4>(camera.over));
    const V radius = fetch<V>(stage, kRadius, id);
    if (any(live & (dot(off, off) < radius * radius))) in_fan.push_back(id);
  }

  Point<V, 4> chosen = middle.direction;
  V least(kFar);
  for (int index = 0; index < camera.fan && !in_fan.empty() && any(live); ++index) {
    const Line<V, 4> ray{middle.origin, fan_direction(camera, middle.direction, V(index))};
    V end(kFar);
    if (stage.has_shell) {
      const Span<V> shell = ball_span(ray, broadcast<V, 4>(Vec()), V(1));
      end = select(shell.met & (shell.exit > 0), shell.exit, end);
    }
    const V distance = cast(stage, in_fan, ray, live, V(0), V(0), end).t;
    const Mask<V> nearer = distance < least;
    chosen = select(nearer, ray.direction, chosen);
    least = min(least, distance);
    if (camera.view == View::first) live = except(live, nearer);
  }
  return chosen;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
