// The optics of the picture on one lane of double, stopping at every hit to write it down. One
// lane gains nothing from a newer instruction set, so there is no dispatch.

#include "kernels/walker.h"

#include "kernels/camera-inl.h"
#include "kernels/optics-inl.h"
#include "kernels/orbit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace infinisphere::HWY_NAMESPACE {
namespace {

using V = Double;

template <int D>
Vec to_vec(const Point<V, D>& point) {
  Vec result;
  for (int i = 0; i < D; ++i) result[i] = first_lane(point[i]);
  return result;
}

Rgb to_rgb(const Color<V>& color) {
  return {first_lane(color[0]), first_lane(color[1]), first_lane(color[2])};
}

// By its sine and cosine, which is exact both head on and at a graze.
template <int D>
double incidence_of(const Point<V, D>& direction, const Point<V, D>& normal) {
  return degrees(std::atan2(length(to_vec(rejected(direction, normal))),
                            std::abs(first_lane(dot(direction, normal)))));
}

template <int D>
class Walker {
 public:
  Walker(const Stage<double>& stage, const Ray& ray, int max_hits)
      : stage_(stage),
        max_hits_(max_hits),
        ray_{broadcast<V, D>((ray.origin - stage.offset) / stage.scale),
             broadcast<V, D>(ray.direction)},
        absorption_(absorption_at_start(stage, ray_)) {
    path_.ray = ray;
  }

  Path walk() {
    std::optional<End> end;
    for (int legs = 0; legs < kMostHits && !end; ++legs) end = fly();
    path_.end = end.value_or(End::limit);
    return std::move(path_);
  }

 private:
  // One orbit, up to the object that ends it. Returns how the path ends, if it does.
  std::optional<End> fly() {
    const Orbit<V, D> orbit = orbit_of(ray_, stage_.has_shell);
    list_objects_in_plane(orbit);
    V start = orbit.start;
    for (int chord = 0; chord <= kMostWallBounces; ++chord) {
      const Line<V, D> line = line_of_chord(orbit, turn_of_chord(orbit, V(chord)));
      const Nearest<V, D> nearest = cast(stage_, in_plane_, line, yes_, from_, start, orbit.end);
      const bool found = any(nearest.found());
      if (!found && !any(orbit.trapped)) {
        gain(broadcast<V, 3>(stage_.background));
        return End::escaped;
      }
      if (static_cast<int>(path_.hits.size()) >= max_hits_) return End::limit;
      weight_ = weight_ * transmittance(absorption_, (found ? nearest.t : orbit.end) - start);
      if (found) return meet(contact_of(stage_, line, nearest));

      const Point<V, D> point = point_at(line, orbit.half);
      const V cosine = dot(point, line.direction);
      weight_ = weight_ * wall_toll(stage_, V(1));
      ++wall_bounces_;
      const auto end =
          record({.point = to_vec(point),
                  .object = {},
                  .incidence = incidence_of(line.direction, point),
                  .weight = {},
                  .direction = to_vec(reflected(line.direction, point * V(-1), cosine)),
                  .branch_direction = {},
                  .branch_weight = {}});
      if (end) return end;
      start = -orbit.half;
      from_ = V(0);
    }
    return End::limit;
  }

  void list_objects_in_plane(const Orbit<V, D>& orbit) {
    const auto may_meet = [&](const Point<V, D>& center, const V& radius) HWY_ATTR {
      return (cut_square(orbit, center, radius) > 0) &
             (sqrt(dot(center, center)) + radius > orbit.distance);
    };
    in_plane_.clear();
    for (const int id : search_tree<V, D>(stage_, scratch_, may_meet)) {
      if (any(may_meet(fetch_point<V, D>(stage_, kCenter, id), fetch<V>(stage_, kRadius, id)))) {
        in_plane_.push_back(id);
      }
    }
  }

  std::optional<End> meet(const Contact<V, D>& contact) {
    const V kind = fetch<V>(stage_, kKind, contact.row);
    gain(gain_at(stage_, contact, yes_, kind, scratch_));
    weight_ = weight_ * fetch_point<V, 3>(stage_, kKeep, contact.row);
    ray_ = {contact.point, reflected(contact.direction, contact.normal, contact.cosine)};
    from_ = departure(contact.id, contact.inside);

    Hit hit;
    hit.point = to_vec(contact.point);
    hit.object = stage_.labels[static_cast<int>(first_lane(contact.id))];
    hit.incidence = incidence_of(contact.direction, contact.normal);
    if (any(is_kind(kind, MaterialKind::glass))) split(contact, hit);
    ray_.direction = normalized(ray_.direction);
    hit.direction = to_vec(ray_.direction);
    return record(hit);
  }

  // Follows the stronger branch, and notes the other.
  void split(const Contact<V, D>& contact, Hit& hit) {
    const Refraction<V, D> refraction = refraction_at(stage_, contact);
    double share = first_lane(refraction.reflectance);
    if (share == 1) {
      hit.action = Action::total_reflect;
      return;
    }
    Point<V, D> other = refraction.direction;
    if (share < 0.5) {
      hit.action = Action::refract;
      std::swap(ray_.direction, other);
      share = 1 - share;
      from_ = -from_;
      absorption_ = absorption_beyond(stage_, contact, absorption_);
    }
    hit.branch_direction = to_vec(other);
    hit.branch_weight = to_rgb(weight_) * (1 - share);
    weight_ = weight_ * V(share);
  }

  void gain(const Color<V>& light) {
    path_.color = path_.color + to_rgb(hue_shifted(stage_, light * weight_, V(wall_bounces_)));
  }

  std::optional<End> record(Hit hit) {
    hit.point = stage_.offset + hit.point * stage_.scale;
    hit.weight = to_rgb(weight_);
    // A wall of reflectance 0 leaves 2^-200.
    const bool absorbed = peak(hit.weight) < 1e-50;
    if (absorbed) {
      hit.action = Action::absorb;
      hit.weight = Rgb();
    }
    path_.hits.push_back(hit);
    if (absorbed) return End::absorbed;
    if (static_cast<int>(path_.hits.size()) > stage_.max_bounces) return End::limit;
    if (peak(hit.weight) < stage_.faint) return End::faint;
    return {};
  }

  const Stage<double>& stage_;
  int max_hits_;
  Line<V, D> ray_;
  Color<V> absorption_;
  Color<V> weight_ = broadcast<V, 3>(Rgb(1));
  V from_{0};
  int wall_bounces_ = 0;
  Path path_;
  Mask<V> yes_ = V(1) > 0;
  std::vector<int> in_plane_, scratch_;
};

std::optional<Ray> camera_ray(const Scene& scene, Size size, double x, double y) {
  const auto [ray, seen] =
      ray_through<V, 4>(scene.camera, lens_of(scene.camera, scene.dimensions, size), V(x), V(y));
  if (!any(seen)) return {};
  return Ray{to_vec(ray.origin), to_vec(ray.direction)};
}

Path walk(const Stage<double>& stage, const Ray& ray, int max_hits) {
  if (stage.dimensions == 2) return Walker<2>(stage, ray, max_hits).walk();
  if (stage.dimensions == 3) return Walker<3>(stage, ray, max_hits).walk();
  return Walker<4>(stage, ray, max_hits).walk();
}

}  // namespace
}  // namespace infinisphere::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace infinisphere {

std::optional<Ray> ray_of_pixel(const Scene& scene, Size size, double x, double y) {
  return HWY_NAMESPACE::camera_ray(scene, size, x, y);
}

Path walk_path(const Stage<double>& stage, const Ray& ray, int max_hits) {
  return HWY_NAMESPACE::walk(stage, ray, max_hits);
}

}  // namespace infinisphere
