#include "view/workpiece.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "output/files.h"

namespace infinisphere {
namespace {

template <class Object>
const Object& find_object(const std::vector<Object>& objects, const Label& label) {
  const auto found =
      std::ranges::find_if(objects, [&](const Object& o) { return move_together(o.label, label); });
  if (found == objects.end()) throw InputError(name_of(label) + " is no longer in the preset");
  return *found;
}

}  // namespace

Workpiece::Workpiece(PresetSource source, std::vector<Override> overrides)
    : source_(std::move(source)), given_(std::move(overrides)) {
  load();
}

std::vector<Override> Workpiece::overrides(const std::vector<CameraKey>& keys) const {
  std::vector<Override> all = given_;
  all.insert(all.end(), moves_.begin(), moves_.end());
  if (!keys.empty()) std::ranges::move(flight_overrides(keys, unflown_), std::back_inserter(all));
  return all;
}

void Workpiece::load() {
  unflown_ = load_film(source_, overrides({}));
  film_ = keys_.empty() ? unflown_ : load_film(source_, overrides(keys_));
}

void Workpiece::replace_source(PresetSource source) {
  Workpiece next(std::move(source), given_);
  if (!keys_.empty() && next.film_.dimensions() != film_.dimensions()) {
    throw InputError("the camera keys are for other dimensions; write the flight and remove them");
  }
  if (!moves_.empty()) {
    try {
      next.moves_ = moves_;
      next.load();
    } catch (const InputError&) {
      next.moves_.clear();
    }
  }
  next.set_keys(keys_);
  *this = std::move(next);
}

void Workpiece::set_keys(std::vector<CameraKey> keys) {
  film_ = keys.empty() ? unflown_ : load_film(source_, overrides(keys));
  keys_ = std::move(keys);
}

void Workpiece::move(const Label& object, const Vec& shift, double time) {
  const Scene scene = unflown_.at(time);
  Workpiece next = *this;
  const auto set = [&](std::string_view table, std::string_view key, const Vec& point) {
    next.moves_.push_back(
        set_vector(fmt::format("{}.{}.{}", table, object.index, key), point, scene.dimensions));
  };
  switch (object.table) {
    case Label::Table::sphere:
      set("sphere", "center", find_object(scene.spheres, object).center + shift);
      break;
    case Label::Table::tube:
      set("tube", "from", find_object(scene.tubes, object).from + shift);
      set("tube", "to", find_object(scene.tubes, object).to + shift);
      break;
    case Label::Table::box:
      set("box", "center", find_object(scene.boxes, object).center + shift);
      break;
    case Label::Table::plane:
      set("plane", "point", find_object(scene.planes, object).point + shift);
      break;
    case Label::Table::group:
    case Label::Table::group_edge: {
      // A scene has only the members. Their offset from a group at the origin is its centre.
      set("group", "center", {});
      const Scene centred = load_film(source_, next.overrides({})).at(time);
      set("group", "center",
          find_object(scene.spheres, object).center - find_object(centred.spheres, object).center +
              shift);
    }
  }
  next.load();
  *this = std::move(next);
}

void Workpiece::undo_moves() {
  Workpiece next(source_, given_);
  next.set_keys(keys_);
  *this = std::move(next);
}

Film Workpiece::film_from(const Camera& camera) const {
  return load_film(source_, overrides({{0, camera}}));
}

std::filesystem::path Workpiece::write(const std::filesystem::path& folder,
                                       const std::optional<Camera>& camera) const {
  const std::string text = preset_text(
      source_, overrides(keys_.empty() && camera ? std::vector<CameraKey>{{0, *camera}} : keys_));
  const Output output = choose_output({}, folder / (source_.name + "-flight.toml"));
  prepare_output(output);
  return write_file(output, text);
}

bool move_together(const Label& a, const Label& b) {
  const auto table = [](const Label& label) { return std::min(label.table, Label::Table::group); };
  return table(a) == table(b) && a.index == b.index;
}

void shift_objects(Scene& scene, const Label& object, const Vec& shift) {
  const auto shift_each = [&](auto& objects, auto point) {
    for (auto& each : objects) {
      if (move_together(each.label, object)) each.*point = each.*point + shift;
    }
  };
  shift_each(scene.spheres, &Sphere::center);
  shift_each(scene.tubes, &Tube::from);
  shift_each(scene.tubes, &Tube::to);
  shift_each(scene.boxes, &Box::center);
  shift_each(scene.planes, &Plane::point);
}

}  // namespace infinisphere
