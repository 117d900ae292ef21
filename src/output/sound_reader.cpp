#include "output/sound_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

extern "C" {
#include <libavutil/opt.h>
}

#include "output/files.h"

namespace infinisphere {
namespace {

// A jump in the file's times of between these many seconds is a gap, and becomes silence. Less is
// rounding, and more is a clock that was set anew.
constexpr double kShortestGap = 0.02;
constexpr double kLongestGap = 60;

constexpr int kMostNamedChannels = 8;
constexpr double kLatestStart = 1e9;  // seconds; keeps a count of samples in range

}  // namespace

SoundReader::SoundReader(const Soundtrack& soundtrack, bool any_layout, const Cancel& cancel)
    : cancel_(cancel), action_("read the sound in " + in_quotes(soundtrack.file)) {
  try {
    open(soundtrack.file, any_layout);
    const int64_t skipped =
        skip(std::llround(std::min(soundtrack.start, kLatestStart) * kSampleRate));
    if (!fill()) {
      throw InputError(fmt::format("{} has {:.6g} s of sound, so none from --audio-start {:g}",
                                   in_quotes(soundtrack.file),
                                   static_cast<double>(skipped) / kSampleRate, soundtrack.start));
    }
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("--audio: {}", error.what()));
  }
}

void SoundReader::open(const std::filesystem::path& file, bool any_layout) {
  if (std::filesystem::exists(file) && !std::filesystem::is_regular_file(file)) {
    throw InputError(in_quotes(file) + " is not a plain file");
  }
  input_ = av::open_input(file);
  av::check(avformat_find_stream_info(input_.get(), nullptr), action_);
  const int index = av_find_best_stream(input_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, nullptr, 0);
  if (index < 0) throw InputError(in_quotes(file) + " has no audio stream");
  stream_ = input_->streams[index];
  decoder_ = av::open_decoder(*stream_, 1);
  const int count = std::max(1, decoder_->ch_layout.nb_channels);
  channels_ = any_layout || count == 1 || count == 6 || count == 8 ? count : 2;
}

std::vector<float> SoundReader::read(int count) {
  std::vector<float> samples(size_t(count) * channels_);
  for (auto to = samples.begin(); to != samples.end() && fill();) {
    const auto taken = std::min<ptrdiff_t>(samples.end() - to, std::ssize(buffer_));
    to = std::copy_n(buffer_.begin(), taken, to);
    buffer_.erase(buffer_.begin(), buffer_.begin() + taken);
  }
  return samples;
}

int64_t SoundReader::skip(int64_t count) {
  int64_t skipped = 0;
  while (skipped < count && fill()) {
    const int64_t taken = std::min(count - skipped, buffered());
    buffer_.erase(buffer_.begin(), buffer_.begin() + taken * channels_);
    skipped += taken;
  }
  return skipped;
}

// Whether there is any sound left; if so, some is in the buffer.
bool SoundReader::fill() {
  while (buffer_.empty() && !ended_) {
    const av::Frame frame = av::make_frame();
    ended_ = !decode(*frame);
    if (ended_) {
      resample(nullptr);
      break;
    }
    adapt_to(*frame);
    if (frame->pts != AV_NOPTS_VALUE) {
      const double time = frame->pts * av_q2d(stream_->time_base);
      const double gap = time - clock_.value_or(time);
      if (gap > kShortestGap && gap < kLongestGap) {
        av::check(swr_inject_silence(resampler_.get(), std::lround(gap * frame->sample_rate)),
                  action_);
      }
      if (!clock_ || gap > kShortestGap || gap < -kLongestGap) clock_ = time;
    }
    if (clock_) *clock_ += static_cast<double>(frame->nb_samples) / frame->sample_rate;
    resample(frame.get());
  }
  return !buffer_.empty();
}

bool SoundReader::decode(AVFrame& frame) {
  const av::Packet packet = av::make_packet();
  while (true) {
    stop_if(cancel_);
    const int received = avcodec_receive_frame(decoder_.get(), &frame);
    if (received >= 0 || received == AVERROR_EOF) return received >= 0;
    av_packet_unref(packet.get());
    const int result = av_read_frame(input_.get(), packet.get());
    // As in a player, a damaged packet is a gap, and a file that was cut short ends there.
    if (result == AVERROR_EOF || result == AVERROR_INVALIDDATA) {
      if (avcodec_send_packet(decoder_.get(), nullptr) == AVERROR_EOF) return false;
    } else if (av::check(result, action_); packet->stream_index == stream_->index) {
      avcodec_send_packet(decoder_.get(), packet.get());
    }
  }
}

void SoundReader::adapt_to(const AVFrame& frame) {
  const int count = frame.ch_layout.nb_channels;
  const std::array<int, 3> wanted{frame.sample_rate, frame.format, count};
  if (wanted == resampling_) return;
  resample(nullptr);
  resampling_ = wanted;

  // Unless they are mixed, channels keep their order, whatever their names.
  AVChannelLayout from{};
  AVChannelLayout to{};
  av_channel_layout_default(&from, count);
  av_channel_layout_default(&to, channels_);
  if (count != channels_ && frame.ch_layout.order == AV_CHANNEL_ORDER_NATIVE)
    from = frame.ch_layout;
  SwrContext* resampler = nullptr;
  av::check(
      swr_alloc_set_opts2(&resampler, &to, AV_SAMPLE_FMT_FLT, kSampleRate, &from,
                          static_cast<AVSampleFormat>(frame.format), frame.sample_rate, 0, nullptr),
      action_);
  resampler_.reset(resampler);
  // With floats, libav would let a mix of many channels clip.
  av_opt_set_double(resampler, "rematrix_maxval", 1, 0);
  if (count != channels_ && count > kMostNamedChannels) {
    // It has no rule for large layouts, whose channels are dealt out in turn.
    std::vector<double> matrix(size_t(count) * channels_);
    for (int i = 0; i < count; ++i) matrix[i % channels_ * count + i] = 1.0 * channels_ / count;
    av::check(swr_set_matrix(resampler, matrix.data(), count), action_);
  }
  av::check(swr_init(resampler), action_);
}

// A null frame empties the resampler.
void SoundReader::resample(const AVFrame* frame) {
  if (!resampler_) return;
  const int count = frame ? frame->nb_samples : 0;
  const int room = av::check(swr_get_out_samples(resampler_.get(), count), action_);
  const size_t end = buffer_.size();
  buffer_.resize(end + size_t(room) * channels_);
  auto* to = reinterpret_cast<uint8_t*>(buffer_.data() + end);
  auto* from = frame ? const_cast<const uint8_t**>(frame->extended_data) : nullptr;
  const int made = av::check(swr_convert(resampler_.get(), &to, room, from, count), action_);
  buffer_.resize(end + size_t(made) * channels_);
}

double length_of(const Soundtrack& soundtrack, const Cancel& cancel) {
  return static_cast<double>(SoundReader(soundtrack, false, cancel).skip(INT64_MAX)) / kSampleRate;
}

}  // namespace infinisphere
