#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "view/camera_keys.h"

namespace infinisphere {

// A preset, and the changes made to it in the window. A change that would not load throws
// `InputError`, and leaves it as it was.
class Workpiece {
 public:
  Workpiece(PresetSource source, std::vector<Override> overrides);

  const PresetSource& source() const { return source_; }
  const std::vector<CameraKey>& keys() const { return keys_; }
  // With the moved objects; and, if asked and there are any, with the camera on its keys.
  const Film& film(bool on_keys) const { return on_keys ? film_ : unflown_; }

  // Takes new text. Moves that no longer apply to it are dropped; keys never are.
  void replace_source(PresetSource source);

  void set_keys(std::vector<CameraKey> keys);

  // Pins the object, or the whole of its group, `shift` from where it is at `time`.
  void move(const Label& object, const Vec& shift, double time);
  void undo_moves();

  // The film with its camera held where `camera` is.
  Film film_from(const Camera& camera) const;

  // A preset with every change, under a free name in `folder`. With no keys, a camera that is given
  // is held still.
  std::filesystem::path write(const std::filesystem::path& folder,
                              const std::optional<Camera>& camera) const;

 private:
  std::vector<Override> overrides(const std::vector<CameraKey>& keys) const;
  void load();

  PresetSource source_;
  std::vector<Override> given_;
  std::vector<Override> moves_;
  std::vector<CameraKey> keys_;
  Film unflown_;  // without the keys
  Film film_;
};

// Whether a drag of one moves the other: the same object, or members of one group.
bool move_together(const Label& a, const Label& b);

void shift_objects(Scene& scene, const Label& object, const Vec& shift);

}  // namespace infinisphere
