#include "view/painter.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace infinisphere {
namespace {

// Of a frame's 33 ms at 30 a second; the rest is for enlarging and showing it.
constexpr double kFrameSeconds = 0.018;
constexpr double kLeastPixels = 80 * 45;
constexpr int kInterimSamples = 4;

}  // namespace

Size Pace::coarse(Size full) const {
  const double scale = std::min(1.0, std::sqrt(pixels_ / full.width / full.height));
  return {static_cast<int>(std::ceil(full.width * scale)),
          static_cast<int>(std::ceil(full.height * scale))};
}

// It falls at once and rises by steps, so that one quick frame does not bring a slow one.
void Pace::record(Size rendered, double seconds) {
  const double change = std::min(1.5, kFrameSeconds / std::max(seconds, 1e-9));
  pixels_ = std::max(kLeastPixels, change * rendered.width * rendered.height);
}

Painter::Painter(int threads, std::function<void()> ready)
    : ready_(std::move(ready)), thread_([this, threads] { work(threads); }) {}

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

// Returns whether to go on refining.
bool Painter::deliver(Frame frame) {
  std::unique_lock lock(mutex_);
  frame_ = std::move(frame);
  const bool go_on = refining_ = !waiting_;
  lock.unlock();
  ready_();
  return go_on;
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
    const auto start = std::chrono::steady_clock::now();
    renderer.render(shot.scene, samples, picture);
    if (i == 0)
      pace_.record(size,
                   std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    if (!deliver({draw_deep_shot(shot, picture), size, i + 1 == stages.size()})) return;
  }
}

void Painter::work(int threads) {
  Renderer renderer(threads, &cancel_);
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return waiting_ || closing_; });
    if (closing_ || !waiting_) return;
    const Shot shot = std::move(*waiting_);
    waiting_.reset();
    cancel_ = refining_ = false;
    lock.unlock();
    try {
      paint(renderer, shot);
    } catch (const Interrupted&) {
      continue;
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
      lock.unlock();
      ready_();
    }
  }
}

}  // namespace infinisphere
