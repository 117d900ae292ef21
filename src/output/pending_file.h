#pragma once

#include <cstdio>
#include <memory>

#include "base/errors.h"
#include "output/files.h"

namespace infinisphere {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Opens `path`, creating it and its folder, with a lock that lasts until the file is closed or the
// process dies. Null if another holds it. Whoever holds the lock alone may rename or remove it.
File try_lock(const std::filesystem::path& path, bool shared = false);

// A short sleep between tries at a lock.
void pause_for_lock(const Cancel& cancel);

// Up to `count` bytes from the end of a file; none if it cannot be read.
std::string tail_of(const std::filesystem::path& path, size_t count);

// An output in the making: a hidden, locked file beside it, which is removed unless committed. Its
// name follows from the output's, so the next run clears up after one that was killed.
class PendingFile {
 public:
  // Null if another process is making that output.
  static std::unique_ptr<PendingFile> try_claim(const Output& output);
  static std::unique_ptr<PendingFile> claim(const Output& output, const Cancel& cancel = false);

  PendingFile(Output output, std::filesystem::path temporary, File file);
  PendingFile(const PendingFile&) = delete;
  ~PendingFile();

  // For libraries that open the file by name.
  const std::filesystem::path& temporary() const { return temporary_; }
  const std::filesystem::path& destination() const { return output_.path; }

  void append(std::string_view bytes);

  // Waits until the contents would survive a power cut.
  void sync();

  // Puts the file in place, and returns the name that it got.
  std::filesystem::path commit();

 private:
  Output output_;
  std::filesystem::path temporary_;
  File file_;
};

}  // namespace infinisphere
