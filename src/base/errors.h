#pragma once

#include <atomic>
#include <stdexcept>

namespace infinisphere {

// A bad command line or preset: exit status 2. Any other exception is a failure while running.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Work was stopped through its `Cancel` flag: exit status 130.
struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Set from a signal handler or another thread; long work polls it and throws `Interrupted`.
using Cancel = std::atomic<bool>;

inline void stop_if(const Cancel& cancel) {
  if (cancel) throw Interrupted("interrupted");
}

}  // namespace infinisphere
