#include "view/file_watch.h"

#include <sys/stat.h>

#include <utility>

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

}  // namespace infinisphere
