#include "preset/motions.h"
#include "preset/tables.h"

namespace infinisphere {
namespace {

MovingChecker read_checker(Section& table, MaterialKind kind) {
  const Field size = table["checker"];
  const Field color = table.only_if(size, !!size, "checker_color", "applies only with checker");
  return {read_number(size, 0, kPositive), read_color(color, 0, color_range(kind))};
}

}  // namespace

Range color_range(MaterialKind kind) {
  return kind == MaterialKind::mirror || kind == MaterialKind::glass ? kShare : kNotNegative;
}

MovingMaterial read_material(Section& table, const std::optional<Field>& color) {
  const Field material = table["material"];
  const auto kind = material.choice(MaterialKind::light, {"light", "matte", "mirror", "glass"});
  const bool light = kind == MaterialKind::light;
  constexpr std::string_view kLights = "applies only to a light";
  return {.kind = kind,
          .color = read_color(color.value_or(table["color"]), 1, color_range(kind)),
          .reflectance =
              read_color(table.only_if(material, light || kind == MaterialKind::matte,
                                       "reflectance", "applies only to a light or a matte surface"),
                         0, kShare),
          .intensity =
              read_number(table.only_if(material, light, "intensity", kLights), 1, kNotNegative),
          .limb = read_number(table.only_if(material, light, "limb", kLights), 0, kShare),
          .ior = read_number(
              table.only_if(material, kind == MaterialKind::glass, "ior", "applies only to glass"),
              1.5, {0.01, 100})};
}

void add_objects(const Field& field, size_t count) {
  field.context.objects += static_cast<int64_t>(count);
  if (field.context.objects > kMostObjects) {
    field.fail(fmt::format("brings the scene to {} objects, past the limit of {}",
                           field.context.objects, kMostObjects));
  }
}

MovingSphere read_sphere(const Field& field) {
  Section table(field);
  MovingSphere sphere{read_vector(table.required("center")), read_radius(table.required("radius")),
                      read_material(table)};
  table.finish();
  return sphere;
}

MovingTube read_tube(const Field& field) {
  Section table(field);
  MovingTube tube{read_vector(table.required("from")), read_vector(table.required("to")),
                  read_radius(table.required("radius")), read_material(table)};
  table.finish();
  return tube;
}

MovingBox read_box(const Field& field) {
  Section table(field);
  MovingBox box{read_vector(table.required("center")),
                read_sides(table.required("size")),
                read_rotate(table["rotate"]),
                read_material(table),
                {}};
  box.checker = read_checker(table, box.material.kind);
  table.finish();
  return box;
}

MovingPlane read_plane(const Field& field) {
  Section table(field);
  MovingPlane plane{read_vector(table.required("point")),
                    read_direction(table.required("normal"), {0, 1}),
                    read_material(table),
                    {}};
  plane.checker = read_checker(table, plane.material.kind);
  table.finish();
  if (plane.material.kind == MaterialKind::glass) {
    table["material"].fail("cannot be glass, as a plane has no inside; use a box");
  }
  return plane;
}

}  // namespace infinisphere
