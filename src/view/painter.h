#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "view/shot.h"

namespace infinisphere {

// The size at which to render while things move, learnt from the time that frames take.
class Pace {
 public:
  Size coarse(Size full) const;
  void record(Size rendered, double seconds);

 private:
  double pixels_ = 160 * 90;
};

// Draws shots on its own thread: coarsely at once, then ever finer, and then it sleeps.
class Painter {
 public:
  struct Frame {
    Bitmap bitmap;
    Size rendered;
    bool finished = false;  // nothing finer will follow
  };

  explicit Painter(int threads);
  ~Painter();

  // Replaces any shot that is waiting, and abandons the refining of the last.
  void show(Shot shot);

  // The newest frame, once. Throws what drawing threw.
  std::optional<Frame> take();

  // Whether a frame is ready, or is yet to come.
  bool busy();

 private:
  void work(int threads);
  void paint(Renderer& renderer, const Shot& shot);
  bool deliver(Frame frame);

  Pace pace_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Shot> waiting_;
  std::optional<Frame> frame_;
  std::exception_ptr failure_;
  // A shot's first frame is never abandoned, or steady motion would show nothing.
  bool refining_ = false;
  bool painting_ = false;
  bool closing_ = false;
  Cancel cancel_ = false;
  std::thread thread_;
};

}  // namespace infinisphere
