#include "output/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "base/text.h"

namespace infinisphere {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kAsUmaskAllows = 0666;
constexpr int kTriesAtFolder = 5;

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot write " + in_quotes(path));
}

File open_or_create(const fs::path& path) {
  // A run that finishes removes its empty folder of segments, perhaps just after it is made here.
  for (int tries = 0;; ++tries) {
    const int descriptor =
        ::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, kAsUmaskAllows);
    if (descriptor >= 0) return File(fdopen(descriptor, "r+b"));
    if (errno != ENOENT || tries == kTriesAtFolder) fail(path.parent_path());
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) fail(path.parent_path(), error.value());
  }
}

bool still_named(const File& file, const fs::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(fileno(file.get()), &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

// A link is written through, not replaced.
fs::path real_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

// Takes the name with an empty file, which is the one atomic way that every file system has.
fs::path reserve_free_name(const fs::path& wanted) {
  while (true) {
    fs::path name = free_name(wanted);
    if (File(std::fopen(name.c_str(), "wx"))) return name;
    if (errno != EEXIST) fail(name);
  }
}

}  // namespace

File try_lock(const fs::path& path, bool shared) {
  while (true) {
    File file = open_or_create(path);
    if (flock(fileno(file.get()), (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) return nullptr;
      throw std::system_error(errno, std::generic_category(), "cannot lock " + in_quotes(path));
    }
    // The last holder may have moved the file between the opening and the locking.
    if (still_named(file, path)) return file;
  }
}

void pause_for_lock(const Cancel& cancel) {
  stop_if(cancel);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

std::string tail_of(const fs::path& path, size_t count) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) return {};
  std::string tail(std::min<uintmax_t>(size, count), '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(size - tail.size());
  return file.read(tail.data(), tail.size()) ? tail : std::string();
}

std::unique_ptr<PendingFile> PendingFile::try_claim(const Output& output) {
  fs::path temporary = real_path(output.path);
  temporary.replace_filename(
      fmt::format(".infinisphere-{}.tmp", digest(temporary.filename().string())));
  File file = try_lock(temporary);
  if (!file) return nullptr;
  if (ftruncate(fileno(file.get()), 0) != 0) fail(output.path);
  return std::make_unique<PendingFile>(output, std::move(temporary), std::move(file));
}

std::unique_ptr<PendingFile> PendingFile::claim(const Output& output, const Cancel& cancel) {
  while (true) {
    if (auto file = try_claim(output)) return file;
    pause_for_lock(cancel);
  }
}

PendingFile::PendingFile(Output output, fs::path temporary, File file)
    : output_(std::move(output)), temporary_(std::move(temporary)), file_(std::move(file)) {}

PendingFile::~PendingFile() {
  if (file_) unlink(temporary_.c_str());
}

void PendingFile::append(std::string_view bytes) {
  if (std::fseek(file_.get(), 0, SEEK_END) != 0 ||
      std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0) {
    fail(output_.path);
  }
}

void PendingFile::sync() {
  if (fsync(fileno(file_.get())) != 0) fail(output_.path);
}

fs::path PendingFile::commit() {
  // NFS reports a full disk on closing, but the lock must last until the file has its name.
  if (close(dup(fileno(file_.get()))) != 0) fail(output_.path);
  fs::path name = output_.replace ? output_.path : reserve_free_name(output_.path);
  const fs::path target = real_path(name);
  std::error_code unsupported;  // by FAT, for one
  if (const auto old = fs::status(target); fs::exists(old)) {
    fs::permissions(temporary_, old.permissions() & fs::perms::all, unsupported);
  }
  if (std::rename(temporary_.c_str(), target.c_str()) != 0) fail(name);
  file_.reset();
  return name;
}

}  // namespace infinisphere
