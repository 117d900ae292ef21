#include <fmt/format.h>

#include <vector>

extern "C" {
#include <libavutil/avutil.h>
}

#include "base/text.h"
#include "cli/command.h"
#include "render/renderer.h"

namespace infinisphere::cli {
namespace {

using Words = std::span<const char* const>;

constexpr const Command* kCommands[] = {
    &kVideo, &kStill, &kPlot, &kTrace, &kView, &kCheck, &kPresets,
};

std::string overview() {
  std::string text =
      PROJECT_DESCRIPTION ".\n\nUsage:\n  infinisphere COMMAND [PRESET] [OPTION...]\n\n";
  for (const Command* command : kCommands) {
    const Syntax& syntax = command->syntax;
    text += fmt::format("  {:<16}{}\n", fmt::format("{} {}", syntax.name, syntax.operand),
                        syntax.summary);
  }
  return text + R"(
PRESET is a TOML file or the name of a built-in preset. Each command has its own --help, and
--version names the program's version, its SIMD target and FFmpeg's version.

Examples:
  infinisphere presets
  infinisphere video aurora
  infinisphere still aurora --time 3 -o aurora.png
  infinisphere plot circle --angle 20
)";
}

const Command& find_command(std::string_view name) {
  std::vector<std::string_view> names{"--help", "--version"};
  for (const Command* command : kCommands) {
    if (command->syntax.name == name) return *command;
    names.push_back(command->syntax.name);
  }
  const std::string hint = suggestion(name, names);
  throw InputError(fmt::format("unknown command '{}'{}", excerpt(name),
                               hint.empty() ? "; the command comes first, and 'infinisphere "
                                              "--help' lists them"
                                            : hint));
}

void dispatch(Words words, const Cancel& cancel) {
  if (words.empty()) throw InputError("no command given\n\n" + overview());
  const std::string_view first = words[0];
  const Words rest = words.subspan(1);
  if (first == "help" || first == "--help" || first == "-h") {
    fmt::print("{}", rest.empty() ? overview() : help_text(find_command(rest[0]).syntax));
  } else if (first == "--version") {
    if (!rest.empty()) throw InputError(fmt::format("unexpected argument '{}'", excerpt(rest[0])));
    fmt::print("infinisphere {}\nSIMD target: {}\nFFmpeg: {}\n", PROJECT_VERSION, simd_target(),
               av_version_info());
  } else {
    const Command& command = find_command(first);
    const Arguments arguments = parse_arguments(command.syntax, rest);
    if (arguments.has(Option::help)) {
      fmt::print("{}", help_text(command.syntax));
    } else {
      command.run(arguments, cancel);
    }
  }
}

}  // namespace
}  // namespace infinisphere::cli

int main(int argc, char** argv) {
  using namespace infinisphere;
  return cli::run_program([&](const Cancel& cancel) {
    cli::dispatch({argv + 1, argv + argc}, cancel);
  });
}
