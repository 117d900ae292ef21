// Camera rays that make the same angle with the axis have the same chords, turned about it. So a
// few rays that stand for bands of angle can list, for a whole area, the chords on which each ball
// may be met. Those lists are its timetable.

#if defined(INFINISPHERE_KERNELS_SCHEDULE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef INFINISPHERE_KERNELS_SCHEDULE_INL_H
#undef INFINISPHERE_KERNELS_SCHEDULE_INL_H
#else
#define INFINISPHERE_KERNELS_SCHEDULE_INL_H
#endif

#include "kernels/shortlist-inl.h"
#include "kernels/solver-inl.h"
#include "kernels/timetable-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {

constexpr int kLastChord = 250;

// The bands of an area. A ray is told from the middle one by an angle, or in a parallel view by a
// length, toward `across`.
struct Bands {
  Bundle bundle;
  Wedge wedge;
  Vec across;
  bool parallel = false;
  double width = 0;
  // The most by which a ray differs from the middle of its band.
  double distance_error = 0;
  double angle_error = 0;  // on chord 0, in radians
  double step_error = 0;   // more on each chord
};

// False where the axis or the rim of the shell is too close for bands to be alike within.
inline bool find_bands(Bands& bands, std::array<float, 3>& band_of_ray) {
  const Bundle& bundle = bands.bundle;
  const Wedge& wedge = bands.wedge;
  const double eye = length(bundle.origin);
  const double distance = length(rejected(bundle.origin, bundle.direction));
  bands.parallel = bundle.origin_spread > 0;
  if (wedge.sine > 0.5 || eye < 1e-3) return false;
  const double reach = bands.parallel ? bundle.origin_spread : std::asin(bundle.direction_spread);
  bands.width = 2 * reach / kBands;
  const double rounding = 1e-6 * (1 + eye);
  if (bands.parallel) {
    bands.across = wedge.middle;
    band_of_ray = {static_cast<float>(1 / bands.width), 0,
                   static_cast<float>(kBands / 2. - distance / bands.width)};
    bands.distance_error = bands.width / 2 + rounding;
  } else {
    // A ray at the angle g from the axis has distance = eye × sin g and start = eye × cos g.
    const double sine = dot(bundle.direction, wedge.middle);
    const double cosine = dot(bundle.direction, wedge.axis);
    bands.across = wedge.middle * cosine - wedge.axis * sine;
    const double scale = 1 / (eye * bands.width);
    band_of_ray = {static_cast<float>(cosine * scale), static_cast<float>(-sine * scale),
                   kBands / 2.F};
    bands.angle_error = bands.width / 2 + reach * reach * reach + rounding / eye;
    bands.distance_error = eye * bands.angle_error * std::min(std::abs(cosine) + 2 * reach, 1.);
  }
  const double farthest = distance + (kBands + 1) * bands.distance_error;
  bands.step_error =
      2 * bands.distance_error / std::sqrt(std::max(1 - farthest * farthest, 1e-9)) + 2e-6;
  return farthest < 0.999;
}

// For each ball, how far from a band's middle chord its centre can be and still be met.
struct Reaches {
  float first[Timetable::kMostBalls + Register::kLanes];  // on chord 0
  float more[Timetable::kMostBalls + Register::kLanes];   // on each chord after
};

// Returns the chords that a ray takes, on average, to meet one of the balls.
template <int D>
HWY_INLINE float find_reaches(const Bands& bands, Timetable& timetable, Reaches& reaches) {
  using V = Register;
  const Wedge& wedge = bands.wedge;
  V widths(0);
  timetable.all_cut = timetable.balls.rows > 16;
  timetable.plain = !bands.parallel;
  for (int i = 0; i < timetable.balls.rows; i += V::kLanes) {
    const Mask<V> listed = first_lanes<V>(timetable.balls.rows - i);
    const auto center = point_of<D>(
        [&](int c) HWY_ATTR { return V::load(timetable.balls.column(kCenter + c) + i); });
    const V radius = V::load(timetable.balls.column(kRadius) + i);
    const V away = sqrt(dot(center, center));
    const V outside = max(distance_from(wedge, center), 0);
    const V cut = sqrt(max(radius * radius - outside * outside, 0));
    // Within the wedge, a ray's plane turns, which moves the disc's centre a little.
    const V turned = away * (2 * wedge.sine);
    const V drift = (outside + turned) * wedge.sine;
    store(cut + drift + away * (bands.angle_error + 1e-5) + (bands.distance_error + 1e-5),
          reaches.first + i);
    store(away * bands.step_error, reaches.more + i);
    timetable.all_cut |= any(listed & (outside + turned < radius));
    const Point<V, D> from_eye = center - broadcast<V, D>(bands.bundle.origin);
    timetable.plain &=
        !any(listed & ((away + radius > 1) | (sqrt(dot(from_eye, from_eye)) < radius + 1e-5)));
    widths = widths + where(listed, cut);
  }
  return 1 / (sum_of_lanes(widths) + 1e-9F);
}

// Lists the stops of a vector of bands, from `first`.
template <int D>
HWY_INLINE void list_stops(const Bands& bands, const Reaches& reaches, int first, int last_chord,
                           Timetable& timetable) {
  using V = Floats;
  const V offset = (iota<V>(first) + (0.5 - kBands / 2.)) * bands.width;
  Line<V, D> ray{broadcast<V, D>(bands.bundle.origin), broadcast<V, D>(bands.bundle.direction)};
  if (bands.parallel) {
    ray.origin = ray.origin + broadcast<V, D>(bands.across) * offset;
  } else {
    const Turn<V> lean = turn_by(offset * (1 / kTurn));
    ray.direction = ray.direction * lean.cos + broadcast<V, D>(bands.across) * lean.sin;
  }
  const Orbit<V, D> orbit = orbit_of(ray, true);
  const int balls = timetable.balls.rows;
  Point<V, 2> centers[Timetable::kMostBalls];
  for (int i = 0; i < balls; ++i) {
    const Point<V, D> center = fetch_point<V, D>(timetable.balls, kCenter, i);
    centers[i] = {{dot(center, orbit.e1), dot(center, orbit.e2)}};
  }

  // Every chord and ball is written down, but kept only if some band with room left stops there.
  struct Event {
    Mask<V> bands;
    float stop;
  } events[V::kLanes * (Timetable::kMostStops + 1) + 1];
  int size = 0;
  const Turn<V> step = turn_by(orbit.step);
  Turn<V> turn{V(1), V(0)};
  V room(timetable.length + 1);
  for (int chord = 0; chord <= last_chord && any(room > 0); ++chord) {
    for (int i = 0; i < balls; ++i) {
      const V gap = gap_of(orbit, centers[i][0], centers[i][1], turn);
      const Mask<V> near = (abs(gap) < reaches.first[i] + chord * reaches.more[i]) & (room > 0);
      room = room - where(near, V(1));
      events[size] = {near, chord + i * (1.F / Timetable::kMostBalls)};
      size += any(near);
    }
    turn = {turn.cos * step.cos - turn.sin * step.sin, turn.sin * step.cos + turn.cos * step.sin};
  }

  // Each goes to the end of its bands' lists.
  float places[V::kLanes * (Timetable::kMostStops + 2)];
  float stops[V::kLanes * (Timetable::kMostStops + 2)];
  int total = 0;
  V place = iota<V>(first);
  for (int i = 0; i < size; ++i) {
    const Packer<V> packer(events[i].bands);
    packer.store(place, places + total);
    store(V(events[i].stop), stops + total);
    total += packer.count();
    place = place + where(events[i].bands, V(Timetable::kMostBands));
  }
  for (int n = 0; n <= timetable.length; ++n) store(V(last_chord + 1), timetable.round(n) + first);
  for (int i = 0; i < total; ++i) timetable.stops[static_cast<int>(places[i])] = stops[i];
}

template <int D>
KERNEL_STEP void schedule(const Stage<float>& stage, const Area& area, int rays,
                          Shortlist& shortlist) {
  Timetable& timetable = shortlist.timetable;
  timetable.usable = false;
  if (!stage.has_shell || rays < 128 || (D == 4 && stage.camera.view != View::slice)) return;

  Table<float>& balls = timetable.balls;
  timetable.solids.clear();
  timetable.ids.clear();
  for (const int id : shortlist.ids) {
    if (id < stage.balls) {
      timetable.ids.push_back(id);
    } else {
      timetable.solids.push_back(id);
    }
  }
  balls.rows = static_cast<int>(timetable.ids.size());
  if (balls.rows > Timetable::kMostBalls) return;
  timetable.ids.resize(balls.rows + 2 * Register::kLanes);
  balls.resize(std::max(balls.rows, 16));
  for (int column = 0; column <= kLimb; ++column) {
    for (int i = 0; i < balls.rows; ++i)
      balls.column(column)[i] = stage.column(column)[static_cast<int>(timetable.ids[i])];
  }
  Bands bands;
  bands.bundle = bundle_of<D>(stage, area);
  bands.wedge = wedge_of(bands.bundle);
  if (balls.rows == 0 || !find_bands(bands, timetable.band)) return;

  // With tiny balls, a band's chords fan out wider than a ball long before they meet one.
  Reaches reaches;
  const float limit = first_lane(bounce_limit(stage, Register(1), Register(0)));
  const float usual = find_reaches<D>(bands, timetable, reaches);
  const float needed = std::min(usual, limit);
  // A stop costs a quarter of solving for a ball, so a long list pays only among many balls.
  timetable.length = std::min(10 + balls.rows, Timetable::kMostStops);
  if (needed > kLastChord / 2. ||
      needed * needed * bands.step_error * balls.rows > 2 * timetable.length)
    return;

  const int last_chord = std::min<int>(limit, kLastChord);
  for (int first = 0; first < kBands; first += Floats::kLanes)
    list_stops<D>(bands, reaches, first, last_chord, timetable);
  timetable.horizon = last_chord + 1;
  timetable.usable = true;
}

}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
