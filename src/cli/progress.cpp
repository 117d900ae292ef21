#include "cli/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/clock.h"
#include "base/text.h"

namespace infinisphere::cli {
namespace {

using Stage = Progress::Stage;

constexpr double kRedrawSeconds = 0.1;
constexpr double kLogSeconds = 10;
constexpr int kWidestBar = 30;
constexpr int kUsualColumns = 80;

// Unlike fmt::print, this does not end a long render because its log could not be written.
void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string clock_text(double seconds) {
  const long whole = std::lround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                         : kUsualColumns;
}

// One bar on a terminal; in a log, a plain line now and then.
class Display {
 public:
  explicit Display(const Job& job) : job_(job) {}
  Display(const Display&) = delete;
  ~Display() { erase_bar(); }

  void update(const Progress& progress) {
    if (!latest_ && progress.reused > 0) {
      say(fmt::format("Resuming: {} of {} are already done\n", progress.reused,
                      counted(progress.total, "frame")));
    }
    const bool news = !latest_ || progress.stage != latest_->stage;
    latest_ = progress;
    if (!news && seconds() < shown_ + (terminal_ ? kRedrawSeconds : kLogSeconds)) return;
    shown_ = seconds();
    if (terminal_) return draw_bar(progress);
    say(status(progress) + "\n");
  }

  void conclude(const std::filesystem::path& result) {
    erase_bar();
    const Progress progress = latest_.value_or(Progress{});
    std::error_code ignored;
    if (!job_.shard && std::filesystem::exists(parts_folder(job_.output), ignored)) {
      say(fmt::format("{} still holds the segments of another run\n",
                      in_quotes(parts_folder(job_.output))));
    }
    say(fmt::format("Rendered {} at {}x{} in {:.1f} s{} {}\n", counted(progress.rendered, "frame"),
                    job_.encoding.size.width, job_.encoding.size.height, seconds(),
                    job_.shard ? "; this shard is in" : " and wrote", result.string()));
  }

 private:
  double seconds() const { return seconds_since(start_); }

  std::string status(const Progress& progress) const {
    const int done = progress.reused + progress.rendered;
    std::string text = fmt::format("{}/{} frames, ", done, progress.total);
    if (progress.stage == Stage::joining) return text + "joining";
    if (progress.stage == Stage::waiting) return text + "waiting for another process's segments";
    text += counted(job_.threads, "thread");
    if (progress.rendered == 0) return text;
    const double rate = progress.rendered / seconds();
    return fmt::format("{}, {:.{}f} fps, {} left", text, rate, rate < 1 ? 2 : 1,
                       clock_text((progress.total - done) / rate));
  }

  void draw_bar(const Progress& progress) {
    const int columns = terminal_columns() - 1;  // a full line would wrap
    const std::string text = status(progress);
    const int width = std::clamp<int>(columns - text.size() - 3, 0, kWidestBar);
    const int filled = width * (progress.reused + progress.rendered) / std::max(1, progress.total);
    const std::string line = fmt::format("[{:-<{}}] {}", std::string(filled, '#'), width, text);
    say(fmt::format("\r{}\x1b[K", line.substr(0, columns)));
    bar_ = true;
  }

  void erase_bar() {
    if (std::exchange(bar_, false)) say("\r\x1b[K");
  }

  const Job& job_;
  const bool terminal_ = isatty(STDERR_FILENO);
  const Clock::time_point start_ = Clock::now();
  std::optional<Progress> latest_;
  double shown_ = 0;
  bool bar_ = false;
};

}  // namespace

void run_with_progress(const Arguments& arguments, const Job& job, const FrameSource& source,
                       const Cancel& cancel) {
  if (arguments.has(Option::quiet)) {
    return announce(run_job(
        job, source, [](const Progress&) {}, cancel));
  }
  Display display(job);
  const std::filesystem::path result = run_job(
      job, source, [&](const Progress& progress) { display.update(progress); }, cancel);
  display.conclude(result);
  // On one terminal, that line has just named the file.
  if (!isatty(STDOUT_FILENO) || !isatty(STDERR_FILENO)) announce(result);
}

void announce(const std::filesystem::path& file) { fmt::print("{}\n", file.string()); }

}  // namespace infinisphere::cli
