#include "base/text.h"
#include "preset/motions.h"
#include "preset/tables.h"

namespace infinisphere {
namespace {

// As one line, with a space for each control character.
std::string read_description(const Field& field) {
  if (!field) return "";
  if (!field.node->is_string()) field.expected("text in quotes");
  std::string text = field.node->as_string()->get();
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < 0x20 || c == 0x7f; }, ' ');
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

template <class Read>
auto read_each(const Field& field, Read read) {
  const std::vector<Field> items = field.items(fmt::format("tables headed [[{}]]", field.path));
  std::vector<decltype(read(field))> objects;
  objects.reserve(std::min<size_t>(items.size(), kMostObjects));
  for (const Field& item : items) objects.push_back(read(item));
  return objects;
}

Film read_film(Context& context) {
  Section root({context, &context.document.root, ""});
  const Field description = root["description"];
  const Field dimensions = root["dimensions"];
  const Field background = root["background"];
  const Field shell = root["shell"];
  const Field sun = root["sun"];
  const Field spheres = root["sphere"];
  const Field tubes = root["tube"];
  const Field boxes = root["box"];
  const Field planes = root["plane"];
  const Field groups = root["group"];
  const Field camera = root["camera"];
  const Field render = root["render"];
  const Field look = root["look"];
  const Field video = root["video"];
  root.finish();

  Film film;
  MovingScene moving;
  film.description = read_description(description);
  moving.dimensions = context.dimensions = static_cast<int>(dimensions.integer(3, 2, 4));
  read_video(video, film);
  for (const Field* list : {&spheres, &tubes, &boxes, &planes}) {
    if (*list && list->node->is_array()) add_objects(*list, list->node->as_array()->size());
  }
  moving.background = read_color(background, 0, kNotNegative);
  moving.shell = read_shell(shell);
  moving.sun = read_sun(sun);
  moving.spheres = read_each(spheres, read_sphere);
  moving.tubes = read_each(tubes, read_tube);
  moving.boxes = read_each(boxes, read_box);
  moving.planes = read_each(planes, read_plane);
  moving.groups = read_each(groups, read_group);
  moving.camera = read_camera(camera);
  moving.look = read_look(look);
  read_render(render, film, moving);
  moving.object_count = static_cast<int>(context.objects);
  moving.pace = context.pace;
  film.moving = std::make_shared<MovingScene>(std::move(moving));
  return film;
}

struct Loaded {
  Film film;
  std::string text;
};

Loaded load(const PresetSource& source, std::span<const Override> overrides) {
  Document document = parse_document(source);
  apply_overrides(document, overrides);
  Context context{document};
  Film film = read_film(context);
  std::string text =
      canonical_text(document.root, context.dropped, context.written_duration, context.duration);
  film.fingerprint = digest(text);
  return {std::move(film), std::move(text)};
}

}  // namespace

Film load_film(const PresetSource& source, std::span<const Override> overrides) {
  return load(source, overrides).film;
}

std::string preset_text(const PresetSource& source, std::span<const Override> overrides) {
  const auto [film, text] = load(source, overrides);
  return fmt::format("description = {}\n{}", toml_string(film.description), text);
}

std::string description_of(const PresetSource& source) {
  const Document document = parse_document(source);
  Context context{document};
  return read_description({context, document.root.get("description"), "description"});
}

}  // namespace infinisphere
