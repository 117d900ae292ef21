#include "cli/options.h"

#include <algorithm>
#include <iterator>

namespace infinisphere::cli {
namespace {

constexpr OptionInfo kOptions[] = {
    {Option::output, "o", "output", "FILE",
     "The file to write; its extension chooses the format. Default: a free name made from the "
     "preset's"},
    {Option::set, "", "set", "KEY=VALUE",
     "Override a preset key; an empty value restores its default. Repeatable"},
    {Option::size, "", "size", "WxH", "In pixels, or 720p, 1080p, 1440p, 4k or 8k"},
    {Option::samples, "", "samples", "N|auto", "Rays in each pixel"},
    {Option::time, "", "time", "SECONDS", "The moment of the film. Default: 0"},
    {Option::fps, "", "fps", "RATE", "Frames a second, such as 60 or 30000/1001"},
    {Option::duration, "", "duration", "SECONDS", "Play the same film faster or slower"},
    {Option::draft, "", "draft", "", "A quick look: 360 rows, one sample, fastest encoding"},
    {Option::frames, "", "frames", "A-B", "Only these frames, counted from 0, both ends included"},
    {Option::codec, "", "codec", "NAME",
     "h264, hevc, av1, vp9, prores, hap or ffv1. The default follows the extension"},
    {Option::quality, "", "quality", "NAME", "web, high (default) or master"},
    {Option::encoder_option, "", "encoder-option", "KEY=VALUE",
     "Hand an option to the libav encoder. Repeatable"},
    {Option::audio, "", "audio", "FILE",
     "A soundtrack, cut to the film. With --duration audio the film takes its length"},
    {Option::audio_start, "", "audio-start", "SECONDS", "Start this far into the soundtrack"},
    {Option::shard, "", "shard", "I/N",
     "Render share I (from 0) of N; needs -o. The same command without it joins the shares"},
    {Option::kind, "", "kind", "NAME",
     "paths (default): the scene and its rays. phase: each wall hit as place and angle. bounces: "
     "the picture, coloured by bounce count"},
    {Option::angle, "", "angle", "DEGREES",
     "In 2D, the ray this far counter-clockwise of the direction of view. In a moving plot, A..B "
     "sweeps. Repeatable"},
    {Option::pixel, "", "pixel", "X,Y", "The ray through this pixel's centre. Repeatable"},
    {Option::fan, "", "fan", "N", "N rays across the field of view"},
    {Option::bounces, "", "bounces", "N", "Follow at most this many hits"},
    {Option::theme, "", "theme", "NAME", "dark (default) or light"},
    {Option::format, "", "format", "NAME", "text (default), json or csv"},
    {Option::threads, "", "threads", "N", "Default: the CPUs that this process may use"},
    {Option::quiet, "q", "quiet", "", "Show no progress"},
    {Option::help, "h", "help", "", "Show this help"},
};

static_assert(std::ranges::is_sorted(kOptions, {}, &OptionInfo::option) &&
              std::size(kOptions) == static_cast<size_t>(Option::help) + 1);

}  // namespace

std::span<const OptionInfo> all_options() { return kOptions; }

}  // namespace infinisphere::cli
