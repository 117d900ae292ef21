#include "job/frame_loop.h"

#include <algorithm>

namespace infinisphere {
namespace {

// Frames that may wait, so that drawing goes on while an encoder starts or drains.
constexpr int kWaiting = 8;

// The bound on the bytes of pictures in flight. Larger films get room for a dozen 8-bit pictures,
// up to the most.
constexpr int64_t kLeastRoom = 160 << 20;
constexpr int64_t kMostRoom = 640 << 20;
constexpr int64_t kRoomPerPixel = 40;

}  // namespace

FrameLoop::FrameLoop(const Encoding& encoding, int writers, const FrameSource& source,
                     std::atomic<int>& kept, const Cancel& cancel)
    : encoding_(encoding), source_(source), kept_(kept), cancel_(cancel) {
  const int64_t bytes = spare_.emplace_back(encoding.size, encoding.layout()).bytes().size();
  const int64_t room =
      std::clamp(kRoomPerPixel * encoding.size.width * encoding.size.height, kLeastRoom, kMostRoom);
  most_pictures_ = std::clamp<int64_t>(room / bytes, 1, writers + kWaiting);
  // A writer of floats needs several more copies of its picture.
  const int at_once = encoding.layout() == Layout::linear ? most_pictures_ / 2 : most_pictures_;
  writers_.resize(std::clamp(at_once, 1, writers));
}

FrameLoop::~FrameLoop() {
  {
    const std::lock_guard lock(mutex_);
    while (!queue_.empty() && queue_.back().completes == 0) queue_.pop_back();
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& writer : writers_) {
    if (writer.joinable()) writer.join();
  }
}

void FrameLoop::add(int frame, Write write, int completes) {
  // Started here, since the destructor must run even if the system refuses a thread.
  const auto idle = std::ranges::find(writers_, false, &std::thread::joinable);
  if (idle != writers_.end()) *idle = std::thread(&FrameLoop::write_frames, this);

  Picture picture = spare_picture();
  stop_if(cancel_);
  source_(frame, picture);
  const std::lock_guard lock(mutex_);
  queue_.push_back({std::move(picture), std::move(write), completes});
  changed_.notify_all();
}

void FrameLoop::finish() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return failure_ || in_use_ == 0; });
  if (failure_) std::rethrow_exception(failure_);
}

Picture FrameLoop::spare_picture() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return failure_ || in_use_ < most_pictures_; });
  if (failure_) std::rethrow_exception(failure_);
  ++in_use_;
  if (spare_.empty()) return {encoding_.size, encoding_.layout()};
  Picture picture = std::move(spare_.back());
  spare_.pop_back();
  return picture;
}

void FrameLoop::write_frames() {
  std::unique_lock lock(mutex_);
  try {
    while (true) {
      changed_.wait(lock, [this] { return failure_ || stopping_ || !queue_.empty(); });
      if (failure_ || queue_.empty()) return;
      Task task = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      task.write(task.picture);
      kept_ += task.completes;
      lock.lock();
      spare_.push_back(std::move(task.picture));
      --in_use_;
      changed_.notify_all();
    }
  } catch (...) {
    if (!lock) lock.lock();
    if (!failure_) failure_ = std::current_exception();
    changed_.notify_all();
  }
}

}  // namespace infinisphere
