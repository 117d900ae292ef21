#include "view/files.h"

#include <sys/stat.h>

#include <utility>

#include "job/frame.h"
#include "output/files.h"
#include "output/still.h"

namespace infinisphere {

bool FileWatch::changed() {
  struct stat status {};
  Stamp now{};
  if (stat(file_.c_str(), &status) == 0) {
    now = {static_cast<int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
           status.st_ctim.tv_nsec};
  }
  return std::exchange(last_, now) != now;
}

std::filesystem::path save_still(const Film& film, double time, const std::filesystem::path& wanted,
                                 int threads, const Cancel& cancel) {
  const Output output = choose_output({}, wanted);
  prepare_output(output);
  const Encoding encoding{&require_codec(wanted, false), film.size};
  Picture picture(film.size, encoding.layout());
  Renderer renderer(threads, &cancel);
  render_film(renderer, film, time, picture);
  return write_file(output, encode_still(encoding, picture));
}

}  // namespace infinisphere
