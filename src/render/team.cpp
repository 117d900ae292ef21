#include "render/team.h"

#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <fstream>

#include "render/renderer.h"

namespace infinisphere {
namespace {

// Idle OpenMP threads spin, on cores that the encoder needs. The policy is read in the library's
// own constructor, which this one precedes if the library is linked statically.
[[gnu::constructor(101)]] void let_idle_threads_sleep() { setenv("OMP_WAIT_POLICY", "passive", 0); }

}  // namespace

void Team::run(int count, int chunk, const std::function<void(int, int)>& work) const {
  // An exception that left the parallel region would abort the program.
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic, chunk) num_threads(threads) if (count > chunk)
  for (int index = 0; index < count; ++index) {
    try {
      if (!cancel || !*cancel) work(index, omp_get_thread_num());
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  if (cancel) stop_if(*cancel);
}

int default_threads() {
  const int threads = omp_get_max_threads();
  if (std::getenv("OMP_NUM_THREADS")) return threads;
  // OpenMP knows the affinity mask, but not a container's quota. With none, the file says "max".
  long quota = 0;
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && quota > 0 && period > 0) {
    return static_cast<int>(std::min<long>(threads, (quota + period - 1) / period));
  }
  return threads;
}

}  // namespace infinisphere
