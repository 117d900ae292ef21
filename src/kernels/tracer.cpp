// Compiled once for each value of DIMENSIONS.

#include "kernels/tracer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tracer.cpp"
#include <hwy/foreach_target.h>

#include "kernels/painter-inl.h"
#include "kernels/schedule-inl.h"
#include "kernels/tracer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

Tracer get_tracer() {
  return {shortlist<DIMENSIONS>, paint<DIMENSIONS>, schedule<DIMENSIONS>, trace<DIMENSIONS>};
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace infinisphere {

HWY_EXPORT(get_tracer);

template <>
Tracer tracer_in<DIMENSIONS>() {
  return HWY_DYNAMIC_DISPATCH(get_tracer)();
}

}  // namespace infinisphere
#endif
