#include "view/camera_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace infinisphere {
namespace {

// Keys nearer than this share of the film count as dropped at one moment.
constexpr double kSameMoment = 1e-4;

std::string vector_text(const Vec& value, int dimensions) {
  return fmt::format("[{}]", fmt::join(std::span(value.e).first(dimensions), ", "));
}

// An attitude between two; where they are opposed, a turn to the side.
Camera halfway(const Camera& a, const Camera& b) {
  Camera middle = a;
  middle.position = (a.position + b.position) / 2;
  std::vector<Vec> done;
  for (Vec Camera::*axis : {&Camera::forward, &Camera::over, &Camera::up}) {
    for (Vec way : {a.*axis + b.*axis, a.right, a.forward, a.up, a.over}) {
      for (const Vec& other : done) way = rejected(way, other);
      if (length(way) < 0.1) continue;
      done.push_back(middle.*axis = normalized(way));
      break;
    }
  }
  return middle;
}

// A curve from one direction to its opposite would pass through nothing, so a turn of more than a
// right angle gets a key in its middle.
std::vector<CameraKey> with_turning_keys(const std::vector<CameraKey>& keys, bool loop) {
  std::vector<CameraKey> all = keys;
  for (size_t i = 0; i + (loop ? 0 : 1) < keys.size(); ++i) {
    const Camera& a = keys[i].camera;
    const auto& [tau, b] = keys[(i + 1) % keys.size()];
    if (std::min({dot(a.forward, b.forward), dot(a.up, b.up), dot(a.over, b.over)}) >= 0) continue;
    const double next = i + 1 < keys.size() ? tau : tau + 1;
    all.push_back({std::fmod((keys[i].tau + next) / 2, 1), halfway(a, b)});
  }
  std::ranges::sort(all, {}, &CameraKey::tau);
  return all;
}

}  // namespace

std::vector<CameraKey> scheduled(std::vector<CameraKey> keys, bool loop) {
  std::ranges::stable_sort(keys, {}, &CameraKey::tau);
  for (size_t first = 0, end = 0; first < keys.size(); first = end) {
    const double start = keys[first].tau;
    end = first + 1;
    while (end < keys.size() && keys[end].tau - start < kSameMoment) ++end;
    const bool to_the_end = end == keys.size() && !loop;
    const double span = (end < keys.size() ? keys[end].tau : 1) - start;
    for (size_t i = first + 1; i < end; ++i) {
      keys[i].tau = start + span * (i - first) / (end - first - (to_the_end ? 1 : 0));
    }
  }
  return keys;
}

Override set_vector(const std::string& key, const Vec& value, int dimensions) {
  return {"--set", fmt::format("{}={}", key, vector_text(value, dimensions))};
}

std::vector<Override> flight_overrides(const std::vector<CameraKey>& keys, const Film& film) {
  const int dimensions = film.dimensions();
  const std::vector<CameraKey> places = scheduled(keys, film.loop);
  const std::vector<CameraKey> turns = with_turning_keys(places, film.loop);

  std::vector<Override> overrides;
  const auto set = [&](std::string_view name, const std::vector<CameraKey>& through,
                       const std::function<std::string(const Camera&)>& text_of) {
    std::vector<std::string> values;
    std::vector<double> times;
    for (const CameraKey& key : through) {
      values.push_back(text_of(key.camera));
      times.push_back(key.tau * film.duration);
    }
    const bool fixed = std::ranges::count(values, values[0]) == std::ssize(values);
    overrides.push_back(
        {"--set", fixed ? fmt::format("camera.{}={}", name, values[0])
                        : fmt::format("camera.{}={{through = [{}], times = [{}]}}", name,
                                      fmt::join(values, ", "), fmt::join(times, ", "))});
  };

  // The point looked at is far off, so that the camera's own curve barely swings the view.
  double reach = 0;
  for (const CameraKey& key : places) reach = std::max(reach, length(key.camera.position));
  reach = reach > 0 ? 10 * reach : 1;
  const auto vector = [dimensions](const Vec& value) { return vector_text(value, dimensions); };
  set("position", places, [&](const Camera& c) { return vector(c.position); });
  set("look_at", turns, [&](const Camera& c) { return vector(c.position + reach * c.forward); });
  if (dimensions > 2) {
    set("up", turns, [&](const Camera& c) { return vector(c.up); });
    // They are part of the axes now.
    overrides.insert(overrides.end(), {{"--set", "camera.pitch="}, {"--set", "camera.roll="}});
  }
  if (dimensions > 3) set("over", turns, [&](const Camera& c) { return vector(c.over); });

  const Projection projection = film.at(0).camera.projection;
  if (projection == Projection::parallel) {
    set("width", places, [](const Camera& c) { return fmt::to_string(c.width); });
  } else if (projection != Projection::equirect) {
    set("fov", places, [](const Camera& c) { return fmt::to_string(c.fov); });
  }
  return overrides;
}

}  // namespace infinisphere
