#include <cmath>
#include <cstdlib>
#include <sstream>

#include "cli/arguments.h"
#include "cli/values.h"

using namespace infinisphere;
using namespace infinisphere::cli;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

template <class Work>
void unless_refused(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    require(std::string_view(error.what()).size() < 2000);
  }
}

// What a reader accepts is within the range that it promises.
void read_every_way(const std::string& text) {
  constexpr std::string_view kNames[] = {"dark", "light"};
  unless_refused([&] { require(std::abs(parse_integer(text, -5, 5)) <= 5); });
  unless_refused([&] { require(std::isfinite(parse_number(text))); });
  unless_refused([&] { require(parse_seconds(text) >= 0); });
  unless_refused([&] { require(parse_choice(text, kNames) < 2); });
  unless_refused([&] { require(!parse_assignment(text).first.empty()); });
  unless_refused([&] { require(parse_pixel(text).first >= 0); });
  unless_refused([&] {
    const auto [first, last] = parse_frames(text);
    require(0 <= first && first <= last);
  });
  unless_refused([&] {
    const auto [index, count] = parse_shard(text);
    require(0 <= index && index < count);
  });
  unless_refused([&] {
    const auto [first, last] = parse_sweep(text);
    require(std::isfinite(last - first));
  });
}

}  // namespace

// Each line is a word of a command that takes every option. Only `InputError` may be thrown.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::istringstream lines(std::string(data, data + size));
  std::vector<std::string> words;
  for (std::string word; std::getline(lines, word);) words.push_back(word);
  std::vector<const char*> pointers;
  for (const std::string& word : words) {
    read_every_way(word);
    pointers.push_back(word.c_str());
  }
  std::vector<Option> options;
  for (const OptionInfo& each : all_options()) options.push_back(each.option);
  unless_refused([&] {
    const Arguments arguments = parse_arguments({"all", "PRESET", "", options, ""}, pointers);
    require(arguments.operand || arguments.has(Option::help));
  });
  return 0;
}
