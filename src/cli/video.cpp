#include <fmt/format.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/values.h"
#include "job/frame.h"

namespace infinisphere::cli {
namespace {

constexpr Option kOptions[] = {
    Option::output, Option::size,        Option::samples, Option::fps,     Option::duration,
    Option::draft,  Option::frames,      Option::codec,   Option::quality, Option::encoder_option,
    Option::audio,  Option::audio_start, Option::shard,   Option::threads};

std::optional<Soundtrack> soundtrack_of(const Arguments& arguments) {
  const auto start = arguments.get(Option::audio_start, parse_seconds);
  if (const auto file = arguments.text(Option::audio)) return Soundtrack{*file, start.value_or(0)};
  if (start) throw InputError("--audio-start needs --audio");
  return std::nullopt;
}

// With "--duration audio" turned into seconds.
Arguments timed_by(const std::optional<Soundtrack>& soundtrack, Arguments arguments,
                   const Cancel& cancel) {
  if (lower(arguments.text(Option::duration).value_or("")) != "audio") return arguments;
  if (!soundtrack) throw InputError("--duration audio needs --audio");
  arguments.given.emplace_back(Option::duration,
                               fmt::format("{:.6f}", length_of(*soundtrack, cancel)));
  return arguments;
}

std::pair<int, int> frames_of(const Arguments& arguments, int count) {
  const auto within_film = [count](std::string_view text) {
    const std::pair<int, int> frames = parse_frames(text);
    if (frames.second < count) return frames;
    throw InputError(
        fmt::format("the film has {}, so the last is {}", counted(count, "frame"), count - 1));
  };
  return arguments.get(Option::frames, within_film).value_or(std::pair(0, count - 1));
}

std::optional<Shard> shard_of(const Arguments& arguments) {
  const auto shard = arguments.get(Option::shard, parse_shard);
  if (!shard) return std::nullopt;
  if (!arguments.has(Option::output)) {
    throw InputError("--shard needs -o, so that all the shards work on one film");
  }
  return Shard{shard->first, shard->second};
}

const Codec* codec_of(const Arguments& arguments) {
  const auto read = [](std::string_view text) {
    const std::vector<std::string_view> names = video_codec_names();
    return &codec_named(names[parse_choice(text, names)]);
  };
  return arguments.get(Option::codec, read).value_or(nullptr);
}

Quality quality_of(const Arguments& arguments) {
  return arguments.get(Option::quality, one_of<Quality>(kQualityNames))
      .value_or(arguments.has(Option::draft) ? Quality::draft : Quality::high);
}

void run(const Arguments& arguments, const Cancel& cancel) {
  Job job;
  job.threads = threads_of(arguments);
  job.shard = shard_of(arguments);
  job.soundtrack = soundtrack_of(arguments);
  job.encoding.quality = quality_of(arguments);
  job.encoding.options = arguments.all(Option::encoder_option, parse_assignment);
  const Codec* codec = codec_of(arguments);

  const Preset preset = load_preset(timed_by(job.soundtrack, arguments, cancel));
  const Film& film = preset.film;
  std::tie(job.first, job.last) = frames_of(arguments, film.frame_count());
  job.fingerprint = fingerprint_of(film);

  job.output = output_of(arguments, preset, codec ? codec->extensions[0] : ".mp4");
  if (job.soundtrack) job.output.inputs.push_back(job.soundtrack->file);

  const Codec& usual = require_codec(job.output.path, true);
  job.encoding.codec = codec ? codec : &usual;
  job.encoding.size = film.size;
  job.encoding.rate = {film.fps.numerator, film.fps.denominator};
  job.encoding.spherical = film.at(0).camera.projection == Projection::equirect;

  Renderer renderer(job.threads, &cancel);
  const auto draw = [&](int frame, Picture& picture) {
    render_film(renderer, film, film.frame_time(frame), picture);
  };
  run_with_progress(arguments, job, draw, cancel);
}

}  // namespace

const Command kVideo{
    {"video", "PRESET", "Render the film", kOptions,
     R"(Formats: .mp4 (default), .mov, .mkv, .webm, .gif, or numbered stills such as frames/%04d.png.
An interrupted film keeps its finished segments in OUTPUT.parts/, and the same command resumes.

Examples:
  infinisphere video aurora
  infinisphere video aurora --draft
  infinisphere video aurora --size 4k --codec hevc -o aurora-4k.mp4
  infinisphere video aurora --audio song.flac --duration audio
  infinisphere video aurora --quality master -o frames/%04d.png
  infinisphere video aurora --shard 0/4 -o aurora.mp4
)"},
    run};

}  // namespace infinisphere::cli
