#include "render/renderer.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "kernels/develop.h"
#include "kernels/targets.h"
#include "kernels/tiles.h"
#include "render/bloom.h"
#include "render/patterns.h"

namespace infinisphere {
namespace {

constexpr int kMostAutoSamples = 256;
constexpr int kAutoMoments = 16;
constexpr int kMostMoments = 64;
constexpr int kRowPairsAtOnce = 8;

// A third of the darkest code's light, where sRGB is steepest.
double faintest_in(Layout layout) {
  const bool eight_bits = layout == Layout::rgb8 || layout == Layout::yuv420_8;
  const bool ten_bits = layout == Layout::yuv420_10 || layout == Layout::yuv422_10;
  return 1 / (3 * 12.92 * (eight_bits ? 255 : ten_bits ? 1023 : 65535));
}

// The noise that chance adds at glass averages out over a pixel's samples, so few need less of it.
double split_for(Samples samples) {
  return samples ? std::clamp(0.0025 * *samples, 0.004, 0.04) : 0.025;
}

// The same between mirrors, where a few samples can be exact. "auto" makes up for the noise itself.
double thinned_for(Samples samples) {
  return !samples ? 0.1 : *samples >= 4 ? 0.4 * split_for(samples) : 0;
}

// `Exposure::scattered_care` in a shell, where such pixels cost as much as dozens of others. The
// picture's squared error is in proportion to its mean grain over the root of this, so past the
// usual grain it rises to hold that error at 42 dB. A limit on the samples bounds the time.
float care_for(double grain, bool has_glass) {
  const double times_usual =
      has_glass ? std::clamp(grain / 2.4, 1., 2.) : std::clamp(grain / 4, 1., 3.);
  return (has_glass ? 0.08 : 0.16) * times_usual * times_usual;
}

Averaging averaging_for(const Look& look, Layout layout) {
  constexpr float kUnclipped = std::numeric_limits<float>::max();
  if (layout == Layout::linear) return {.ceiling = kUnclipped};
  return {.ceiling = static_cast<float>(1 / std::max(1 - look.bloom, 1e-3)),
          .soft = look.tonemap == Tonemap::filmic};
}

// A 2D image is one row.
Size traced_size(const Scene& scene, Size size) {
  return {size.width, scene.dimensions == 2 ? 1 : size.height};
}

}  // namespace

std::string simd_target() { return dispatched_target(); }

int shutter_moments(Samples samples) {
  return std::min(samples.value_or(kAutoMoments), kMostMoments);
}

struct Renderer::State {
  struct Thread {
    TileMemory tile;
    Image rows;
  };

  Team team;
  std::vector<Thread> threads;
  std::vector<Stage<float>> stages;
  Image image;
  Bloom bloom;

  // Traces `stages` into `image`.
  void expose(Exposure exposure) {
    const Size size = stages[0].size;
    image.resize(size);
    exposure.moments = stages;
    exposure.image = &image;
    exposure.cancel = team.cancel;
    const int across = (size.width + kTileSide - 1) / kTileSide;
    const int tiles = across * ((size.height + kTileSide - 1) / kTileSide);
    const auto tile_at = [&](int index) {
      const int x = index % across * kTileSide;
      const int y = index / across * kTileSide;
      return Area{x, y, std::min(kTileSide, size.width - x), std::min(kTileSide, size.height - y)};
    };
    if (exposure.adaptive && stages[0].grainy()) {
      std::vector<float> grain(tiles);
      team.run(tiles, 1, [&](int index, int thread) {
        grain[index] = grain_in_tile(exposure, tile_at(index), threads[thread].tile);
      });
      const double sum = std::accumulate(grain.begin(), grain.end(), 0.);
      exposure.scattered_care = care_for(sum / size.width / size.height, stages[0].has_glass);
    }
    team.run(tiles, 1, [&](int index, int thread) {
      expose_tile(exposure, tile_at(index), threads[thread].tile);
    });
  }

  template <class Write>
  void for_row_pairs(const Picture& picture, const Write& write) {
    team.run((picture.size().height + 1) / 2, kRowPairsAtOnce,
             [&](int pair, int thread) { write(2 * pair, threads[thread].rows); });
  }
};

Renderer::Renderer(int threads, const Cancel* cancel) : state_(std::make_unique<State>()) {
  state_->team = {threads, cancel};
  state_->threads.resize(threads);
}

Renderer::~Renderer() = default;

void Renderer::render(std::span<const Scene> moments, Samples samples, Picture& picture) {
  State& state = *state_;
  const Scene& scene = moments[moments.size() / 2];
  const Look& look = scene.look;
  const Size size = traced_size(scene, picture.size());
  const auto count = static_cast<int>(moments.size());
  // One row is cheap, so it gets all that "auto" allows.
  if (scene.dimensions == 2 && !samples) samples = kMostAutoSamples;

  state.stages.resize(count);
  state.team.run(count, 1, [&](int i, int) {
    prepare(moments[i], size,
            {.gain = std::exp2(moments[i].look.exposure),
             .faintest = faintest_in(picture.layout()),
             .split = split_for(samples),
             .thinned = thinned_for(samples)},
            state.stages[i]);
  });

  const std::vector<SamplePoint> points =
      samples ? even_points(*samples, count, scene.dimensions) : progressive_points(count);
  Exposure exposure{.moments = {},
                    .points = points,
                    .adaptive = !samples,
                    .averaging = averaging_for(look, picture.layout())};
  const Camera& camera = scene.camera;
  const int side = side_in_view(scene.dimensions, size);
  if (look.bloom > 0) {
    state.bloom.set_up(size, side, look.bloom_radius, camera.projection == Projection::equirect);
    exposure.glow = &state.bloom.source();
    exposure.halvings = state.bloom.source_halvings();
  }
  state.expose(exposure);

  Development development{.image = &state.image, .tonemap = look.tonemap};
  if (look.bloom > 0) {
    development.glow = &state.bloom.spread(state.team);
    development.glow_rows = state.bloom.glow_rows();
    development.bloom = static_cast<float>(look.bloom);
    if (camera.projection == Projection::fisheye) development.glow_radius = side / 2.F;
  }
  state.for_row_pairs(picture,
                      [&](int y, Image& rows) { develop_rows(development, y, picture, rows); });
}

std::vector<int> Renderer::count_bounces(const Scene& scene, Size size) {
  State& state = *state_;
  const Size traced = traced_size(scene, size);
  state.stages.resize(1);
  prepare(scene, traced,
          {.gain = std::exp2(scene.look.exposure),
           .faintest = faintest_in(Layout::rgb8),
           .least_light = 1,
           .split = kFar,
           .counting = true},
          state.stages[0]);
  const SamplePoint centre;
  state.expose(
      {.moments = {}, .points = {&centre, 1}, .averaging = averaging_for({}, Layout::linear)});

  std::vector<int> bounces;
  bounces.reserve(static_cast<size_t>(size.width) * size.height);
  for (int y = 0; y < size.height; ++y) {
    const float* const row = state.image.row(0, y % traced.height);
    for (int x = 0; x < size.width; ++x) bounces.push_back(static_cast<int>(row[x]) - 1);
  }
  return bounces;
}

void Renderer::convert(const Picture& from, Picture& to) {
  state_->for_row_pairs(to, [&](int y, Image& rows) { convert_rows(from, y, to, rows); });
}

}  // namespace infinisphere
