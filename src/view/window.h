#pragma once

#include <memory>
#include <string>

#include "view/session.h"

struct SDL_Window;

namespace infinisphere {

// All that touches SDL.
class Window {
 public:
  // Throws if there is no display.
  Window(const std::string& title, Size size);

  // Hands the session all the input that is waiting.
  void feed(Session& session);

  void show(const Bitmap& frame);

  bool closed() const { return closed_; }
  // Whether it has been uncovered since `show`.
  bool stale() const { return stale_; }

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
  };

  Video video_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  bool closed_ = false;
  bool stale_ = false;
};

}  // namespace infinisphere
