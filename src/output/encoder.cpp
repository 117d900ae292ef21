#include "output/encoder.h"

#include <fmt/format.h>

#include <algorithm>

extern "C" {
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include "base/errors.h"
#include "base/text.h"
#include "output/repack.h"

namespace infinisphere {
namespace {

// Each thread holds frames of its own, so these bound an encoder's memory on any machine.
constexpr int kMostThreads = 16;
constexpr int64_t kPixelsOnThreads = int64_t{4} * 4096 * 4096;

// FFV1 runs a thread on each slice, and refuses slices that are too small.
constexpr int kSmallestSliced = 256;

void set_option(av::Dictionary& options, const std::string& key, const std::string& value) {
  // x264-params and the like are lists, in which the later entry wins.
  const bool extend = key.ends_with("-params") && av_dict_get(options.entries, key.c_str(), {}, 0);
  av_dict_set(&options.entries, key.c_str(), (extend ? ":" + value : value).c_str(),
              extend ? AV_DICT_APPEND : 0);
}

void gather_options(const Encoding& encoding, int threads, av::Dictionary& options) {
  for (const std::string_view text : {encoding.codec->options, encoding.recipe().options}) {
    av_dict_parse_string(&options.entries, std::string(text).c_str(), "=", " ", 0);
  }
  const auto given = [&](std::string_view key) {
    return std::ranges::any_of(encoding.options, [&](auto& pair) { return pair.first == key; });
  };
  const std::string_view codec = encoding.codec->name;
  if (codec == "hevc") {
    // Several threads work on each frame.
    set_option(options, "x265-params",
               fmt::format("pools={}:frame-threads={}", threads, (threads + 3) / 4));
    // Saves memory, but is too short for the B-frames of slower presets.
    if (!given("preset") && !given("x265-params")) {
      set_option(options, "x265-params", "rc-lookahead=6");
    }
  }
  if (codec == "ffv1" && std::min(encoding.size.width, encoding.size.height) >= kSmallestSliced) {
    set_option(options, "level", "3");
    set_option(options, "slices", "16");
  }
  // Our constant quality would overrule the user's bit rate or quantiser.
  if (given("b") || given("qp")) av_dict_set(&options.entries, "crf", nullptr, 0);
  for (const auto& [key, value] : encoding.options) set_option(options, key, value);
}

// The options that this encoder has, as opposed to those of any codec context.
std::vector<std::string_view> option_names(const AVCodecContext& context) {
  std::vector<std::string_view> names;
  if (!context.codec->priv_class) return names;
  for (const AVOption* option = nullptr; (option = av_opt_next(context.priv_data, option));) {
    if (option->type != AV_OPT_TYPE_CONST) names.emplace_back(option->name);
  }
  return names;
}

std::string one_line(std::string log) {
  while (log.ends_with('\n')) log.pop_back();
  std::ranges::replace(log, '\n', ' ');
  return excerpt(log);
}

void open(AVCodecContext& context, const Encoding& encoding, int threads) {
  const std::string_view name = encoding.codec->encoder;
  std::string given;
  for (const auto& [key, value] : encoding.options) {
    given += fmt::format(" --encoder-option {}={}", excerpt(key), excerpt(value));
    if (av_opt_find(&context, key.c_str(), nullptr, AV_OPT_FLAG_ENCODING_PARAM,
                    AV_OPT_SEARCH_CHILDREN)) {
      continue;
    }
    throw InputError(fmt::format("--encoder-option: {} has no option '{}'{}", name, excerpt(key),
                                 suggestion(key, option_names(context))));
  }
  av::Dictionary options;
  gather_options(encoding, threads, options);
  av::take_log();
  const int result = avcodec_open2(&context, context.codec, &options.entries);
  const std::string log = av::take_log();
  // A bad entry in a list such as x264-params gets no more than a warning.
  const bool ignored = std::ranges::any_of(
      std::array{"Error parsing option", "Unknown option", "Invalid value for"},
      [&](const char* warning) { return log.find(warning) != std::string::npos; });
  if (result == AVERROR(ENOMEM)) throw std::bad_alloc();
  if (result < 0 || ignored) {
    throw InputError(fmt::format("{} cannot encode {}x{}{}{}: {}", name, encoding.size.width,
                                 encoding.size.height, given.empty() ? "" : " with", given,
                                 log.empty() ? av::error_text(result) : one_line(log)));
  }
}

}  // namespace

bool has_encoder(std::string_view name) {
  return avcodec_find_encoder_by_name(std::string(name).c_str()) != nullptr;
}

AVPixelFormat pixel_format_of(const Encoding& encoding) {
  return av_get_pix_fmt(std::string(encoding.recipe().pixel_format).c_str());
}

VideoEncoder::VideoEncoder(const Encoding& encoding, int threads)
    : context_(av::allocated(avcodec_alloc_context3(
          avcodec_find_encoder_by_name(std::string(encoding.codec->encoder).c_str())))),
      frame_(av::make_frame()) {
  if (!context_->codec) av::check(AVERROR_ENCODER_NOT_FOUND, "write this format");
  const auto [width, height] = encoding.size;
  const bool yuv = is_yuv(encoding);
  const int64_t affordable = std::max<int64_t>(1, kPixelsOnThreads / width / height);
  threads = std::min<int64_t>({threads, kMostThreads, affordable});

  AVCodecContext& context = *context_;
  context.width = frame_->width = width;
  context.height = frame_->height = height;
  frame_->format = context.pix_fmt = pixel_format_of(encoding);
  context.sample_aspect_ratio = {1, 1};
  context.framerate = {encoding.rate.numerator, encoding.rate.denominator};
  context.time_base = av_inv_q(context.framerate);
  context.thread_count = threads;
  av::tag_colors(context, context.colorspace, context.chroma_sample_location, yuv);
  av::tag_colors(*frame_, frame_->colorspace, frame_->chroma_location, yuv);
  context.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  open(context, encoding, threads);
  frame_->quality = context.global_quality;
}

void VideoEncoder::encode(const Picture& picture, const av::PacketSink& sink) {
  encode([&](AVFrame& frame) { repack(picture, frame); }, sink);
}

void VideoEncoder::encode(const std::function<void(AVFrame&)>& fill, const av::PacketSink& sink) {
  av::check(
      frame_->buf[0] ? av_frame_make_writable(frame_.get()) : av_frame_get_buffer(frame_.get(), 0),
      "hold a frame");
  fill(*frame_);
  frame_->pts = frames_++;
  av::encode(*context_, frame_.get(), sink);
}

void VideoEncoder::drain(const av::PacketSink& sink) { av::encode(*context_, nullptr, sink); }

}  // namespace infinisphere
