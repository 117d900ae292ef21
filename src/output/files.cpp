#include "output/files.h"

#include <fmt/format.h>

#include "base/text.h"
#include "output/pending_file.h"

namespace infinisphere {

namespace fs = std::filesystem;

Output choose_output(const std::optional<std::string>& named, const fs::path& fallback) {
  return named ? Output{*named, true} : Output{free_name(fallback), false};
}

fs::path free_name(const fs::path& wanted) {
  fs::path name = wanted;
  std::error_code unreadable;  // which `prepare_output` reports
  for (int number = 2; fs::exists(fs::symlink_status(name, unreadable)); ++number) {
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
  return name;
}

void check_replaceable(const Output& output) {
  const auto refuse = [&](std::string_view reason) {
    throw InputError(fmt::format("cannot write {}: {}", in_quotes(output.path), reason));
  };
  std::error_code error;
  const fs::file_status status = fs::status(output.path, error);
  if (error == std::errc::no_such_file_or_directory) return;
  if (error) refuse(error.message());
  if (fs::is_directory(status)) refuse("it is a folder");
  if (!fs::is_regular_file(status)) refuse("it is not a plain file");
  for (const fs::path& input : output.inputs) {
    if (fs::equivalent(input, output.path, error)) refuse("it is an input of this command");
  }
}

void prepare_output(const Output& output) {
  check_replaceable(output);
  try {
    PendingFile::try_claim(output);
  } catch (const std::system_error& error) {
    const auto message =
        fmt::format("cannot write {}: {}", in_quotes(output.path), error.code().message());
    if (error.code() == std::errc::no_space_on_device) throw std::runtime_error(message);
    throw InputError(message);
  }
}

fs::path write_file(const Output& output, std::string_view bytes) {
  const auto file = PendingFile::claim(output);
  file->append(bytes);
  return file->commit();
}

std::string in_quotes(const fs::path& path) {
  // Cut apart, so that a long folder does not push the file's own name out of the message.
  const std::string name = path.filename().string();
  const std::string whole = path.string();
  return fmt::format("'{}{}'", excerpt(whole.substr(0, whole.size() - name.size())), excerpt(name));
}

}  // namespace infinisphere
