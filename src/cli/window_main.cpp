#include <algorithm>
#include <csignal>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "view/viewer.h"

namespace infinisphere::cli {
namespace {

void view(Arguments arguments, const Cancel& cancel) {
  ViewerOptions options{
      .time = time_of(arguments), .threads = threads_of(arguments), .wrote = announce};
  // It is read as the picture's size is, but is the window's alone: stills and flights keep the
  // preset's.
  if (arguments.has(Option::size)) options.size = load_preset(arguments).film.size;
  std::erase_if(arguments.given, [](const auto& given) { return given.first == Option::size; });
  // Closing the terminal must not lose dropped keys either.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
    std::signal(SIGHUP, [](int) { std::raise(SIGTERM); });
  run_viewer({find_preset(arguments.operand.value_or("")), overrides_of(arguments)}, options,
             cancel);
}

}  // namespace
}  // namespace infinisphere::cli

int main(int argc, char** argv) {
  using namespace infinisphere;
  return cli::run_program([&](const Cancel& cancel) {
    cli::view(cli::parse_arguments(cli::kView.syntax, {argv + 1, argv + argc}), cancel);
  });
}
