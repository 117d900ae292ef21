#include "job/job.h"

#include <fmt/format.h>

#include <climits>

#include "base/text.h"
#include "job/run.h"
#include "output/join.h"

namespace infinisphere {
namespace {

bool is_stills(const Job& job) { return job.encoding.codec->kind == Codec::Kind::still; }

std::string what_is_kept(const Run& run) {
  const int frames = run.progress.reused + run.kept;
  if (frames == 0) return "no frames were kept yet, so the same command starts again";
  return fmt::format(
      "{} of {} frames are kept in {}; run the same command to resume from them", frames,
      run.progress.total,
      in_quotes(is_stills(run.job) ? run.job.output.path : parts_folder(run.job.output)));
}

}  // namespace

std::string identity_of(const Job& job) {
  const Encoding& encoding = job.encoding;
  std::string text =
      fmt::format("{}\n{}\n{} {} {} {}\n{}x{} {}/{}", PROJECT_VERSION, job.fingerprint,
                  encoding.codec->name, static_cast<int>(encoding.quality), encoding.codec->options,
                  encoding.recipe().options, encoding.size.width, encoding.size.height,
                  encoding.rate.numerator, encoding.rate.denominator);
  for (const auto& [key, value] : encoding.options) text += fmt::format("\n{}={}", key, value);
  return text;
}

std::filesystem::path parts_folder(const Output& output) {
  constexpr std::string_view kEnding = ".parts";
  std::string name = output.path.filename().string();
  if (name.size() + kEnding.size() > NAME_MAX) name = digest(name);
  return output.path.parent_path() / name.append(kEnding);
}

std::filesystem::path run_job(const Job& job, const FrameSource& source,
                              const std::function<void(const Progress&)>& report,
                              const Cancel& cancel) {
  check_encoding(job.encoding, job.output.path);
  if (job.soundtrack) check_soundtrack(*job.soundtrack, job.encoding, job.output.path, cancel);
  Run run{job, source, report, cancel};
  try {
    return is_stills(job) ? make_stills(run) : make_film(run);
  } catch (const InputError&) {
    throw;
  } catch (const Interrupted&) {
    throw Interrupted("interrupted; " + what_is_kept(run));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}\n{}", error.what(), what_is_kept(run)));
  }
}

}  // namespace infinisphere
