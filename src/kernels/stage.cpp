#include "kernels/stage.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "kernels/tree.h"

namespace infinisphere {
namespace {

// Up to this many objects are tested one by one, and more are put in a tree. A straight ray passes
// near far fewer than an orbit's plane does, so in an open scene the tree pays sooner.
constexpr int kFewObjects = 256;
constexpr int kFewInTheOpen = 12;
// A hop tries every ball, in a way that rounding would spoil for smaller ones.
constexpr int kMostHopBalls = 128;
constexpr double kLeastHopRadius = 0.01;
// Sums of thousands of such lights, and their squares, stay finite in floats.
constexpr double kBrightest = 1e15;
// A sample splits into no more than this many branches, however bright the lights.
constexpr double kMostBranches = 256;

// With 0 standing for a share too small to see, so that a product with it is never 0 × infinity.
Rgb log2_of(const Rgb& share, double least) {
  return {std::max(std::log2(share[0]), least), std::max(std::log2(share[1]), least),
          std::max(std::log2(share[2]), least)};
}

Rgb capped(const Rgb& light) {
  return {std::min(light[0], kBrightest), std::min(light[1], kBrightest),
          std::min(light[2], kBrightest)};
}

// An open scene is centred on the camera, where precision counts most, and scaled to its objects.
double size_of_open(const Scene& scene) {
  const Vec& eye = scene.camera.position;
  double nearest = std::numeric_limits<double>::infinity();
  const auto see = [&](double reach) {
    if (reach > 0) nearest = std::min(nearest, reach);
  };
  for (const Sphere& s : scene.spheres) see(length(s.center - eye) + s.radius);
  for (const Tube& t : scene.tubes) see(length(t.from - eye) + t.radius);
  for (const Box& b : scene.boxes) see(length(b.center - eye) + length(b.size) / 2);
  for (const Plane& p : scene.planes) see(std::abs(signed_distance(p, eye)));
  return std::isfinite(nearest) ? nearest : 1;
}

// Whether some camera ray may start inside a ball.
bool may_hold_origin(const Camera& camera, const Vec& center, double radius) {
  const Vec apart = center - camera.position;
  const bool parallel = camera.projection == Projection::parallel;
  return (parallel ? std::abs(dot(apart, camera.forward)) : length(apart)) <= radius;
}

template <class T>
class Builder {
 public:
  Builder(const Scene& scene, const Fidelity& fidelity, Stage<T>& stage)
      : scene_(scene), fidelity_(fidelity), stage_(stage) {}

  void add(const Sphere& sphere) {
    add_object(sphere, sphere.center, sphere.radius, 2 * sphere.radius);
  }

  void add(const Tube& tube) {
    const Vec axis = tube.to - tube.from;
    const double span = length(axis);
    Solid solid{.shape = Solid::Shape::tube,
                .origin = placed(tube.from),
                .extent = Vec(span, tube.radius) / stage_.scale};
    if (span > 0) solid.axes[0] = axis / span;
    add_solid(solid, signed_distance(tube, {}), tube.material, {});
    add_object(tube, tube.from + axis / 2, span / 2 + tube.radius, 2 * tube.radius);
  }

  void add(const Box& box) {
    add_solid({.shape = Solid::Shape::box,
               .origin = placed(box.center),
               .axes = box.axes,
               .extent = box.size / (2 * stage_.scale)},
              signed_distance(box, {}, scene_.dimensions), box.material, box.checker);
    const double shortest =
        *std::min_element(box.size.e.begin(), box.size.e.begin() + scene_.dimensions);
    add_object(box, box.center, length(box.size) / 2, shortest);
  }

  void add(const Plane& plane) {
    Solid solid{.shape = Solid::Shape::plane, .origin = placed(plane.point), .extent = {}};
    solid.axes[0] = plane.normal;
    add_solid(solid, signed_distance(plane, {}), plane.material, plane.checker);
    add_object(plane, stage_.offset, kFar * stage_.scale, kFar * stage_.scale);
  }

  // The most light that a ray of weight 1 can still gather.
  double most_light() const { return stage_.brightest / std::max(1 - most_kept_, 1. / kMostHits); }

 private:
  Vec placed(const Vec& point) const { return (point - stage_.offset) / stage_.scale; }

  void put(int column, int row, double value) {
    stage_.column(column)[row] = static_cast<T>(std::clamp(value, -kFar, kFar));
  }
  void put(int column, int row, const Rgb& color) {
    for (int i = 0; i < 3; ++i) put(column + i, row, color[i]);
  }

  void put_material(int row, const Material& material) {
    const bool light = material.kind == MaterialKind::light;
    const bool matte = material.kind == MaterialKind::matte;
    const bool glass = material.kind == MaterialKind::glass;
    const double strength = light ? material.intensity : matte ? 1 : 0;
    const Rgb gain = capped(material.color * (strength * fidelity_.gain));
    const Rgb keep = light || matte ? material.reflectance : glass ? Rgb(1) : material.color;
    put(kKind, row, static_cast<int>(material.kind));
    put(kGain, row, gain);
    put(kLimb, row, light ? material.limb : 0);
    put(kKeep, row, keep);
    put(kIor, row, glass ? material.ior : 1);
    stage_.brightest = std::max(stage_.brightest, peak(gain));
    if (peak(gain) > 0) most_kept_ = std::max(most_kept_, peak(keep));
    stage_.has_limb |= light && material.limb != 0;
    stage_.has_matte |= matte;
    stage_.has_glass |= glass;
    stage_.lights_only &= light && peak(keep) == 0;
  }

  // `thickness` is the length of glass that leaves the share `color`.
  template <class Object>
  void add_object(const Object& object, const Vec& center, double radius, double thickness) {
    const auto row = static_cast<int>(stage_.labels.size());
    stage_.labels.push_back(object.label);
    const Vec middle = placed(center);
    for (int i = 0; i < kMaxDimensions; ++i) put(kCenter + i, row, middle[i]);
    put(kRadius, row, radius / stage_.scale);
    put(kPower, row, std::pow(radius / stage_.scale, 2) - dot(middle, middle));
    put(kGirth, row, thickness / (2 * stage_.scale));
    const Material& material = object.material;
    put_material(row, material);
    if (material.kind != MaterialKind::glass || material.color == Rgb(1)) return;

    stage_.has_tint = true;
    put(kAbsorption, row, log2_of(material.color, -64) * (-stage_.scale / thickness));
    if (may_hold_origin(scene_.camera, center, radius)) stage_.around_camera.push_back(row);
  }

  void add_solid(Solid solid, double from_centre, Material material, const Checker& checker) {
    solid.in_shell = std::abs(from_centre) < stage_.scale;
    if (checker.size > 0 && material.kind != MaterialKind::glass) {
      solid.cell = checker.size / stage_.scale;
      solid.checker_row = stage_.rows++;
      material.color = checker.color;
      put_material(solid.checker_row, material);
    }
    stage_.solids.push_back(solid);
  }

  const Scene& scene_;
  const Fidelity& fidelity_;
  Stage<T>& stage_;
  double most_kept_ = 0;
};

template <class T>
std::vector<Bound> bounds_of(const Stage<T>& stage) {
  std::vector<Bound> bounds(stage.objects());
  for (int id = 0; id < stage.objects(); ++id) {
    for (int i = 0; i < kMaxDimensions; ++i) bounds[id].center[i] = stage.column(kCenter + i)[id];
    bounds[id].radius = stage.column(kRadius)[id];
    bounds[id].id = id;
  }
  return bounds;
}

template <class T>
void mark_lone_balls(const std::vector<Bound>& bounds, Stage<T>& stage) {
  for (const Bound& ball : bounds) {
    if (ball.id >= stage.balls) continue;
    const auto clear_of = [&](const Bound& other) {
      if (other.id >= stage.balls) {
        const Solid& solid = stage.solids[other.id - stage.balls];
        if (solid.shape == Solid::Shape::plane) {
          return std::abs(dot(ball.center - solid.origin, solid.axes[0])) > ball.radius;
        }
      }
      return other.id == ball.id || length(other.center - ball.center) > ball.radius + other.radius;
    };
    const bool clear_of_wall = !stage.has_shell || std::abs(length(ball.center) - 1) > ball.radius;
    stage.column(kAlone)[ball.id] = clear_of_wall && std::ranges::all_of(bounds, clear_of);
  }
}

template <class T>
bool is_glass(const Stage<T>& stage, int id) {
  return stage.column(kKind)[id] == static_cast<int>(MaterialKind::glass);
}

double reach_of(const Bound& bound) { return length(bound.center) + bound.radius; }

template <class T>
bool can_hop(const std::vector<Bound>& bounds, const Stage<T>& stage) {
  const auto suits = [&](const Bound& ball) {
    return ball.radius >= kLeastHopRadius && reach_of(ball) < (stage.ends_rays(ball.id) ? 3 : 1) &&
           (is_glass(stage, ball.id) || !may_hold_origin(stage.camera, ball.center, ball.radius));
  };
  return stage.has_shell && stage.solids.empty() && stage.balls <= kMostHopBalls &&
         std::ranges::all_of(bounds, suits);
}

// Large objects are met soonest, and an early hit cuts the search for the others short.
template <class T>
void arrange(Stage<T>& stage) {
  stage.order.resize(stage.objects());
  std::iota(stage.order.begin(), stage.order.end(), 0);
  stage.tree.clear();
  stage.can_hop = stage.has_crowded_glass = false;
  const bool few = stage.objects() <= kFewObjects;
  if (!few && stage.lights_only) return;

  std::vector<Bound> bounds = bounds_of(stage);
  if (few && stage.has_glass) mark_lone_balls(bounds, stage);
  stage.inside_wall = std::ranges::all_of(bounds, [](const Bound& b) { return reach_of(b) < 1; });
  stage.has_crowded_glass = stage.has_shell && std::ranges::any_of(bounds, [&](const Bound& b) {
                              return is_glass(stage, b.id) && stage.column(kAlone)[b.id] == 0;
                            });
  stage.can_hop = can_hop(bounds, stage);
  if (stage.has_shell ? few : stage.objects() <= kFewInTheOpen) {
    std::ranges::stable_sort(bounds, std::greater(), &Bound::radius);
  } else {
    stage.tree = build_tree(bounds, stage.has_shell ? 16 : 4);
  }
  std::ranges::transform(bounds, stage.order.begin(), &Bound::id);
}

}  // namespace

template <class T>
void prepare(const Scene& scene, Size size, const Fidelity& fidelity, Stage<T>& stage) {
  stage.dimensions = scene.dimensions;
  stage.size = size;
  stage.has_shell = scene.shell.has_value();
  stage.offset = scene.shell ? Vec() : scene.camera.position;
  stage.scale = scene.shell ? scene.shell->radius : size_of_open(scene);
  stage.wall = log2_of(scene.shell ? scene.shell->reflectance : Rgb(0), -200);
  stage.camera = scene.camera;
  stage.camera.position = (scene.camera.position - stage.offset) / stage.scale;
  stage.camera.width /= stage.scale;
  stage.lens = lens_of(stage.camera, scene.dimensions, size);
  stage.sun = scene.sun;
  stage.hue_shift = scene.look.hue_shift / 360 - std::floor(scene.look.hue_shift / 360);
  stage.max_bounces = scene.max_bounces.value_or(std::numeric_limits<int>::max());

  // No ray leaves the shell, so from inside the background is not there.
  const bool shut_in = scene.shell && length(stage.camera.position) < 1 &&
                       scene.camera.projection != Projection::parallel;
  stage.background = shut_in ? Rgb(0) : capped(scene.background * fidelity.gain);
  stage.brightest = peak(stage.background);

  const size_t solids = scene.tubes.size() + scene.boxes.size() + scene.planes.size();
  stage.balls = static_cast<int>(scene.spheres.size());
  stage.rows = stage.balls + static_cast<int>(solids);
  stage.values.clear();
  stage.resize(stage.rows + scene.boxes.size() + scene.planes.size());
  stage.solids.clear();
  stage.labels.clear();
  stage.around_camera.clear();
  stage.has_limb = stage.has_matte = stage.has_glass = stage.has_tint = false;
  stage.counting = fidelity.counting;
  stage.lights_only = !fidelity.counting;

  Builder<T> builder(scene, fidelity, stage);
  for (const Sphere& sphere : scene.spheres) builder.add(sphere);
  for (const Tube& tube : scene.tubes) builder.add(tube);
  for (const Box& box : scene.boxes) builder.add(box);
  for (const Plane& plane : scene.planes) builder.add(plane);
  arrange(stage);

  stage.faint = fidelity.faintest / std::max(builder.most_light(), fidelity.least_light);
  stage.log_faint = std::log2(stage.faint);
  stage.bounces_to_halve = 1 / std::max(-peak(stage.wall), 1e-9);
  stage.split = std::max(fidelity.split / std::max(stage.brightest, 1.), 1 / kMostBranches);
  // Splitting alone makes no ray light enough to be dropped, so where nothing absorbs there is no
  // noise. Without glass, only a shell keeps rays going for long enough to be worth any.
  const double thinned = scene.shell ? fidelity.thinned / std::max(stage.brightest, 1.) : 0;
  stage.survivor = fidelity.counting ? 0 : stage.has_glass ? stage.split * 0.9 : thinned;
}

template void prepare(const Scene&, Size, const Fidelity&, Stage<float>&);
template void prepare(const Scene&, Size, const Fidelity&, Stage<double>&);

}  // namespace infinisphere
