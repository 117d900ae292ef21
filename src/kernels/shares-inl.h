// Colours in lists, and what each sample counts for in its pixel.

#if defined(INFINISPHERE_KERNELS_SHARES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SHARES_INL_H
#undef INFINISPHERE_KERNELS_SHARES_INL_H
#else
#define INFINISPHERE_KERNELS_SHARES_INL_H
#endif

#include "kernels/pixels.h"
#include "kernels/points-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <class V, int Fields>
HWY_INLINE Color<V> load_color(const Columns<Fields>& columns, int field, int index) {
  return point_of<3>([&](int i) HWY_ATTR { return V::load(columns[field + i] + index); });
}

template <class V, int Fields>
HWY_INLINE void store_color(const Color<V>& color, Columns<Fields>& columns, int field, int index) {
  for (int i = 0; i < 3; ++i) store(color[i], columns[field + i] + index);
}

// A sample's part in its pixel: `color / weight` is what it would show alone.
template <class V>
struct Share {
  Color<V> color;
  V weight;
};

template <class V>
HWY_INLINE Share<V> share_of(const Averaging& averaging, const Color<V>& light) {
  if (averaging.soft) {
    const V weight = 1 / (1 + peak(light));
    return {light * weight, weight};
  }
  return {point_of<3>([&](int i) HWY_ATTR { return min(light[i], averaging.ceiling); }), V(1)};
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
