// povray_export PRESET [KEY=VALUE...] prints the preset's first frame as a POV-Ray 3.7 scene. It
// refuses what POV-Ray would draw differently.

#include <fmt/format.h>

#include "base/errors.h"
#include "preset/preset.h"

namespace infinisphere {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) throw InputError(fmt::format("cannot export {}", what));
}

template <class Triple>
std::string triple(const Triple& v) {
  return fmt::format("<{}, {}, {}>", v[0], v[1], v[2]);
}

std::string surface(const Rgb& color, const std::string& finish) {
  return fmt::format("pigment {{ rgb {} }} finish {{ ambient 0 {} }}", triple(color), finish);
}

std::string surface(const Material& material, const Sun& sun) {
  const std::string mirrored = "reflection { rgb " + triple(material.reflectance) + " }";
  switch (material.kind) {
    case MaterialKind::light:
      require(material.limb == 0, "limb");
      return surface(material.color * material.intensity, "diffuse 0 emission 1 " + mirrored);
    case MaterialKind::matte:
      return surface(material.color, fmt::format("diffuse {} emission {} {}", 1 - sun.ambient,
                                                 sun.ambient, mirrored));
    case MaterialKind::mirror:
      return surface(Rgb(), "diffuse 0 reflection { rgb " + triple(material.color) + " }");
    default:
      require(material.color == Rgb(1), "coloured glass");
      return fmt::format(
          "pigment {{ rgbt 1 }} finish {{ ambient 0 diffuse 0 reflection {{ 0, 1 fresnel on }} "
          "conserve_energy }} interior {{ ior {} }}",
          material.ior);
  }
}

void print_setting(const Scene& scene, Size size) {
  const Camera& camera = scene.camera;
  require(scene.dimensions == 3 && camera.projection == Projection::perspective,
          "any view but a 3D perspective");
  require(scene.look.exposure == 0 && scene.look.bloom == 0 && scene.look.hue_shift == 0 &&
              scene.look.tonemap == Tonemap::clip,
          "a look");
  // Light under the bailout is at most two codes, the tolerance of the comparison.
  fmt::print(
      "#version 3.7;\nglobal_settings {{ assumed_gamma 1 max_trace_level {} adc_bailout 0.0005 "
      "}}\n",
      std::min(scene.max_bounces.value_or(255), 255) + 1);
  const double pitch = 2 * std::tan(radians(camera.fov) / 2) / std::min(size.width, size.height);
  fmt::print("camera {{ location {} direction {} right {} up {} }}\n", triple(camera.position),
             triple(camera.forward), triple(camera.right * (pitch * size.width)),
             triple(camera.up * (pitch * size.height)));
  fmt::print("background {{ rgb {} }}\n", triple(scene.background));
  if (scene.shell) {
    require(length(camera.position) < scene.shell->radius, "a camera outside the shell");
    const Material wall{.kind = MaterialKind::mirror, .color = scene.shell->reflectance};
    fmt::print("sphere {{ 0, {} hollow no_shadow {} }}\n", scene.shell->radius, surface(wall, {}));
  }
}

void print_objects(const Scene& scene) {
  bool sunlit = false;
  const auto print = [&](const std::string& shape, const Material& material) {
    sunlit |= material.kind == MaterialKind::matte;
    fmt::print("{} {} }}\n", shape, surface(material, scene.sun));
  };
  for (const Sphere& s : scene.spheres)
    print(fmt::format("sphere {{ {}, {}", triple(s.center), s.radius), s.material);
  for (const Tube& tube : scene.tubes) {
    require(tube.material.kind != MaterialKind::glass, "a glass tube");
    print(fmt::format("union {{ cylinder {{ {0}, {1}, {2} open }} sphere {{ {0}, {2} }} sphere {{ "
                      "{1}, {2} }}",
                      triple(tube.from), triple(tube.to), tube.radius),
          tube.material);
  }
  for (const Box& box : scene.boxes) {
    require(box.checker.size == 0 && box.axes == kIdentity, "a checkered or turned box");
    print(fmt::format("box {{ {}, {}", triple(box.center - box.size / 2),
                      triple(box.center + box.size / 2)),
          box.material);
  }
  for (const Plane& plane : scene.planes) {
    require(plane.checker.size == 0, "a checkered plane");
    print(fmt::format("plane {{ {}, {}", triple(plane.normal), dot(plane.point, plane.normal)),
          plane.material);
  }
  if (sunlit) {
    fmt::print("light_source {{ {} rgb 1 parallel point_at 0 }}\n",
               triple(scene.sun.direction * 1e4));
  }
}

}  // namespace
}  // namespace infinisphere

int main(int argc, char** argv) try {
  using namespace infinisphere;
  require(argc > 1, "without a preset");
  std::vector<Override> overrides;
  for (int i = 2; i < argc; ++i) overrides.push_back({"--set", argv[i]});
  const Film film = load_film(find_preset(argv[1]), overrides);
  const Scene scene = film.at(0);
  print_setting(scene, film.size);
  print_objects(scene);
} catch (const std::exception& error) {
  std::fprintf(stderr, "povray_export: %s\n", error.what());
  return 2;
}
