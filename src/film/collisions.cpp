#include "film/collisions.h"

#include <type_traits>

#include "film/moving_scene.h"
#include "film/search.h"

// The film is cut into steps that are short beside its motions. Within one, the camera and each
// object move in straight lines, so the camera's distance from an object has a single dip.
namespace infinisphere {
namespace {

// Steps × objects: a crowded film is given longer steps.
constexpr int kMostTests = 5'000'000;
constexpr int kFewestSteps = 128;

Vec mix(const Vec& a, const Vec& b, double u) { return a + u * (b - a); }

Sphere mix(Sphere a, const Sphere& b, double u) {
  a.center = mix(a.center, b.center, u);
  a.radius = std::lerp(a.radius, b.radius, u);
  return a;
}

Tube mix(Tube a, const Tube& b, double u) {
  a.from = mix(a.from, b.from, u);
  a.to = mix(a.to, b.to, u);
  a.radius = std::lerp(a.radius, b.radius, u);
  return a;
}

Box mix(Box a, const Box& b, double u) {
  a.center = mix(a.center, b.center, u);
  a.size = mix(a.size, b.size, u);
  for (int i = 0; i < kMaxDimensions; ++i) a.axes[i] = mix(a.axes[i], b.axes[i], u);
  return a;
}

Plane mix(Plane a, const Plane& b, double u) {
  a.point = mix(a.point, b.point, u);
  a.normal = mix(a.normal, b.normal, u);
  return a;
}

// The most that any point of the surface moves.
double travel(const Sphere& a, const Sphere& b) {
  return length(b.center - a.center) + std::abs(b.radius - a.radius);
}

double travel(const Tube& a, const Tube& b) {
  return std::max(length(b.from - a.from), length(b.to - a.to)) + std::abs(b.radius - a.radius);
}

double travel(const Box& a, const Box& b) {
  double sum = length(b.center - a.center);
  for (int i = 0; i < kMaxDimensions; ++i) {
    sum += length(b.size[i] * b.axes[i] - a.size[i] * a.axes[i]) / 2;
  }
  return sum;
}

struct Step {
  const Scene& before;
  const Scene& after;

  template <class Object>
  double distance(const Object& object, const Vec& point) const {
    if constexpr (std::is_same_v<Object, Box>) {
      return signed_distance(object, point, before.dimensions);
    } else {
      return signed_distance(object, point);
    }
  }

  // The part of the step, from 0 to 1, in which the camera is in an object that goes from a to b.
  template <class Object>
  std::optional<std::pair<double, double>> inside(const Object& a, const Object& b) const {
    const Vec& from = before.camera.position;
    const Vec& to = after.camera.position;
    const double first = distance(a, from);
    const double last = distance(b, to);
    const auto depth = [&](double u) { return distance(mix(a, b, u), mix(from, to, u)); };
    if constexpr (std::is_same_v<Object, Plane>) {
      if ((first < 0) == (last < 0)) return {};
      const double u = boundary([&](double v) { return (depth(v) < 0) == (last < 0); }, 0, 1);
      return {{u, u}};
    } else {
      if (first < 0 && last < 0) return {{0, 1}};
      if (first + last > length(to - from) + travel(a, b)) return {};
      const double deepest = first < 0 ? 0 : last < 0 ? 1 : least_between(depth, 0, 1);
      const auto within = [&](double u) { return depth(u) < 0; };
      if (!within(deepest)) return {};
      return {{first < 0 ? 0 : boundary(within, 0, deepest),
               last < 0 ? 1 : boundary(within, 1, deepest)}};
    }
  }
};

}  // namespace

std::vector<Collision> find_collisions(const Film& film, size_t most) {
  const MovingScene& moving = *film.moving;
  const int affordable = std::max(kFewestSteps, kMostTests / std::max(moving.object_count, 1));
  const int steps = moving.pace > 0 ? std::min(steps_for(2 * moving.pace), affordable) : 1;

  std::vector<Collision> found;
  std::vector<int> latest(moving.object_count, -1);  // each object's last entry in `found`
  Scene before = moving.at(0);
  for (int i = 0; i < steps; ++i) {
    Scene after = moving.at((i + 1.) / steps);
    const Step step{before, after};
    const bool room = found.size() < most;
    auto entry = latest.begin();
    const auto test = [&](const auto& from, const auto& to) {
      for (size_t k = 0; k < from.size(); ++k, ++entry) {
        const auto part = step.inside(from[k], to[k]);
        if (!part) continue;
        const double start = (i + part->first) / steps * film.duration;
        const double end = (i + part->second) / steps * film.duration;
        if (*entry >= 0 && found[*entry].to >= start) {
          found[*entry].to = end;
        } else if (room) {
          *entry = static_cast<int>(found.size());
          found.push_back({from[k].label, start, end});
        }
      }
    };
    test(before.spheres, after.spheres);
    test(before.tubes, after.tubes);
    test(before.boxes, after.boxes);
    test(before.planes, after.planes);
    before = std::move(after);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Collision& a, const Collision& b) { return a.from < b.from; });
  if (found.size() > most) found.resize(most);
  return found;
}

}  // namespace infinisphere
