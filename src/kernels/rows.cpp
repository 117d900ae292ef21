#include "kernels/rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/rows.cpp"
#include <hwy/foreach_target.h>

#include "kernels/shuffles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

void mix(std::span<const float* const> rows, std::span<const float> weights, int width, float* to) {
  for (int x = 0; x < width; x += Floats::kLanes) {
    Floats sum(0);
    for (size_t i = 0; i < rows.size(); ++i) sum = Floats::load(rows[i] + x) * weights[i] + sum;
    store(sum, to + x);
  }
}

void resample(std::span<const float> from, float step, bool wrap, std::span<float> to) {
  using V = Register;
  const auto size = static_cast<int>(from.size());
  const int last = size - 1;
  for (int x = 0; x < static_cast<int>(to.size()); x += V::kLanes) {
    if (step == 2 && 2 * (x + V::kLanes) <= size) {
      const Pairs pairs(from.data() + 2 * x);
      store((pairs.even + pairs.odd) * 0.5, to.data() + x);
      continue;
    }
    const V place = (iota<V>(x) + 0.5) * step - 0.5;
    const V left = floor(place);
    const auto first = static_cast<int>(first_lane(left));
    const auto at = [&](const V& index) HWY_ATTR {
      // When stretching, a vector's pixels come from a short run, which needs no gather.
      if (step <= 1 && first >= 0 && first + V::kLanes < last) {
        return look_up(from.data() + first, V::kLanes + 1, index - first);
      }
      const V wrapped = select(index < 0, V(last), select(index > last, V(0), index));
      return look_up(from.data(), size, wrap ? wrapped : clamp(index, 0, last));
    };
    const V value = at(left);
    store(value + (at(left + 1) - value) * (place - left), to.data() + x);
  }
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace infinisphere {

HWY_EXPORT(mix);
HWY_EXPORT(resample);

void mix_rows(std::span<const float* const> rows, std::span<const float> weights, int width,
              float* to) {
  HWY_DYNAMIC_DISPATCH(mix)(rows, weights, width, to);
}

void resample_row(std::span<const float> from, float step, bool wrap, std::span<float> to) {
  HWY_DYNAMIC_DISPATCH(resample)(from, step, wrap, to);
}

}  // namespace infinisphere
#endif
