#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace infinisphere {

// Where a result goes.
struct Output {
  std::filesystem::path path;
  bool replace = true;  // if not, a name that is taken by then gives way to a free one
  std::vector<std::filesystem::path> inputs{};  // never replaced
};

// The file that the user `named`, or else a free name for `fallback`.
Output choose_output(const std::optional<std::string>& named,
                     const std::filesystem::path& fallback);

// `wanted` if nothing has that name; otherwise "aurora-2.mp4", "aurora-3.mp4" and so on.
std::filesystem::path free_name(const std::filesystem::path& wanted);

// Throws `InputError` if the output exists and is an input, or anything but a plain file.
void check_replaceable(const Output& output);

// That check; then creates missing folders, and throws `InputError` if it cannot write there.
// Since it changes the disk, call it after every other check.
void prepare_output(const Output& output);

// The file appears whole or not at all. Returns the name that it got.
std::filesystem::path write_file(const Output& output, std::string_view bytes);

// For messages: in quotes, and fit to print.
std::string in_quotes(const std::filesystem::path& path);

}  // namespace infinisphere
