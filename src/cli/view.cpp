#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "cli/command.h"
#include "output/files.h"

namespace infinisphere::cli {
namespace {

constexpr Option kOptions[] = {Option::size, Option::time, Option::threads};

// The window is a program of its own, beside this one, so that no other command loads SDL.
void run(const Arguments& arguments, const Cancel& /*cancel*/) {
  const std::filesystem::path program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("infinisphere-view");
  std::vector<std::string> words{program};
  for (const auto& [option, value] : arguments.given) {
    words.push_back(fmt::format("--{}", info(option).name));
    if (!info(option).value.empty()) words.push_back(value);
  }
  words.insert(words.end(), {"--", arguments.operand.value_or("")});
  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  execv(argv[0], argv.data());
  if (errno != ENOENT) throw std::system_error(errno, std::generic_category(), in_quotes(program));
  throw std::runtime_error(
      "this build has no window, since SDL2 was not found; install it (libsdl2-dev) and build "
      "again, or use 'infinisphere still'");
}

}  // namespace

const Command kView{
    {"view", "PRESET", "Open a live window", kOptions,
     R"(The keys are listed in the window. Saving the preset reloads it. --size is the window's first size,
1280x720 by default.

Examples:
  infinisphere view circle
  infinisphere view aurora --size 1080p --time 3
)"},
    run};

}  // namespace infinisphere::cli
