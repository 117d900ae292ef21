#include "reference/tracer.h"

#include <algorithm>
#include <numbers>
#include <optional>
#include <random>

#include "reference/surfaces.h"

namespace reference {
namespace {

using namespace infinisphere;

constexpr double kDegree = std::numbers::pi / 180;
constexpr double kFaint = 1e-6;
constexpr int kMostBounces = 20000;

struct Photon {
  V origin, direction;
  V weight = Rgb(1);
  int bounces = 0;
  int wall_bounces = 0;
};

double largest(const V& v) { return std::max({v.c[0], v.c[1], v.c[2]}); }

// Only the far root counts: the wall lets rays in from outside.
double to_wall(const Scene& scene, const V& origin, const V& direction) {
  if (!scene.shell) return INFINITY;
  const double radius = scene.shell->radius;
  double roots[2];
  const bool meets = solve_quadratic(1, 2 * inner(origin, direction),
                                     inner(origin, origin) - radius * radius, roots);
  return meets && roots[1] > 0 ? roots[1] : INFINITY;
}

// Through HSV.
V turn_hue(const V& color, double angle) {
  const double value = largest(color);
  const double chroma = value - std::min({color.c[0], color.c[1], color.c[2]});
  if (angle == 0 || chroma == 0) return color;
  const int top = value == color.c[0] ? 0 : value == color.c[1] ? 1 : 2;
  const double hue =
      2 * top + (color.c[(top + 1) % 3] - color.c[(top + 2) % 3]) / chroma + angle / 60;
  V turned;
  for (int i = 0; i < 3; ++i) {
    const double sector = 5 - 2 * i + hue - 6 * std::floor((5 - 2 * i + hue) / 6);
    turned.c[i] = value - chroma * std::clamp(std::min(sector, 4 - sector), 0., 1.);
  }
  return turned;
}

V light_at(const Scene& scene, const Crossing& hit, const V& point, const V& facing,
           double cosine) {
  const Material& material = *hit.material;
  if (material.kind == MaterialKind::light) {
    return material.intensity * (1 - material.limb + material.limb * cosine) * hit.color;
  }
  if (material.kind != MaterialKind::matte) return {};
  const bool shadowed = first_crossing(scene, point, scene.sun.direction).material;
  const double sun = shadowed ? 0 : std::max(0., inner(facing, scene.sun.direction));
  return (scene.sun.ambient + (1 - scene.sun.ambient) * sun) * hit.color;
}

// By the angles, in the sine and tangent laws. Returns the reflected share.
double refract(const V& direction, const V& facing, double ratio, V& through) {
  const V along = direction - inner(direction, facing) * facing;
  const double sine = std::sqrt(inner(along, along));
  if (ratio * sine >= 1) return 1;
  const double in = std::asin(std::min(sine, 1.));
  const double out = std::asin(ratio * sine);
  through = ratio * along - std::cos(out) * facing;
  if (sine < 1e-7) return std::pow((ratio - 1) / (ratio + 1), 2);
  return (std::pow(std::sin(in - out) / std::sin(in + out), 2) +
          std::pow(std::tan(in - out) / std::tan(in + out), 2)) /
         2;
}

V follow(const Scene& scene, const Photon& first, double chance_below, unsigned seed) {
  const bool has_glass = [&] {
    const auto glass = [](const auto& object) {
      return object.material.kind == MaterialKind::glass;
    };
    return std::ranges::any_of(scene.spheres, glass) || std::ranges::any_of(scene.tubes, glass) ||
           std::ranges::any_of(scene.boxes, glass);
  }();
  std::minstd_rand random(seed);
  random.discard(2);
  V sum;
  std::vector<Photon> photons{first};
  while (!photons.empty()) {
    Photon photon = photons.back();
    photons.pop_back();
    const double weight = largest(photon.weight);
    if (weight < kFaint || photon.bounces > scene.max_bounces.value_or(kMostBounces)) continue;
    if (has_glass && weight < chance_below) {
      if (std::uniform_real_distribution(0., chance_below)(random) > weight) continue;
      photon.weight = chance_below / weight * photon.weight;
    }
    const auto gain = [&](const V& light) {
      sum = sum + turn_hue(times(light, photon.weight), photon.wall_bounces * scene.look.hue_shift);
    };

    const Crossing hit = first_crossing(scene, photon.origin, photon.direction);
    const double wall = to_wall(scene, photon.origin, photon.direction);
    const double distance = std::min(hit.t, wall);
    if (std::isinf(distance)) {
      gain(scene.background);
      continue;
    }
    if (has_glass) {
      const V middle = photon.origin + distance / 2 * photon.direction;
      photon.weight = times(photon.weight, glass_filter(scene, middle, distance));
    }
    photon.origin = photon.origin + distance * photon.direction;
    ++photon.bounces;

    const V outward = wall < hit.t ? unit(photon.origin) : hit.outward;
    const bool inside = inner(outward, photon.direction) > 0;
    const V facing = inside ? -1 * outward : outward;
    const double cosine = -inner(facing, photon.direction);
    V keep;
    if (wall < hit.t) {
      keep = scene.shell->reflectance;
      ++photon.wall_bounces;
    } else if (hit.material->kind == MaterialKind::glass) {
      Photon through = photon;
      const double ior = hit.material->ior;
      const double share =
          refract(photon.direction, facing, inside ? ior : 1 / ior, through.direction);
      through.weight = (1 - share) * photon.weight;
      photons.push_back(through);
      keep = Rgb(share);
    } else {
      gain(light_at(scene, hit, photon.origin, facing, cosine));
      keep = hit.material->kind == MaterialKind::mirror ? hit.color : V(hit.material->reflectance);
    }
    photon.weight = times(photon.weight, keep);
    photon.direction = unit(photon.direction + 2 * cosine * facing);
    photons.push_back(photon);
  }
  return sum;
}

std::optional<Photon> camera_photon(const Scene& scene, Size size, double x, double y) {
  const Camera& camera = scene.camera;
  const bool flat = scene.dimensions == 2;
  const double half_side = (flat ? size.width : std::min(size.width, size.height)) / 2.;
  const double u = (x - size.width / 2.) / half_side;
  const double v = flat ? 0 : (size.height / 2. - y) / half_side;
  const V aside = u * V(camera.right) + v * V(camera.up);
  const V forward = camera.forward;
  const double half_fov = camera.fov / 2 * kDegree;
  if (camera.projection == Projection::parallel) {
    return Photon{V(camera.position) + camera.width / 2 * aside, forward};
  }
  if (camera.projection == Projection::perspective) {
    return Photon{camera.position, unit(forward + std::tan(half_fov) * aside)};
  }
  if (camera.projection == Projection::fisheye) {
    const double radius = std::hypot(u, v) + 1e-300;
    if (radius > 1) return {};
    return Photon{camera.position, std::cos(radius * half_fov) * forward +
                                       std::sin(radius * half_fov) / radius * aside};
  }
  const double longitude = (x / size.width - 0.5) * 360 * kDegree;
  const double latitude = flat ? 0 : (0.5 - y / size.height) * 180 * kDegree;
  const V level = std::cos(longitude) * forward + std::sin(longitude) * V(camera.right);
  return Photon{camera.position, std::cos(latitude) * level + std::sin(latitude) * V(camera.up)};
}

V direction_in_fan(const Scene& scene, const Photon& middle, double lean) {
  const Camera& camera = scene.camera;
  const auto ray = [&](int index) {
    const double angle = (index / (camera.fan - 1.) - 0.5) * camera.fan_angle * kDegree;
    return std::cos(angle) * middle.direction + std::sin(angle) * V(camera.over);
  };
  if (camera.view == View::average) return ray(static_cast<int>(lean * camera.fan));
  V chosen = middle.direction;
  double nearest = INFINITY;
  for (int index = 0; index < camera.fan; ++index) {
    const double t = first_crossing(scene, middle.origin, ray(index)).t;
    if (t >= nearest || t >= to_wall(scene, middle.origin, ray(index))) continue;
    if (camera.view == View::first) return ray(index);
    chosen = ray(index);
    nearest = t;
  }
  return chosen;
}

}  // namespace

std::array<double, 3> trace(const Scene& scene, Size size, double x, double y, double lean,
                            double chance_below) {
  std::optional<Photon> photon = camera_photon(scene, size, x, y);
  if (!photon) return {};
  if (scene.dimensions == 4 && scene.camera.view != View::slice) {
    photon->direction = direction_in_fan(scene, *photon, lean);
  }
  const auto seed = static_cast<unsigned>(std::hash<double>()(x * 7919 + y));
  const V light = std::exp2(scene.look.exposure) * follow(scene, *photon, chance_below, seed);
  return {light.c[0], light.c[1], light.c[2]};
}

double code_of(double linear) {
  const double light = std::clamp(linear, 0., 1.);
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

}  // namespace reference
