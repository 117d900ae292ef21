
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "cli/command.h"

namespace infinisphere::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;
constexpr int kInterrupted = 130;

Cancel cancel;
static_assert(Cancel::is_always_lock_free, "a signal handler sets it");

// A repeated signal is not treated as a harder one: `timeout` and Slurm send theirs twice.
void catch_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { cancel = true; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A limit on file size then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

int report(int status, const char* message) {
  std::fprintf(stderr, "infinisphere: %s\n", message);
  return status;
}

}  // namespace

int run_program(const std::function<void(const Cancel&)>& body) {
  catch_signals();
  try {
    body(cancel);
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return 0;
  } catch (const Interrupted& error) {
    return report(kInterrupted, error.what());
  } catch (const std::bad_alloc&) {
    return report(kFailed, "out of memory");
  } catch (const std::exception& error) {
    // A signal also breaks a wait for input or output.
    if (cancel) return report(kInterrupted, "interrupted");
    return report(dynamic_cast<const InputError*>(&error) ? kBadInput : kFailed, error.what());
  }
}

}  // namespace infinisphere::cli
