// Which objects the camera rays of a rectangle of pixels can meet.

#if defined(INFINISPHERE_KERNELS_SHORTLIST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SHORTLIST_INL_H
#undef INFINISPHERE_KERNELS_SHORTLIST_INL_H
#else
#define INFINISPHERE_KERNELS_SHORTLIST_INL_H
#endif

#include "kernels/camera-inl.h"
#include "kernels/nearest-inl.h"
#include "kernels/tracer.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

// Rays whose origins and directions are within these distances of one ray's.
struct Bundle {
  Vec origin, direction;
  double origin_spread = 0;
  double direction_spread = 0;
  // A 4D fan leans along this axis. With it left out of every point, the fan's rays are one.
  Vec ignored;
};

template <int D>
Bundle bundle_of(const Stage<float>& stage, const Area& area) {
  const Camera& camera = stage.camera;
  const Lens& lens = stage.lens;
  const Line<Register, D> middle =
      ray_through<Register, D>(camera, lens, Register(area.x + area.width / 2.),
                               Register(area.y + area.height / 2.))
          .ray;
  Bundle bundle;
  for (int i = 0; i < D; ++i) {
    bundle.origin[i] = first_lane(middle.origin[i]);
    bundle.direction[i] = first_lane(middle.direction[i]);
  }
  const double reach = length({area.width * lens.pitch_x, area.height * lens.pitch_y}) / 2;
  if (camera.projection == Projection::parallel) {
    bundle.origin_spread = reach;
  } else if (camera.projection == Projection::perspective) {
    // Away from the axis, the image plane is farther off and a pixel spans less of an angle.
    bundle.direction_spread =
        reach / std::max(1 / dot(bundle.direction, camera.forward) - reach, 1.);
  } else {
    bundle.direction_spread = reach * kTurn;
  }
  if (D == 4 && camera.view != View::slice) bundle.ignored = camera.over;
  bundle.origin = rejected(bundle.origin, bundle.ignored);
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
  const double spread = bundle.origin_spread + bundle.direction_spread + 1e-6;
  if (spread >= length(aside)) return wedge;
  wedge.middle = normalized(aside);
  wedge.sine = spread / length(aside);
  wedge.cosine = std::sqrt(1 - wedge.sine * wedge.sine);
  wedge.least_distance = (length(aside) - spread) * (parallel ? 1 : eye);
  return wedge;
}

// How far a point is from the nearest of a wedge's planes; negative between them.
template <class V, int D>
HWY_INLINE V distance_from(const Wedge& wedge, const Point<V, D>& point) {
  const Point<V, D> flat = rejected(point, broadcast<V, D>(wedge.axis));
  const Point<V, D> across = rejected(flat, broadcast<V, D>(wedge.middle));
  return sqrt(dot(across, across)) * wedge.cosine -
         abs(dot(flat, broadcast<V, D>(wedge.middle))) * wedge.sine;
}

// Whether a fisheye's circle comes within a pixel of the area.
template <int D>
bool in_circle(const Stage<float>& stage, const Area& area) {
  const Lens& lens = stage.lens;
  const Register x(std::clamp<double>(lens.middle_x, area.x - 1, area.x + area.width + 1));
  const Register y(std::clamp<double>(lens.middle_y, area.y - 1, area.y + area.height + 1));
  return any(ray_through<Register, D>(stage.camera, lens, x, y).seen);
}

template <int D>
KERNEL_STEP void shortlist(const Stage<float>& stage, const Area& area, std::span<const int> ids,
                           Shortlist& shortlist) {
  using V = Register;
  const Bundle bundle = bundle_of<D>(stage, area);
  const Wedge wedge = wedge_of(bundle);
  const bool bounces = stage.has_shell && stage.max_bounces > 0 && wedge.least_distance < 1;
  const auto direction = broadcast<V, D>(bundle.direction);

  shortlist.timetable.usable = false;
  shortlist.from_axis = length({area.width / 2., area.height / 2.}) * (1 / wedge.sine - 1);

  std::vector<int>& kept = shortlist.ids;
  kept.clear();
  if (stage.camera.projection == Projection::fisheye && !in_circle<D>(stage, area)) return;

  constexpr int kChunk = 256;
  float rows[kChunk + V::kLanes];
  const auto total = static_cast<int>(ids.size());
  for (int i = 0, size = 0; i < total; i += V::kLanes) {
    float listed[V::kLanes] = {};
    std::copy_n(ids.data() + i, std::min(V::kLanes, total - i), listed);
    const V row = V::load(listed);
    const Point<V, D> whole = fetch_point<V, D>(stage, kCenter, row);
    const Point<V, D> center = D == 4 ? rejected(whole, broadcast<V, D>(bundle.ignored)) : whole;
    const V away = sqrt(dot(whole, whole));
    const V radius = fetch<V>(stage, kRadius, row) + (away + 1) * 2e-6;

    const Point<V, D> offset = center - broadcast<V, D>(bundle.origin);
    const Point<V, D> aside = rejected(offset, direction);
    const V reach = (sqrt(dot(offset, offset)) + radius) * (bundle.direction_spread + 1e-6) +
                    radius + bundle.origin_spread;
    Mask<V> keep = (sqrt(dot(aside, aside)) < reach) & (dot(offset, direction) > -reach);
    if (bounces) {
      const V outside = distance_from(wedge, center);
      keep = keep |
             ((outside < radius) & (away + radius > wedge.least_distance) & (away - radius < 1));
    }
    const Packer<V> packer(keep & first_lanes<V>(total - i));
    packer.store(row, rows + size);
    size += packer.count();
    if (size < kChunk && i + V::kLanes < total) continue;
    kept.insert(kept.end(), rows, rows + size);
    size = 0;
  }
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
