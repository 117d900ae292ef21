#include "view/session.h"

#include <random>

#include "cli/harness.h"
#include "plot/layout.h"
#include "support/catch.h"
#include "view/file_watch.h"
#include "view/painter.h"

using namespace infinisphere;
using namespace infinisphere::testing;

namespace {

// At this size a page unit is a pixel.
constexpr Size kWindow{1280, 720};

const std::string kFlat = R"(dimensions = 2
shell.reflectance = 0.9
sphere = [{center = [0.3, 0.35], radius = 0.1}]
group = [{layout = "ring", count = 4, center = [0.1, -0.5], size = 0.2, radius = 0.05}]
camera.position = [-1.3, 0]
)";
const std::string kDeep = R"(shell.reflectance = 0.9
sphere = [{center = [0.3, 0, 0], radius = 0.1}]
camera = {position = {orbit = [0, 0.2, 0.8]}, roll = 10}
)";
const std::string kFourth = "dimensions = 4\nshell = {}\ncamera.position = [0, 0, 0.8, 0]\n";

struct Desk {
  Sandbox box;
  std::vector<std::filesystem::path> written;
  std::vector<Scene> stills;
  Session session;

  explicit Desk(const std::string& text)
      : session({saved(text), {}}, kWindow, 0,
                {box.path(), [this](const auto& file) { written.push_back(file); },
                 [this](const Film& film, double time) { stills.push_back(film.at(time)); }}) {}

  PresetSource saved(const std::string& text) const {
    box.write("scene.toml", text);
    return find_preset((box / "scene.toml").string());
  }
  Scene scene() const { return session.shot().scene; }
  Camera camera() const { return scene().camera; }
  Film flight() const { return load_film(find_preset(written.back().string())); }

  Vec pixel_of(const Vec& point) const {
    const PlotRequest plot = session.shot().plot;
    return mapping_of(layout_of(plot, 2).diagram, plot.bounds.value_or(Bounds{})).to_page(point) *
           pixels_per_unit(plot.page);
  }
  void drag(const Vec& from, const Vec& to) {
    session.point_at(from);
    session.button_down();
    session.point_at(to);
    session.button_up();
  }
  void hold(Key key, double seconds) {
    session.press(key);
    session.advance(seconds);
    session.release(key);
  }
};

double difference(const Camera& a, const Camera& b) {
  return length(a.position - b.position) + length(a.forward - b.forward) +
         length(a.right - b.right) + length(a.up - b.up) + length(a.over - b.over) +
         std::abs(a.fov - b.fov);
}

}  // namespace

TEST_CASE("in 2D the ray follows the pointer, and the wheel sets its bounces") {
  Desk desk(kFlat);
  desk.session.point_at(desk.pixel_of({0, 0.4}));
  const Shot shot = desk.session.shot();
  CHECK(length(shot.aims.at(0).ray.direction - normalized({1.3, 0.4})) < 1e-9);
  CHECK(shot.aims[0].point);
  desk.session.wheel(-3);
  CHECK(desk.session.shot().plot.max_hits == shot.plot.max_hits - 3);
  desk.session.wheel(-1000);
  CHECK(desk.session.shot().plot.max_hits == 0);
}

TEST_CASE("dragged lights, groups and cameras are written as they were seen") {
  Desk desk(kFlat);
  desk.drag(desk.pixel_of({0.3, 0.35}), desk.pixel_of({-0.2, 0.6}));
  desk.drag(desk.pixel_of({0.3, -0.5}), desk.pixel_of({0.4, -0.4}));
  desk.drag(desk.pixel_of({-1.3, 0}), desk.pixel_of({-0.6, -0.6}));
  desk.session.press(Key::write_flight);
  for (const Scene& scene : {desk.scene(), desk.flight().at(3)}) {
    CHECK(length(scene.spheres[0].center - Vec{-0.2, 0.6}) < 1e-9);
    CHECK(length(scene.spheres[3].center - Vec{0, -0.4}) < 1e-9);
    CHECK(length(scene.camera.position - Vec{-0.6, -0.6}) < 1e-9);
    CHECK(length(scene.camera.forward - normalized({1, 1})) < 1e-9);
  }
  CHECK(desk.box.read("scene.toml") == kFlat);
  desk.session.press(Key::undo_drags);
  CHECK(desk.scene().spheres[0].center == Vec{0.3, 0.35});
}

TEST_CASE("the camera flies, looks, zooms and turns through w") {
  Desk desk(kFourth);
  const Camera start = desk.camera();
  desk.hold(Key::forward, 1);
  desk.hold(Key::right, 1);
  CHECK(length(desk.camera().position - Vec{0.3, 0, 0.5}) < 1e-9);
  desk.drag({600, 300}, {700, 200});
  desk.drag({600, 300}, {700, 300});
  CHECK(desk.camera().forward[0] > 0.2);
  CHECK(desk.camera().forward[1] > 0.1);
  CHECK(std::abs(desk.camera().right[1]) < 1e-9);
  desk.session.wheel(2);
  CHECK(desk.camera().fov < start.fov);
  desk.hold(Key::toward_w, 2.25);
  CHECK(length(desk.camera().forward - Vec{0, 0, 0, 1}) < 1e-9);
  desk.session.press(Key::follow);
  CHECK(difference(desk.camera(), start) == 0);
}

TEST_CASE("a click marks a pixel, and a drag does not") {
  Desk desk(kDeep);
  desk.drag({320, 180}, {420, 180});
  CHECK(desk.session.shot().aims.empty());
  desk.drag({320, 180}, {320, 180});
  CHECK(desk.session.shot().aims.at(0).point == Vec{480.5, 270.5});
  desk.session.press(Key::escape);
  CHECK_FALSE(desk.session.closed());
  desk.session.press(Key::escape);
  CHECK(desk.session.closed());
}

TEST_CASE("time plays and scrubs, and at rest nothing is redrawn") {
  Desk desk(kDeep);
  Session& session = desk.session;
  session.press(Key::play);
  session.advance(12.5);
  CHECK(session.controls().time == Approx(2.5));
  session.press(Key::later);
  CHECK(session.controls().time == Approx(2.6));
  const Rect timeline = timeline_area(kWindow, true);
  desk.drag(timeline.at(0.1, 0.5), timeline.at(0.75, -5));
  CHECK(session.controls().time == Approx(7.5));

  const uint64_t version = session.shot_version();
  session.advance(1);
  session.point_at({10, 10});
  session.reload();
  CHECK(session.shot_version() == version);
  CHECK_FALSE(session.in_motion());
}

TEST_CASE("a flight passes through every key as it was seen") {
  const bool loop = GENERATE(false, true);
  const bool scrubs = GENERATE(false, true);
  Desk desk(GENERATE(kDeep, kFourth) + (loop ? "video.loop = true" : ""));
  std::mt19937 random(7);
  std::vector<Camera> seen;
  for (int i = 0; i < 6; ++i) {
    // The second turn is exactly about, which a plain curve cannot follow.
    const Vec turn = i == 1 ? Vec{720 * 180 / desk.camera().fov, 0}
                            : Vec{1.0 * (random() % 900), 1.0 * (random() % 300)};
    desk.drag({0, 0}, turn);
    if (i != 1) {
      desk.hold(Key::forward, 0.4);
      desk.hold(Key::toward_w, 0.7);
      desk.session.wheel(1);
    }
    desk.session.press(Key::drop_key);
    seen.push_back(desk.camera());
    for (int step = 0; scrubs && step < 10; ++step) desk.session.press(Key::later);
  }
  desk.session.keep_keys();
  REQUIRE(desk.written.size() == 1);
  const Film flight = desk.flight();
  const double gap = scrubs ? 1 : loop ? 10.0 / 6 : 2;
  for (size_t i = 0; i < seen.size(); ++i)
    CHECK(difference(flight.at(i * gap).camera, seen[i]) < 1e-6);
}

TEST_CASE("dropping a key leaves the preset's camera in charge until the keys are followed") {
  Desk desk(kDeep);
  const Camera keyed = desk.camera();
  desk.session.press(Key::drop_key);
  desk.session.press(Key::later);
  const Camera later = desk.camera();
  CHECK(difference(later, keyed) > 0.01);
  desk.session.press(Key::follow);
  CHECK(difference(desk.camera(), keyed) < 1e-9);
  desk.session.press(Key::follow);
  CHECK(difference(desk.camera(), later) == 0);
}

TEST_CASE("nothing is overwritten, and keys are written once") {
  Desk desk(kDeep);
  desk.session.keep_keys();
  CHECK(desk.written.empty());
  desk.box.write("scene-flight.toml", "mine");
  desk.session.press(Key::drop_key);
  desk.session.press(Key::write_flight);
  desk.session.keep_keys();
  CHECK(desk.box.files() == Words{"scene-flight-2.toml", "scene-flight.toml", "scene.toml"});
  CHECK(desk.box.read("scene-flight.toml") == "mine");

  desk.hold(Key::rise, 0.5);
  desk.session.press(Key::save_still);
  CHECK(difference(desk.stills.at(0).camera, desk.camera()) < 1e-9);
}

TEST_CASE("an edit is taken, and a broken one keeps the last good scene and the keys") {
  Desk desk(kDeep);
  FileWatch watch(desk.box / "scene.toml");
  CHECK(watch.changed());
  CHECK_FALSE(watch.changed());
  desk.session.press(Key::drop_key);
  const auto save = [&](const std::string& text) {
    desk.box.write("new", text);
    std::filesystem::rename(desk.box / "new", desk.box / "scene.toml");
    CHECK(watch.changed());
    desk.session.reload();
    return desk.session.controls().error;
  };
  CHECK(save("background = 0.5\n" + kDeep).empty());
  CHECK_THAT(save("backgruond = 1\n" + kDeep), ContainsSubstring("backgruond"));
  CHECK_THAT(save(kFlat), ContainsSubstring("dimensions"));
  CHECK(desk.scene().background == Rgb(0.5));
  CHECK(save(kDeep).empty());
  CHECK(desk.session.workpiece().keys().size() == 1);
}

TEST_CASE("the coarse size settles where frames take their time") {
  Pace pace;
  const auto settle = [&pace](double seconds_a_pixel) {
    for (int i = 0; i < 20; ++i) {
      const Size size = pace.coarse(kWindow);
      pace.record(size, seconds_a_pixel * size.width * size.height);
    }
    return pace.coarse(kWindow);
  };
  CHECK(settle(1e-9) == kWindow);
  CHECK(settle(0.018 / (320 * 180)).width == Approx(320).margin(3));
  CHECK(settle(0.05 / (256 * 144)).width == Approx(256).margin(3));
  CHECK(settle(0.08 / (128 * 72)).width == Approx(128).margin(3));

  // After a stall it recovers within twenty frames of motion, or at once from a full picture.
  const double quick = 0.018 / (640 * 360);
  CHECK(settle(1).width == Approx(64).margin(1));
  CHECK(settle(quick).width == Approx(640).margin(3));
  settle(1);
  pace.record(kWindow, quick * kWindow.width * kWindow.height);
  CHECK(pace.coarse(kWindow).width == Approx(640).margin(3));
}

TEST_CASE("the painter converges on the newest shot") {
  Desk desk(kDeep);
  desk.session.resize({320, 180});
  Painter painter(1);
  Shot shot = desk.session.shot();
  painter.show(shot);
  shot.scene = {};
  shot.scene.background = {1, 0, 0};
  painter.show(shot);
  CHECK(eventually([&] {
    const auto frame = painter.take();
    return frame && frame->finished && frame->rendered == Size{320, 180} &&
           frame->bitmap.pixels[1000] == 0xffff0000;
  }));
  CHECK(eventually([&] { return !painter.busy(); }));
}
