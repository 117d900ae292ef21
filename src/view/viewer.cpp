#include "view/viewer.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <list>
#include <thread>

#include "base/clock.h"
#include "job/frame.h"
#include "output/files.h"
#include "view/file_watch.h"
#include "view/painter.h"
#include "view/window.h"

namespace infinisphere {
namespace {

using Stills = std::list<std::future<std::filesystem::path>>;

constexpr double kFrameSeconds = 1.0 / 60;
// Input is polled for. SDL's own wait sends wake-up events over a second connection; one can reach
// the X server after the window has gone, and Xlib then ends the process.
constexpr std::chrono::milliseconds kBusyPause{2};
constexpr std::chrono::milliseconds kIdlePause{20};

void collect_stills(Stills& stills, Session& session, const ViewerOptions& options) {
  stills.remove_if([&](auto& still) {
    if (still.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    try {
      const std::filesystem::path file = still.get();
      session.say("Wrote " + in_quotes(file));
      options.wrote(file);
    } catch (const std::exception& error) {
      session.say(error.what());
    }
    return true;
  });
}

// When the window or its display is destroyed from outside, Xlib calls `exit` and unwinds nothing.
class KeysKeptAtExit {
 public:
  explicit KeysKeptAtExit(Session& session) {
    open_ = &session;
    std::atexit([] {
      if (!open_) return;
      open_->keep_keys();
      std::fflush(nullptr);
      std::_Exit(EXIT_FAILURE);  // other threads still use what `exit` would destroy
    });
  }
  ~KeysKeptAtExit() { open_ = nullptr; }

 private:
  static inline Session* open_ = nullptr;
};

void present(Window& window, const Painter::Frame& frame, Controls controls) {
  if (!frame.finished)
    controls.status += fmt::format(" · {}×{}", frame.rendered.width, frame.rendered.height);
  Bitmap bitmap = frame.bitmap;
  draw_controls(bitmap, controls);
  window.show(bitmap);
}

void run_loop(Session& session, Stills& stills, const ViewerOptions& options,
              const Cancel& cancel) {
  const PresetSource source = session.workpiece().source();
  Window window(source.name + " - infinisphere", options.size);
  Painter painter(options.threads);
  FileWatch watch(source.file.value_or(""));
  std::optional<Painter::Frame> frame;
  uint64_t shot_version = 0;
  uint64_t notice_version = 0;
  Clock::time_point ticked = Clock::now();
  Clock::time_point shot_at;

  while (!session.closed() && !window.closed() && !cancel) {
    const bool busy =
        session.in_motion() || session.shot_version() != shot_version || painter.busy();
    std::this_thread::sleep_for(busy ? kBusyPause : kIdlePause);
    session.advance(seconds_since(std::exchange(ticked, Clock::now())));
    window.feed(session);
    if (watch.changed()) session.reload();
    collect_stills(stills, session, options);

    if (session.shot_version() != shot_version && seconds_since(shot_at) >= kFrameSeconds) {
      shot_version = session.shot_version();
      shot_at = Clock::now();
      painter.show(session.shot());
    }
    std::optional<Painter::Frame> fresh = painter.take();
    const bool due = fresh || window.stale() || session.notice_version() != notice_version;
    if (fresh) frame = std::move(fresh);
    if (frame && due) {
      notice_version = session.notice_version();
      present(window, *frame, session.controls());
    }
  }
}

}  // namespace

void run_viewer(Workpiece workpiece, const ViewerOptions& options, const Cancel& cancel) {
  Stills stills;
  const std::filesystem::path still_name = workpiece.source().name + ".png";
  const auto start_still = [&](const Film& film, double time) {
    stills.push_back(std::async(std::launch::async, write_still, film, time,
                                choose_output({}, still_name), Quality::high, options.threads,
                                std::cref(cancel)));
  };
  Session session(std::move(workpiece), options.size, options.time,
                  {"", options.wrote, start_still});
  try {
    const KeysKeptAtExit guard(session);
    run_loop(session, stills, options, cancel);
  } catch (...) {
    session.keep_keys();
    throw;
  }
  session.keep_keys();
  for (auto& still : stills) options.wrote(still.get());
  stop_if(cancel);
}

}  // namespace infinisphere
