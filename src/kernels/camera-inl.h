// From a point of the picture to a ray, in each projection.

#if defined(INFINISPHERE_KERNELS_CAMERA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_CAMERA_INL_H
#undef INFINISPHERE_KERNELS_CAMERA_INL_H
#else
#define INFINISPHERE_KERNELS_CAMERA_INL_H
#endif

#include "kernels/functions-inl.h"
#include "kernels/lens.h"
#include "kernels/points-inl.h"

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

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
