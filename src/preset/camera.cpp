#include "preset/motions.h"
#include "preset/tables.h"

namespace infinisphere {
namespace {

struct AimFields {
  Field position;
  Field look_at;
  Field up;
  Field over;
};

[[noreturn]] void refuse(const AimFields& fields, const AimFault& fault) {
  const Context& context = fields.position.context;
  const std::string when = context.when(fault.tau);
  if (fault.axis == AimFault::Axis::over) {
    fields.over.fail(
        fmt::format("lies along the line of sight {}; leave it out to have it carried", when));
  }
  if (fault.axis == AimFault::Axis::up) {
    fields.up.fail(fmt::format("lies along the line of sight{} {}; leave it out to have it carried",
                               context.dimensions == 4 ? " or over" : "", when));
  }
  if (fields.look_at.word()) {
    fields.look_at.fail(fmt::format("is \"ahead\", but the camera is not moving {}", when));
  }
  fields.position.fail(fmt::format("is at its look_at{} {}, so it faces no way",
                                   fields.look_at ? "" : " (the origin)", when));
}

Flight read_flight(const AimFields& fields) {
  CameraAim aim;
  aim.position = read_vector(fields.position);
  if (const auto word = fields.look_at.word()) {
    if (word != "ahead") fields.look_at.expected("a point or \"ahead\"");
  } else {
    aim.look_at = read_vector(fields.look_at);
  }
  if (fields.up) aim.up = read_direction(fields.up, {});
  if (fields.over) aim.over = read_direction(fields.over, {});
  const Context& context = fields.position.context;
  try {
    return {std::move(aim), context.dimensions, context.loop};
  } catch (const AimFault& fault) {
    refuse(fields, fault);
  }
}

}  // namespace

MovingCamera read_camera(const Field& field) {
  using enum Projection;
  Section table(field);
  const auto from_3d = [&](std::string_view key) {
    return table.only_if(field.context.dimensions > 2, key, "does not apply in 2 dimensions");
  };
  const auto in_4d = [&](std::string_view key) {
    return table.only_if(field.context.dimensions == 4, key, "applies only in 4 dimensions");
  };
  const AimFields aim{table.required("position"), table["look_at"], from_3d("up"), in_4d("over")};

  MovingCamera camera;
  camera.pitch = read_number(from_3d("pitch"), 0);
  camera.roll = read_number(from_3d("roll"), 0);
  const Field projection = table["projection"];
  camera.projection =
      projection.choice(perspective, {"perspective", "fisheye", "equirect", "parallel"});
  const bool dome = camera.projection == fisheye;
  const Field fov = table.only_if(projection, dome || camera.projection == perspective, "fov",
                                  "applies only to the perspective and fisheye projections");
  camera.fov = read_number(fov, dome ? 180 : 70, {0.1, dome ? 360. : 179.});
  camera.width = read_number(table.only_if(projection, camera.projection == parallel, "width",
                                           "applies only to the parallel projection"),
                             2, kPositive);
  camera.view = in_4d("view").choice(View::slice, {"slice", "average", "nearest", "first"});
  camera.fan = static_cast<int>(in_4d("fan").integer(100, 1, kMostSamples));
  camera.fan_angle = read_number(in_4d("fan_angle"), 60, {0, 179});
  table.finish();
  camera.flight = read_flight(aim);
  return camera;
}

}  // namespace infinisphere
