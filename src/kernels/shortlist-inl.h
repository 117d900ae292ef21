// Which objects the camera rays of a rectangle of pixels can meet.

#if defined(INFINISPHERE_KERNELS_SHORTLIST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SHORTLIST_INL_H
#undef INFINISPHERE_KERNELS_SHORTLIST_INL_H
#else
#define INFINISPHERE_KERNELS_SHORTLIST_INL_H
#endif

#include "kernels/camera-inl.h"
#include "kernels/tracer.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Rays whose origins and directions are within these distances of one ray's.
struct Bundle {
  Vec origin, direction;
  double origin_spread = 0;
  double direction_spread = 0;
};

template <int D>
Bundle bundle_of(const Stage<float>& stage, const Rect& rect) {
  const Camera& camera = stage.camera;
  const Lens lens = lens_of(camera, D, stage.size);
  const Line<Register, D> middle =
      ray_through<Register, D>(camera, lens, Register(rect.x + rect.width / 2.),
                               Register(rect.y + rect.height / 2.))
          .ray;
  Bundle bundle;
  for (int i = 0; i < D; ++i) {
    bundle.origin[i] = first_lane(middle.origin[i]);
    bundle.direction[i] = first_lane(middle.direction[i]);
  }
  const double reach = length({rect.width * lens.pitch_x, rect.height * lens.pitch_y}) / 2;
  if (camera.projection == Projection::parallel) {
    bundle.origin_spread = reach;
  } else if (camera.projection == Projection::perspective) {
    // Away from the axis, the image plane is farther off and a pixel spans less of an angle.
    bundle.direction_spread =
        reach / std::max(1 / dot(bundle.direction, camera.forward) - reach, 1.);
  } else {
    bundle.direction_spread = reach * kTurn;
  }
  if (D == 4 && camera.view != View::slice)
    bundle.direction_spread += radians(camera.fan_angle) / 2;
  return bundle;
}

// The planes of all camera rays' orbits share one line through the centre, the axis: toward the
// eye, or along the view if that is parallel. Seen down the axis, a bundle's planes fill a wedge.
struct Wedge {
  Vec axis;
  Vec middle;
  double sine = 1;  // of half its angle
  double cosine = 0;
  double least_distance = 0;  // of any chord from the centre
};

inline Wedge wedge_of(const Bundle& bundle) {
  const bool parallel = bundle.origin_spread > 0;
  const double eye = length(bundle.origin);
  Wedge wedge;
  wedge.axis = parallel || eye < 1e-30 ? bundle.direction : bundle.origin / eye;
  const Vec aside = rejected(parallel ? bundle.origin : bundle.direction, wedge.axis);
  const double spread =
      bundle.origin_spread + bundle.direction_spread * (parallel ? eye : 1) + 1e-6;
  if (spread >= length(aside)) return wedge;
  wedge.middle = normalized(aside);
  wedge.sine = spread / length(aside);
  wedge.cosine = std::sqrt(1 - wedge.sine * wedge.sine);
  wedge.least_distance = (length(aside) - spread) * (parallel ? 1 : eye);
  // A fan turns a parallel view's rays off the axis, and then there is no common line.
  return parallel && bundle.direction_spread > 0 ? Wedge{} : wedge;
}

template <int D>
void shortlist(const Stage<float>& stage, const Rect& rect, std::span<const int> ids,
               std::vector<int>& kept) {
  using V = Register;
  constexpr hn::RebindToSigned<V::Tag> ints;
  const Bundle bundle = bundle_of<D>(stage, rect);
  const Wedge wedge = wedge_of(bundle);
  const bool bounces = stage.has_shell && stage.max_bounces > 0 && wedge.least_distance < 1;
  const auto direction = broadcast<V, D>(bundle.direction);

  // In place, with room for the last vector.
  const auto total = static_cast<int>(ids.size());
  kept.assign(ids.begin(), ids.end());
  kept.resize(total + V::kLanes);
  int size = 0;
  for (int i = 0; i < total; i += V::kLanes) {
    const auto id = hn::LoadU(ints, kept.data() + i);
    const V row = hn::ConvertTo(V::Tag(), id);
    const Point<V, D> center = fetch_point<V, D>(stage, kCenter, row);
    const V away = sqrt(dot(center, center));
    const V radius = fetch<V>(stage, kRadius, row) + (away + 1) * 2e-6;

    const Point<V, D> offset = center - broadcast<V, D>(bundle.origin);
    const Point<V, D> aside = rejected(offset, direction);
    const V reach = (sqrt(dot(offset, offset)) + radius) * (bundle.direction_spread + 1e-6) +
                    radius + bundle.origin_spread;
    Mask<V> keep = (sqrt(dot(aside, aside)) < reach) & (dot(offset, direction) > -reach);
    if (bounces) {
      const Point<V, D> flat = rejected(center, broadcast<V, D>(wedge.axis));
      const Point<V, D> across = rejected(flat, broadcast<V, D>(wedge.middle));
      const V outside = sqrt(dot(across, across)) * wedge.cosine -
                        abs(dot(flat, broadcast<V, D>(wedge.middle))) * wedge.sine;
      keep = keep |
             ((outside < radius) & (away + radius > wedge.least_distance) & (away - radius < 1));
    }
    keep = keep & first_lanes<V>(total - i);
    hn::StoreU(hn::Compress(id, hn::RebindMask(ints, keep.raw)), ints, kept.data() + size);
    size += count(keep);
  }
  kept.resize(size);
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
