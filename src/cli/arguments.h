#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "cli/options.h"

namespace infinisphere::cli {

// What the command line and the help need to know of a command.
struct Syntax {
  std::string_view name;
  std::string_view operand;  // such as "PRESET"; in brackets if it may be left out
  std::string_view summary;
  std::span<const Option> options;  // besides --set, --quiet and --help, which all commands take
  std::string_view notes;           // the end of the help, with examples
};

// One command's arguments, as text.
struct Arguments {
  std::optional<std::string> operand;
  std::vector<std::pair<Option, std::string>> given;  // in order

  bool has(Option option) const { return text(option).has_value(); }

  // The last value given.
  std::optional<std::string> text(Option option) const;

  // Every value given, through a reader from cli/values.h or any other that throws `InputError`.
  template <class Reader>
  auto all(Option option, Reader read) const {
    std::vector<decltype(read(std::string_view()))> values;
    for (const auto& [which, value] : given) {
      if (which != option) continue;
      try {
        values.push_back(read(value));
      } catch (const InputError& error) {
        refuse(option, value, error.what());
      }
    }
    return values;
  }

  // The last of them.
  template <class Reader>
  auto get(Option option, Reader read) const {
    auto values = all(option, read);
    return values.empty() ? std::nullopt : std::optional(std::move(values.back()));
  }

  // Throws "--name value: reason".
  [[noreturn]] static void refuse(Option option, std::string_view value, std::string_view reason);
};

// `words` are those after the command's name.
Arguments parse_arguments(const Syntax& syntax, std::span<const char* const> words);

std::string help_text(const Syntax& syntax);

}  // namespace infinisphere::cli
