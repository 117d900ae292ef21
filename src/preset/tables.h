#pragma once

#include "film/moving_scene.h"
#include "preset/field.h"

// One reader for each kind of table. The call that reads a key is its one declaration: its name,
// its default and its range.
namespace infinisphere {

MovingSphere read_sphere(const Field& field);
MovingTube read_tube(const Field& field);
MovingBox read_box(const Field& field);
MovingPlane read_plane(const Field& field);
Group read_group(const Field& field);
MovingCamera read_camera(const Field& field);

// A `color`, if given, stands in for the table's.
MovingMaterial read_material(Section& table, const std::optional<Field>& color = {});
Range color_range(MaterialKind kind);

// Counts objects against the limit, before they are made.
void add_objects(const Field& field, size_t count);

// Sets the film's duration, rate and looping, and the context's.
void read_video(const Field& field, Film& film);

void read_render(const Field& field, Film& film, MovingScene& moving);
MovingLook read_look(const Field& field);
std::optional<MovingShell> read_shell(const Field& field);
MovingSun read_sun(const Field& field);

}  // namespace infinisphere
