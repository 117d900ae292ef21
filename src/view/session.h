#pragma once

#include <functional>
#include <set>
#include <utility>

#include "plot/diagram.h"
#include "view/controls.h"
#include "view/shot.h"
#include "view/workpiece.h"

namespace infinisphere {

enum class Key : uint8_t {
  // These act for as long as they are held.
  forward,
  back,
  left,
  right,
  rise,
  sink,
  toward_w,
  from_w,
  fast,
  // These act when pressed.
  play,
  earlier,
  later,
  drop_key,
  remove_key,
  follow,
  undo_drags,
  write_flight,
  save_still,
  list_keys,
  escape,
};

// The window's state and its response to input. It has no window, thread or clock of its own.
// Points are in the window's pixels.
class Session {
 public:
  // What it asks of its owner.
  struct Services {
    std::filesystem::path folder;  // for flights
    std::function<void(const std::filesystem::path&)> wrote;
    std::function<void(const Film&, double time)> save_still;
  };

  Session(Workpiece workpiece, Size window, double time, Services services);

  void press(Key key);
  void release(Key key) { held_.erase(key); }
  void release_all() { held_.clear(); }
  void point_at(const Vec& pixel);
  void button_down();
  void button_up();
  void wheel(int steps);
  void resize(Size window);
  void advance(double seconds);

  // Reads the preset's file again. If it is broken, the last good film stays, under the error.
  void reload();
  // Writes the flight if it has keys that were never written.
  void keep_keys();
  // Shown for a few seconds.
  void say(std::string message);

  Shot shot() const;
  Controls controls() const;
  const Workpiece& workpiece() const { return workpiece_; }

  // Whether `advance` would move anything.
  bool in_motion() const { return playing_ || flying(); }
  bool closed() const { return closed_; }
  // Grows whenever `shot` would differ.
  uint64_t shot_version() const { return shot_version_; }
  // Grows whenever the message or the error does.
  uint64_t notice_version() const { return notice_version_; }

 private:
  enum class Grip : uint8_t { none, timeline, click, look, camera, object };

  const Film& film() const { return workpiece_.film(on_keys_); }
  bool flat() const { return film().dimensions() == 2; }
  bool flying() const { return !held_.empty() && *held_.begin() < Key::fast; }
  Scene scene() const;
  std::optional<Aim> aim_in(const Scene& scene) const;
  Camera& own_camera();
  PlotRequest plot() const;
  Mapping mapping() const;
  Vec on_page(const Vec& pixel) const { return pixel / pixels_per_unit(window_); }
  Vec on_sheet(const Vec& pixel) const;
  void act(Key key);
  void fly(double seconds);
  void grab();
  void set_time(double time);
  void frame_scene();
  void write_flight();
  void attempt(const std::function<void()>& change);

  Workpiece workpiece_;
  Services services_;
  Size window_;
  double time_ = 0;
  bool playing_ = false;
  bool closed_ = false;
  bool keys_listed_ = true;
  bool keys_unwritten_ = false;
  bool on_keys_ = false;  // whether the film's camera is the dropped keys' or the preset's
  std::set<Key> held_;
  std::optional<Camera> camera_;  // none while it follows the film's

  Vec pointer_;
  std::optional<Vec> target_;  // in 2D, the point at which the ray is aimed
  std::optional<Vec> marked_;  // the picture's point whose path is shown
  int hits_;
  Grip grip_ = Grip::none;
  Vec grip_pixel_;                  // where the button went down
  Label gripped_;                   // an object
  std::optional<Vec> grip_target_;  // what a dragged camera faces

  Bounds bounds_;    // in 2D
  double size_ = 1;  // of the scene

  std::string error_;
  std::string message_;
  double message_seconds_ = 0;
  uint64_t shot_version_ = 1;
  uint64_t notice_version_ = 0;
};

}  // namespace infinisphere
