#include "view/painter.h"

#include <algorithm>
#include <utility>

#include "base/clock.h"

namespace infinisphere {
namespace {

// Of a frame's 33 ms at 30 a second; the rest is for enlarging and showing it.
constexpr double kFrameSeconds = 0.018;
// Below this size little can be made out, so the frame rate gives way first, down to 12 a second.
// Part of a frame's time does not shrink with it anyway.
constexpr double kLegiblePixels = 256 * 144;
constexpr double kSlowFrameSeconds = 0.08;
constexpr double kLeastPixels = 64 * 36;
constexpr int kInterimSamples = 4;

}  // namespace

Size Pace::coarse(Size full) const {
  const double scale = std::min(1.0, std::sqrt(pixels_ / full.width / full.height));
  return {static_cast<int>(std::ceil(full.width * scale)),
          static_cast<int>(std::ceil(full.height * scale))};
}

// It falls at once and rises by steps, so that one quick frame does not bring a slow one.
void Pace::record(Size rendered, double seconds) {
  const auto pixels_in = [&](double time) {
    return std::min(1.5, time / std::max(seconds, 1e-9)) * rendered.width * rendered.height;
  };
  pixels_ = std::max(pixels_in(kFrameSeconds),
                     std::clamp(pixels_in(kSlowFrameSeconds), kLeastPixels, kLegiblePixels));
}

Painter::Painter(int threads) : thread_([this, threads] { work(threads); }) {}

Painter::~Painter() {
  {
    const std::lock_guard lock(mutex_);
    cancel_ = closing_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Painter::show(Shot shot) {
  const std::lock_guard lock(mutex_);
  waiting_ = std::move(shot);
  if (refining_) cancel_ = true;
  wake_.notify_one();
}

std::optional<Painter::Frame> Painter::take() {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return std::exchange(frame_, std::nullopt);
}

bool Painter::busy() {
  const std::lock_guard lock(mutex_);
  return waiting_ || painting_ || frame_ || failure_;
}

// Returns whether to go on refining.
bool Painter::deliver(Frame frame) {
  const std::lock_guard lock(mutex_);
  frame_ = std::move(frame);
  refining_ = !waiting_;
  return refining_;
}

void Painter::paint(Renderer& renderer, const Shot& shot) {
  if (shot.scene.dimensions == 2) {
    deliver({draw_flat_shot(renderer, shot), shot.window, true});
    return;
  }
  const Size full = size_shown(shot);
  std::vector<std::pair<Size, Samples>> stages{{pace_.coarse(full), 1}, {full, 1}};
  if (shot.samples > kInterimSamples) stages.emplace_back(full, kInterimSamples);
  stages.emplace_back(full, shot.samples);
  stages.erase(std::unique(stages.begin(), stages.end()), stages.end());

  for (size_t i = 0; i < stages.size(); ++i) {
    const auto [size, samples] = stages[i];
    Picture picture(size, Layout::rgb8);
    const auto start = Clock::now();
    renderer.render(shot.scene, samples, picture);
    // The full picture counts too, so that a pause makes up for a stall.
    if (samples == 1) pace_.record(size, seconds_since(start));
    if (!deliver({draw_deep_shot(shot, picture), size, i + 1 == stages.size()})) return;
  }
}

void Painter::work(int threads) {
  Renderer renderer(threads, &cancel_);
  while (true) {
    std::unique_lock lock(mutex_);
    painting_ = false;
    wake_.wait(lock, [this] { return waiting_ || closing_; });
    if (closing_ || !waiting_) return;
    const Shot shot = std::move(*waiting_);
    waiting_.reset();
    cancel_ = refining_ = false;
    painting_ = true;
    lock.unlock();
    try {
      paint(renderer, shot);
    } catch (const Interrupted&) {
      continue;
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
    }
  }
}

}  // namespace infinisphere
