#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "job/job.h"

namespace infinisphere {

// Draws frames on the calling thread while other threads write the ones before. A few pictures go
// round and round, so memory does not grow with the film.
class FrameLoop {
 public:
  using Write = std::function<void(const Picture&)>;

  // With one writer, frames are written in the order in which they were drawn. `kept` grows by the
  // frames that reach the disk for good.
  FrameLoop(const Encoding& encoding, int writers, const FrameSource& source,
            std::atomic<int>& kept, const Cancel& cancel);
  FrameLoop(const FrameLoop&) = delete;

  // Drops the frames that would complete nothing, and waits for the rest.
  ~FrameLoop();

  // Writing this frame `completes` a file of that many frames, or 0. Throws if a write has failed.
  void add(int frame, Write write, int completes);

  // Waits until all is written.
  void finish();

 private:
  struct Task {
    Picture picture;
    Write write;
    int completes;
  };

  Picture spare_picture();
  void write_frames();

  const Encoding& encoding_;
  const FrameSource& source_;
  std::atomic<int>& kept_;
  const Cancel& cancel_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> queue_;
  std::vector<Picture> spare_;
  int most_pictures_;
  int in_use_ = 0;
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> writers_;
};

}  // namespace infinisphere
