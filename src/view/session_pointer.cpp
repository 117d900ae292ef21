#include <algorithm>

#include "plot/layout.h"
#include "view/session.h"
#include "view/steering.h"

namespace infinisphere {
namespace {

constexpr int kMostHits = 3000;
constexpr double kClickPixels = 4;  // a longer move is a drag
// In page units: how near the pointer must be to take hold.
constexpr double kCameraReach = 24;
constexpr double kObjectReach = 6;

// The object whose edge is nearest, so that a small one can be picked from within a large one.
std::optional<Label> object_at(const Scene& scene, const Vec& point, double reach) {
  std::optional<Label> found;
  double nearest = Bounds::kFar;
  const auto consider = [&](const Label& label, double distance) {
    if (distance > reach || std::abs(distance) >= nearest) return;
    nearest = std::abs(distance);
    found = label;
  };
  for (const Sphere& sphere : scene.spheres) consider(sphere.label, signed_distance(sphere, point));
  for (const Tube& tube : scene.tubes) consider(tube.label, signed_distance(tube, point));
  for (const Box& box : scene.boxes) consider(box.label, signed_distance(box, point, 2));
  for (const Plane& plane : scene.planes)
    consider(plane.label, std::abs(signed_distance(plane, point)));
  return found;
}

}  // namespace

Mapping Session::mapping() const { return mapping_of(layout_of(plot(), 2).diagram, bounds_); }

Vec Session::on_sheet(const Vec& pixel) const {
  return mapping().to_sheet(pixel / pixels_per_unit(plot().page));
}

std::optional<Aim> Session::aim_in(const Scene& scene) const {
  const Size size = film().size;
  if (marked_) return aim_through(scene, size, *marked_);
  if (!flat() || !target_) return {};
  const Camera& camera = scene.camera;
  const Vec way = *target_ - camera.position;
  if (camera.projection != Projection::parallel)
    return aim_at_angle(scene, size, angle_of(camera, way));
  const double share = std::clamp(0.5 + dot(way, camera.right) / camera.width, 0.0, 1.0);
  return aim_through(scene, size, {share * size.width, size.height / 2.0});
}

void Session::point_at(const Vec& pixel) {
  const Vec step = pixel - std::exchange(pointer_, pixel);
  if (grip_ == Grip::click && length(pixel - grip_pixel_) > kClickPixels) grip_ = Grip::look;
  if (grip_ == Grip::timeline) {
    const Rect timeline = timeline_area(window_, keys_listed_);
    set_time(film().duration * (on_page(pixel)[0] - timeline.x) / timeline.width);
  } else if (grip_ == Grip::look) {
    Camera& camera = own_camera();
    const double angle =
        radians(std::min(camera.fov, 120.0)) / std::min(window_.width, window_.height);
    look_around(camera, angle * step[0], -angle * step[1]);
  } else if (grip_ == Grip::camera) {
    Camera& camera = own_camera();
    const Vec position = camera.position + on_sheet(pixel) - on_sheet(pixel - step);
    carry(camera, position, grip_target_.value_or(position));
  } else if (grip_ == Grip::object) {
    ++shot_version_;
  } else if (flat()) {
    // Over the 1D image, the pointer chooses a pixel.
    const Rect strip = layout_of(plot(), 2).picture;
    const Vec at = pixel / pixels_per_unit(plot().page);
    marked_.reset();
    if (strip.contains(at)) marked_ = Vec{(at[0] - strip.x) / strip.width * film().size.width, 0.5};
    target_ = on_sheet(pixel);
    ++shot_version_;
  }
}

void Session::grab() {
  const Scene now = scene();
  const Vec point = on_sheet(pointer_);
  const double scale = mapping().scale;
  const Camera& camera = now.camera;
  if (length(point - camera.position) * scale < kCameraReach) {
    grip_ = Grip::camera;
    // A camera that faces the centre goes on facing it; any other keeps its direction.
    const bool centred = length(camera.position + camera.forward * length(camera.position)) <
                         1e-6 * length(camera.position);
    grip_target_ = centred ? std::optional(Vec{}) : std::nullopt;
  } else if (const auto object = object_at(now, point, kObjectReach / scale)) {
    grip_ = Grip::object;
    gripped_ = *object;
  }
}

void Session::button_down() {
  grip_pixel_ = pointer_;
  if (timeline_area(window_, keys_listed_).inset(-6).contains(on_page(pointer_))) {
    grip_ = Grip::timeline;
    playing_ = false;
    point_at(pointer_);
  } else if (flat()) {
    grab();
  } else {
    grip_ = Grip::click;
  }
}

void Session::button_up() {
  const Grip grip = std::exchange(grip_, Grip::none);
  if (grip == Grip::object && pointer_ != grip_pixel_) {
    attempt(
        [this] { workpiece_.move(gripped_, on_sheet(pointer_) - on_sheet(grip_pixel_), time_); });
  } else if (grip == Grip::click) {
    const Size size = film().size;
    const Rect area = picture_area(window_, size);
    const Vec at = on_page(pointer_ + Vec{0.5, 0.5});
    marked_.reset();
    if (area.contains(at)) {
      marked_ = Vec{std::floor((at[0] - area.x) / area.width * size.width) + 0.5,
                    std::floor((at[1] - area.y) / area.height * size.height) + 0.5};
    }
    ++shot_version_;
  }
}

void Session::wheel(int steps) {
  if (!flat()) return zoom(own_camera(), steps);
  // One at a time at first, and then by tenths.
  hits_ = std::clamp(hits_ + steps * std::max(1, hits_ / 40 * 4), 0, kMostHits);
  ++shot_version_;
}

}  // namespace infinisphere
