#include "film/layouts.h"
#include "preset/motions.h"
#include "preset/tables.h"

namespace infinisphere {
namespace {

Edges read_edges(const Field& field, const std::vector<Vec>& corners) {
  Section table(field);
  Edges edges{edges_of(corners), read_radius(table.required("radius")), read_material(table)};
  table.finish();
  add_objects(field, edges.ends.size());
  return edges;
}

std::vector<MovingColor> read_gradient(const Field& field, MaterialKind kind) {
  constexpr std::string_view kWhat = "a list of one or more colours";
  std::vector<MovingColor> colors;
  for (const Field& item : field.items(kWhat)) {
    colors.push_back(read_color(item, 1, color_range(kind)));
  }
  if (field && colors.empty()) field.expected(kWhat);
  return colors;
}

// At most one of them is present. An override of either takes the place of the preset's other.
std::pair<Field, Field> color_or_colors(Section& table) {
  const Field colors = table["colors"];
  const Field color = table.only_if(colors, !colors || !colors.overridden(), "color",
                                    "gives way to colors; give only one of them");
  return {color, table.only_if(color, !color, "colors",
                               "takes the place of color; give only one of them")};
}

std::vector<Vec> solid_places(const Field& field, GroupLayout layout) {
  const int needed = layout == GroupLayout::tesseract ? 4 : 3;
  if (field.context.dimensions < needed) {
    field.fail(fmt::format("\"{}\" needs {} dimensions, and the scene has {}",
                           field.word().value_or(""), needed, field.context.dimensions));
  }
  return corners_of(layout);
}

// Spaced for the largest members in the smallest cloud, so that they never overlap.
std::vector<Vec> cloud_places(const Field& field, int count, const Group& group, uint64_t seed) {
  const double radius = group.radius.highest;
  const double size = group.size.lowest;
  std::vector<Vec> places =
      cloud_layout(count, field.context.dimensions, radius / std::max(size, kTiny), seed);
  if (std::ssize(places) < count) {
    field.fail(
        fmt::format("is too many: {} balls of radius {:g} cannot fit in a cloud of size {:g}, "
                    "which is full at {}",
                    count, radius, size, places.size()));
  }
  return places;
}

}  // namespace

Group read_group(const Field& field) {
  using enum GroupLayout;
  Section table(field);
  const Field layout_field = table.required("layout");
  const GroupLayout layout =
      layout_field.choice(shell, {"shell", "ring", "spiral", "cloud", "tetrahedron", "cube",
                                  "octahedron", "dodecahedron", "icosahedron", "tesseract"});
  const bool solid = is_solid(layout);
  const Field count_field = solid
                                ? table.only_if(layout_field, false, "count",
                                                "does not apply to a solid, which has its corners")
                                : table.required("count");
  const auto count =
      static_cast<int>(count_field.integer(1, 1, kMostObjects, " (the limit on objects)"));
  const auto seed = table.only_if(layout_field, layout == cloud, "seed", "applies only to a cloud")
                        .integer(0, INT64_MIN, INT64_MAX);
  const Field edges =
      table.only_if(layout_field, solid, "edges", "applies only to a solid, such as a cube");

  Group group;
  group.windings = read_number(
      table.only_if(layout_field, layout == spiral, "windings", "applies only to a spiral"), 3);
  group.center = read_vector(table["center"]);
  group.size = read_number(table["size"], 0.7, kNotNegative);
  group.rotate = read_rotate(table["rotate"]);
  group.radius = read_radius(table.required("radius"));
  const auto [color, colors] = color_or_colors(table);
  group.material = read_material(table, color);
  group.colors = read_gradient(colors, group.material.kind);
  group.stagger = read_number(table["stagger"], 0);
  table.finish();

  const int dimensions = field.context.dimensions;
  if (solid) group.places = solid_places(layout_field, layout);
  add_objects(solid ? layout_field : count_field, solid ? group.places.size() : count);
  if (layout == shell) group.places = shell_layout(count, dimensions);
  if (layout == ring) group.places = ring_layout(count);
  if (layout == spiral) group.places = spiral_layout(count, dimensions, group.windings.at(0));
  if (layout == cloud) group.places = cloud_places(count_field, count, group, seed);
  if (edges) group.edges = read_edges(edges, group.places);
  return group;
}

}  // namespace infinisphere
