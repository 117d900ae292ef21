// Rays on their way, and the queues in which they wait between one object and the next.

#if defined(INFINISPHERE_KERNELS_FLIGHT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_FLIGHT_INL_H
#undef INFINISPHERE_KERNELS_FLIGHT_INL_H
#else
#define INFINISPHERE_KERNELS_FLIGHT_INL_H
#endif

#include "kernels/nearest-inl.h"
#include "kernels/orbit-inl.h"
#include "kernels/tracer.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

template <class V, int D>
struct Flight {
  Line<V, D> ray;
  Color<V> weight;
  Color<V> absorption;  // of the glass around it
  V from;               // see `departure`
  V bounces;            // of every kind so far
  V wall_bounces;
  V sample;  // its place in the batch
};

// Rays go through each step this many vectors at a time. The steps are short loops with no branch
// that depends on a ray, so the processor works on more than one vector at once.
constexpr int kSquad = 6;

// A flight from one object, or the camera, to the next.
template <class V, int D>
struct Leg : Flight<V, D> {
  int place_in_queue;
  Mask<V> live;
  Nearest<V, D> nearest;
  // Only with a shell.
  Orbit<V, D> orbit;
  Mask<V> open;      // where some object may still come before `nearest`
  Mask<V> searched;  // where the orbit could have met something after a bounce
};

// The queue's column of sample numbers.
constexpr int kQueuedSample = 0;

// Calls `visit(column, field)` on each field that the stage has a use for.
template <int D, class AnyFlight, class Visit>
HWY_INLINE void each_field(const Stage<float>& stage, AnyFlight& flight, const Visit& visit) {
  visit(kQueuedSample, flight.sample);
  visit(1, flight.from);
  visit(2, flight.bounces);
  if (stage.hue_shift != 0) visit(3, flight.wall_bounces);
  for (int i = 0; i < 3; ++i) visit(4 + i, flight.weight[i]);
  if (stage.has_tint) {
    for (int i = 0; i < 3; ++i) visit(7 + i, flight.absorption[i]);
  }
  for (int i = 0; i < D; ++i) {
    visit(10 + i, flight.ray.origin[i]);
    visit(14 + i, flight.ray.direction[i]);
  }
}

template <class V, int D>
KERNEL_STEP void enqueue(const Stage<float>& stage, const Flight<V, D>& flight, const Mask<V>& live,
                         TracerMemory::Queue& queue) {
  if (!any(live)) return;
  queue.make_room(V::kLanes);
  const Packer<V> packer(live);
  float* const end = queue[0] + queue.size;
  const ptrdiff_t stride = queue[1] - queue[0];
  each_field<D>(stage, flight, [&](int column, const V& field) HWY_ATTR {
    packer.store(field, end + column * stride);
  });
  queue.size += packer.count();
}

// Copies the rays at `places` to another queue, and clears the list.
template <int D>
void requeue(const Stage<float>& stage, const TracerMemory::Queue& from, Columns<1>& places,
             TracerMemory::Queue& to) {
  const std::span<const float> listed(places[0], std::exchange(places.size, 0));
  to.make_room(listed.size());
  Flight<float, D> fields{};
  each_field<D>(stage, fields, [&](int column, float /*field*/) {
    std::ranges::transform(listed, to[column] + to.size, [values = from[column]](float place) {
      return values[static_cast<int>(place)];
    });
  });
  to.size += listed.size();
}

// Lanes past the queue's end hold rays from before, or zeros.
template <class V, int D>
HWY_INLINE void dequeue(const Stage<float>& stage, const TracerMemory::Queue& queue, int index,
                        Flight<V, D>& flight) {
  flight.absorption = broadcast<V, 3>(Rgb());
  flight.wall_bounces = V(0);
  each_field<D>(stage, flight,
                [&](int column, V& field) HWY_ATTR { field = V::load(queue[column] + index); });
  // Rounding would otherwise grow from bounce to bounce.
  Point<V, D>& direction = flight.ray.direction;
  direction = direction * (1.5 - 0.5 * dot(direction, direction));
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
