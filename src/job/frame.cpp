#include "job/frame.h"

#include <fmt/format.h>

#include "output/still.h"

namespace infinisphere {

void render_film(Renderer& renderer, const Film& film, double time, Picture& picture) {
  const int count = film.shutter > 0 ? shutter_moments(film.samples) : 1;
  const double open = film.shutter * film.frame_time(1);
  std::vector<Scene> moments;
  moments.reserve(count);
  for (int i = 0; i < count; ++i) moments.push_back(film.at(time + open * (i + 0.5) / count));
  renderer.render(moments, film.samples, picture);
}

std::filesystem::path write_still(const Film& film, double time, const Output& output,
                                  Quality quality, int threads, const Cancel& cancel) {
  Encoding encoding{&require_codec(output.path, false), film.size};
  encoding.quality = quality;
  check_encoding(encoding, output.path);
  prepare_output(output);

  Picture picture(film.size, encoding.layout());
  {
    Renderer renderer(threads, &cancel);  // its buffers make way for the file's
    render_film(renderer, film, time, picture);
  }
  const std::string bytes = encode_still(encoding, picture);
  stop_if(cancel);
  return write_file(output, bytes);
}

std::string fingerprint_of(const Film& film) {
  return fmt::format("{} samples={} shutter={} duration={} frames={}", film.fingerprint,
                     film.samples.value_or(0), film.shutter, film.duration, film.frame_count());
}

}  // namespace infinisphere
