#include "cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

// Its regular expressions cost time at every start, and overflow the stack on a long argument.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

#include "base/text.h"

namespace infinisphere::cli {
namespace {

constexpr size_t kLongestArgument = 16384;
constexpr size_t kHelpColumns = 100;

bool takes(const Syntax& syntax, Option option) {
  return option == Option::set || option == Option::quiet || option == Option::help ||
         std::ranges::count(syntax.options, option) > 0;
}

// Values are all read as text, since cxxopts misreads numbers and splits lists at commas.
cxxopts::Options declare(const Syntax& syntax) {
  cxxopts::Options options(fmt::format("infinisphere {}", syntax.name),
                           fmt::format("{}.\n", syntax.summary));
  options.custom_help(fmt::format("{} [OPTION...]", syntax.operand))
      .set_width(kHelpColumns)
      .allow_unrecognised_options();
  for (const OptionInfo& o : all_options()) {
    if (!takes(syntax, o.option)) continue;
    const std::shared_ptr<cxxopts::Value> value =
        o.value.empty() ? cxxopts::value<bool>() : cxxopts::value<std::string>();
    options.add_options()(
        o.letter.empty() ? std::string(o.name) : fmt::format("{},{}", o.letter, o.name),
        std::string(o.help), value, std::string(o.value));
  }
  return options;
}

const OptionInfo* find_option(std::string_view word) {
  word = word.substr(0, word.find('='));
  for (const OptionInfo& o : all_options()) {
    if (word.starts_with("--") ? word.substr(2) == o.name
                               : word.size() == 2 && word[0] == '-' && word.substr(1) == o.letter) {
      return &o;
    }
  }
  return nullptr;
}

// A negative number does not.
bool looks_like_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && std::strchr("0123456789.", word[1]) == nullptr;
}

[[noreturn]] void refuse_missing_value(const OptionInfo& o) {
  throw InputError(fmt::format("--{0} needs a value: --{0} {1}", o.name, o.value));
}

[[noreturn]] void refuse_option(const Syntax& syntax, std::string_view word) {
  if (const OptionInfo* known = find_option(word); known && !takes(syntax, known->option)) {
    throw InputError(fmt::format("--{0} does not apply to '{1}'; see 'infinisphere {1} --help'",
                                 known->name, syntax.name));
  }
  std::vector<std::string> names;
  for (const OptionInfo& o : all_options()) {
    if (takes(syntax, o.option)) names.push_back(fmt::format("--{}", o.name));
  }
  const std::string hint = suggestion(word.substr(0, word.find('=')),
                                      std::vector<std::string_view>(names.begin(), names.end()));
  throw InputError(fmt::format(
      "unknown option '{}'{}", excerpt(word),
      hint.empty() ? fmt::format("; see 'infinisphere {} --help'", syntax.name) : hint));
}

// Faults that cxxopts lets pass or words poorly. It would read "-size" as -s -i -z -e.
void check_spelling(const Syntax& syntax, std::span<const char* const> words) {
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word.size() < 2 || word[0] != '-') continue;
    const OptionInfo* o = find_option(word);
    const bool joined = word.find('=') != word.npos;
    if (!o || !takes(syntax, o->option) || (joined && word[1] != '-')) refuse_option(syntax, word);
    if (o->value.empty()) {
      if (joined) throw InputError(fmt::format("--{} takes no value", o->name));
    } else if (joined) {
      if (word.find('=') + 1 == word.size()) refuse_missing_value(*o);
    } else if (++i == words.size() || *words[i] == '\0') {
      refuse_missing_value(*o);
    } else if (looks_like_option(words[i])) {
      throw InputError(fmt::format("{} needs a value ({}), but is followed by '{}'", word, o->value,
                                   excerpt(words[i])));
    }
  }
}

}  // namespace

std::optional<std::string> Arguments::text(Option option) const {
  std::optional<std::string> last;
  for (const auto& [which, value] : given) {
    if (which == option) last = value;
  }
  return last;
}

void Arguments::refuse(Option option, std::string_view value, std::string_view reason) {
  throw InputError(fmt::format("--{} {}: {}", info(option).name, excerpt(value), reason));
}

Arguments parse_arguments(const Syntax& syntax, std::span<const char* const> words) {
  for (const std::string_view word : words) {
    if (word.size() <= kLongestArgument) continue;
    throw InputError(fmt::format("an argument of {} bytes is too long; the limit is {}: '{}'",
                                 word.size(), kLongestArgument, excerpt(word)));
  }
  const auto end_of_options = std::ranges::find(words, std::string_view("--"));
  check_spelling(syntax, {words.begin(), end_of_options});

  std::vector<const char*> argv{"infinisphere"};
  argv.insert(argv.end(), words.begin(), words.end());
  cxxopts::Options options = declare(syntax);
  const cxxopts::ParseResult result = options.parse(static_cast<int>(argv.size()), argv.data());

  Arguments arguments;
  for (const cxxopts::KeyValue& pair : result.arguments()) {
    arguments.given.emplace_back(find_option("--" + pair.key())->option, pair.value());
  }
  if (arguments.has(Option::help)) return arguments;

  const std::vector<std::string>& operands = result.unmatched();
  if (operands.size() > 1) {
    throw InputError(fmt::format("unexpected argument '{}' after '{}'; '{}' takes one preset",
                                 excerpt(operands[1]), excerpt(operands[0]), syntax.name));
  }
  if (!operands.empty()) {
    arguments.operand = operands[0];
  } else if (!syntax.operand.starts_with('[')) {
    throw InputError(fmt::format(
        "'{}' needs a preset: a TOML file, or a name from 'infinisphere presets'", syntax.name));
  }
  return arguments;
}

std::string help_text(const Syntax& syntax) {
  return fmt::format("{}\n{}", declare(syntax).help(), syntax.notes);
}

}  // namespace infinisphere::cli
