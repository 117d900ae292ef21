#include "view/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "output/files.h"
#include "view/steering.h"

namespace infinisphere {
namespace {

constexpr int kFirstFlatHits = 30;
constexpr double kMessageSeconds = 4;
constexpr double kScrubShare = 0.01;  // of the film, for each press of an arrow
constexpr double kFlightSpeed = 0.3;  // scene sizes a second
constexpr double kTurnSpeed = radians(40);
constexpr double kFastFactor = 4;
constexpr int kMomentsFramed = 8;

}  // namespace

Session::Session(Workpiece workpiece, Size window, double time, Services services)
    : workpiece_(std::move(workpiece)),
      services_(std::move(services)),
      window_(window),
      hits_(kFirstFlatHits) {
  set_time(time);
  frame_scene();
  if (flat()) marked_ = telling_point(scene(), film().size);
}

// The frame stays put while things are dragged and played.
void Session::frame_scene() {
  size_ = size_of(film().at(time_));
  if (!flat()) return;
  bounds_ = bounds_of({{}, scene()});
  for (int i = 0; i < kMomentsFramed; ++i) {
    bounds_.add(bounds_of({{}, film().at(film().duration * i / kMomentsFramed)}));
  }
}

void Session::set_time(double time) {
  const double last = film().frame_time(film().frame_count() - 1);
  time_ = std::clamp(time, 0.0, last);
  ++shot_version_;
}

Camera& Session::own_camera() {
  if (!camera_) camera_ = film().at(time_).camera;
  ++shot_version_;
  return *camera_;
}

// A failure is the user's to read, and must not take the window and its keys with it.
void Session::attempt(const std::function<void()>& change) {
  try {
    change();
  } catch (const std::runtime_error& error) {
    say(error.what());
  }
  ++shot_version_;
}

void Session::press(Key key) {
  if (key > Key::fast) return attempt([&] { act(key); });
  if (key == Key::fast || film().dimensions() >= (key < Key::toward_w ? 3 : 4)) held_.insert(key);
}

void Session::act(Key key) {
  std::vector<CameraKey> keys = workpiece_.keys();
  const double step = kScrubShare * film().duration * (held_.contains(Key::fast) ? kFastFactor : 1);
  switch (key) {
    case Key::play:
      playing_ = !playing_;
      break;
    case Key::earlier:
    case Key::later:
      playing_ = false;
      set_time(time_ + (key == Key::later ? step : -step));
      break;
    case Key::drop_key:
      keys.push_back({time_ / film().duration, scene().camera});
      workpiece_.set_keys(keys);
      keys_unwritten_ = true;
      say(fmt::format("Dropped camera key {}", keys.size()));
      break;
    case Key::remove_key:
      if (keys.empty()) break;
      say(fmt::format("Removed camera key {}", keys.size()));
      keys.pop_back();
      workpiece_.set_keys(keys);
      keys_unwritten_ = !keys.empty();
      on_keys_ = on_keys_ && !keys.empty();
      break;
    case Key::follow:
      on_keys_ = !keys.empty() && (camera_ || !on_keys_);
      camera_.reset();
      break;
    case Key::undo_drags:
      workpiece_.undo_moves();
      break;
    case Key::write_flight:
      write_flight();
      break;
    case Key::save_still:
      services_.save_still(camera_ ? workpiece_.film_from(*camera_) : film(), time_);
      say("Rendering a still…");
      break;
    case Key::list_keys:
      keys_listed_ = !keys_listed_;
      break;
    case Key::escape:
      closed_ = flat() || !marked_;
      marked_.reset();
      break;
    default:
      break;
  }
}

void Session::write_flight() {
  const std::filesystem::path file = workpiece_.write(services_.folder, camera_);
  keys_unwritten_ = false;
  say("Wrote " + in_quotes(file));
  services_.wrote(file);
}

void Session::keep_keys() {
  if (keys_unwritten_) write_flight();
}

void Session::fly(double seconds) {
  const auto axis = [this](Key plus, Key minus) {
    return 1.0 * held_.contains(plus) - held_.contains(minus);
  };
  const double span = seconds * (held_.contains(Key::fast) ? kFastFactor : 1);
  Camera& camera = own_camera();
  const Vec way = axis(Key::forward, Key::back) * camera.forward +
                  axis(Key::right, Key::left) * camera.right +
                  axis(Key::rise, Key::sink) * camera.up;
  camera.position = camera.position + way * (kFlightSpeed * size_ * span);
  turn_through_w(camera, axis(Key::toward_w, Key::from_w) * kTurnSpeed * span);
}

void Session::advance(double seconds) {
  if (playing_) {
    time_ = std::fmod(time_ + seconds, film().duration);
    ++shot_version_;
  }
  if (flying()) fly(seconds);
  message_seconds_ -= seconds;
  if (message_seconds_ <= 0 && !message_.empty()) say("");
}

void Session::resize(Size window) {
  window_ = window;
  ++shot_version_;
}

void Session::say(std::string message) {
  message_ = std::move(message);
  message_seconds_ = kMessageSeconds;
  ++notice_version_;
}

void Session::reload() {
  const std::optional<std::filesystem::path> file = workpiece_.source().file;
  if (!file) return;
  ++notice_version_;
  try {
    PresetSource source = find_preset(file->string());
    // With the file gone, its name could be taken for a built-in preset's.
    if (!source.file) throw InputError(in_quotes(*file) + " is gone");
    if (source.text != workpiece_.source().text) {
      const int dimensions = film().dimensions();
      const Size size = film().size;
      workpiece_.replace_source(std::move(source));
      if (film().dimensions() != dimensions) {
        camera_.reset();
        held_.clear();
        grip_ = Grip::none;
      }
      if (film().dimensions() != dimensions || film().size != size) marked_.reset();
      if (camera_ && camera_->projection != film().at(time_).camera.projection) camera_.reset();
      set_time(time_);
      frame_scene();
    }
    error_.clear();
  } catch (const std::runtime_error& error) {
    error_ = error.what();
  }
}

Scene Session::scene() const {
  Scene scene = film().at(time_);
  if (camera_) {
    // How the fourth dimension is viewed is still the file's to say.
    const Camera filed = std::exchange(scene.camera, *camera_);
    scene.camera.view = filed.view;
    scene.camera.fan = filed.fan;
    scene.camera.fan_angle = filed.fan_angle;
  }
  if (grip_ == Grip::object)
    shift_objects(scene, gripped_, on_sheet(pointer_) - on_sheet(grip_pixel_));
  return scene;
}

PlotRequest Session::plot() const {
  const int rows = static_cast<int>(bar_area(window_, keys_listed_).y * pixels_per_unit(window_));
  return {.page = {window_.width, std::max(1, rows)},
          .picture = film().size,
          .title = workpiece_.source().name,
          .subtitle = film().description,
          .max_hits = flat() ? hits_ : kDefaultPlotHits,
          .bounds = bounds_};
}

Shot Session::shot() const {
  Shot shot{window_, scene(), film().samples, plot(), {}, page_of(window_)};
  shot.free_area.height = bar_area(window_, keys_listed_).y;
  const std::optional<Aim> aim = aim_in(shot.scene);
  if (aim) shot.aims.push_back(*aim);
  return shot;
}

Controls Session::controls() const {
  Controls controls{.dimensions = film().dimensions(),
                    .keys_listed = keys_listed_,
                    .time = time_,
                    .duration = film().duration,
                    .message = message_,
                    .error = error_};
  for (const CameraKey& key : scheduled(workpiece_.keys(), film().loop))
    controls.key_shares.push_back(key.tau);
  controls.status = camera_ ? "free camera" : on_keys_ ? "on your keys" : "preset’s camera";
  if (flat()) controls.status += fmt::format(" · {} bounces", hits_);
  return controls;
}

}  // namespace infinisphere
