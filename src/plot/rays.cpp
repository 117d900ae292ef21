#include "plot/rays.h"

#include <algorithm>

#include "render/paths.h"

namespace infinisphere {
namespace {

// The picture's point for a 2D angle, by bisection, so that each projection is written only once.
// The angle falls from the left edge to the right.
std::optional<Vec> point_at_angle(const Scene& scene, Size size, double angle) {
  constexpr int kSteps = 40;
  constexpr double kTolerance = 1e-4;
  const double y = size.height / 2.0;
  double left = 0;
  double right = size.width;
  for (int i = 0; i < kSteps; ++i) {
    const double x = (left + right) / 2;
    const std::optional<Ray> ray = camera_ray(scene, size, x, y);
    if (!ray) break;
    const double excess = angle_of(scene.camera, ray->direction) - angle;
    if (std::abs(excess) < kTolerance) return Vec{x, y};
    (excess > 0 ? left : right) = x;
  }
  return {};
}

// Higher for a path that reads well: about six bounces, on chords that neither graze the wall nor
// double back through the centre.
double merit(const Path& path) {
  constexpr double kBestBounces = 6;
  constexpr double kBestIncidence = 35;
  if (path.hits.empty()) return -1000;
  return (path.end == End::absorbed ? 100 : 0) - std::abs(bounces_of(path) - kBestBounces) -
         std::abs(path.hits[0].incidence - kBestIncidence) / 10 -
         (path.end == End::absorbed ? path.hits.back().incidence / 45 : 0);
}

}  // namespace

std::optional<Aim> aim_through(const Scene& scene, Size size, const Vec& point) {
  const std::optional<Ray> ray = camera_ray(scene, size, point[0], point[1]);
  if (!ray) return {};
  return Aim{*ray, point};
}

Aim aim_at_angle(const Scene& scene, Size size, double angle) {
  const Camera& camera = scene.camera;
  const double turn = std::remainder(angle, 360);
  const Vec left{-camera.forward[1], camera.forward[0]};
  return {
      {camera.position, std::cos(radians(turn)) * camera.forward + std::sin(radians(turn)) * left},
      point_at_angle(scene, size, turn)};
}

double angle_of(const Camera& camera, const Vec& direction) {
  return degrees(std::atan2(cross(camera.forward, direction)[2], dot(camera.forward, direction)));
}

std::vector<Aim> aim_fan(const Scene& scene, Size size, int count) {
  const bool round = scene.camera.projection == Projection::fisheye && scene.dimensions > 2;
  const double span = round ? std::min(size.width, size.height) : size.width;
  std::vector<Aim> aims;
  for (int i = 0; i < count; ++i) {
    const Vec point{size.width / 2.0 + span * ((i + 0.5) / count - 0.5), size.height / 2.0};
    if (const auto aim = aim_through(scene, size, point)) aims.push_back(*aim);
  }
  return aims;
}

Vec telling_point(const Scene& scene, Size size) {
  constexpr int kMostHits = 16;
  const int columns = scene.dimensions == 2 ? 256 : 24;
  const int rows = scene.dimensions == 2 ? 1 : 15;
  const PathWalker walker(scene);
  Vec best{size.width / 2.0, size.height / 2.0};
  double best_merit = merit({});
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec point{std::floor((column + 0.5) * size.width / columns) + 0.5,
                      std::floor((row + 0.5) * size.height / rows) + 0.5};
      const std::optional<Aim> aim = aim_through(scene, size, point);
      if (!aim) continue;
      if (const double found = merit(walker.walk(aim->ray, kMostHits)); found > best_merit) {
        best_merit = found;
        best = point;
      }
    }
  }
  return best;
}

int bounces_of(const Path& path) {
  return static_cast<int>(std::ranges::count_if(
      path.hits, [](const Hit& hit) { return hit.action != Action::absorb; }));
}

}  // namespace infinisphere
