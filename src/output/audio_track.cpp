#include "output/audio_track.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace infinisphere {
namespace {

struct SoundCodec {
  const char* encoder;
  AVSampleFormat format;
  int bits_per_second;  // for each channel; 0 without loss
};

constexpr SoundCodec kAac{"aac", AV_SAMPLE_FMT_FLTP, 128'000};
constexpr SoundCodec kOpus{"libopus", AV_SAMPLE_FMT_FLT, 96'000};
constexpr SoundCodec kFlac{"flac", AV_SAMPLE_FMT_S32, 0};
constexpr SoundCodec kPcm{"pcm_s24le", AV_SAMPLE_FMT_S32, 0};

constexpr int kPcmBlock = 1024;

const SoundCodec& sound_codec(const Codec& video, std::string_view extension) {
  if (extension == ".webm") return kOpus;
  if (extension == ".mkv") return kFlac;
  return video.predicts ? kAac : kPcm;  // editors and media servers expect PCM
}

void store(float sample, AVFrame& frame, int index, int channel) {
  const int interleaved = index * frame.ch_layout.nb_channels + channel;
  if (frame.format == AV_SAMPLE_FMT_FLTP) {
    reinterpret_cast<float*>(frame.extended_data[channel])[index] = sample;
  } else if (frame.format == AV_SAMPLE_FMT_FLT) {
    reinterpret_cast<float*>(frame.data[0])[interleaved] = sample;
  } else {
    reinterpret_cast<int32_t*>(frame.data[0])[interleaved] =
        std::lrint(std::clamp(sample * 0x1p31, -0x1p31, 0x1p31 - 1));
  }
}

}  // namespace

AudioTrack::AudioTrack(const Soundtrack& soundtrack, const Codec& video, std::string_view extension,
                       const Cancel& cancel)
    : reader_(soundtrack, &sound_codec(video, extension) == &kPcm, cancel) {
  const SoundCodec& choice = sound_codec(video, extension);
  const AVCodec* codec = avcodec_find_encoder_by_name(choice.encoder);
  if (!codec) {
    throw InputError(
        fmt::format("this FFmpeg was built without {}, so it cannot put sound in {}; "
                    "write .mp4, .mov or .mkv",
                    choice.encoder, extension));
  }
  encoder_.reset(av::allocated(avcodec_alloc_context3(codec)));
  encoder_->sample_fmt = choice.format;
  encoder_->sample_rate = kSampleRate;
  encoder_->time_base = {1, kSampleRate};
  encoder_->bit_rate = choice.bits_per_second * reader_.channels();
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  av_channel_layout_default(&encoder_->ch_layout, reader_.channels());
  av::Dictionary options;
  av_dict_set(&options.entries, "aac_coder", "fast", 0);  // as good as any at this bit rate
  av::check(avcodec_open2(encoder_.get(), codec, &options.entries), "encode the sound");
}

void AudioTrack::skip(double seconds) { reader_.skip(std::llround(seconds * kSampleRate)); }

int AudioTrack::block() const {
  return encoder_->frame_size > 0 ? encoder_->frame_size : kPcmBlock;
}

void AudioTrack::advance(double time, const av::PacketSink& sink) {
  while (samples_ + block() <= std::llround(time * kSampleRate)) encode(block(), sink);
}

void AudioTrack::finish(double time, const av::PacketSink& sink) {
  advance(time, sink);
  if (const int rest = std::llround(time * kSampleRate) - samples_; rest > 0) encode(rest, sink);
  av::encode(*encoder_, nullptr, sink);
}

void AudioTrack::encode(int count, const av::PacketSink& sink) {
  const av::Frame frame = av::make_frame();
  frame->format = encoder_->sample_fmt;
  frame->sample_rate = kSampleRate;
  frame->nb_samples = count;
  frame->pts = samples_;
  av_channel_layout_default(&frame->ch_layout, reader_.channels());
  av::check(av_frame_get_buffer(frame.get(), 0), "encode the sound");
  const std::vector<float> samples = reader_.read(count);
  for (int i = 0; i < std::ssize(samples); ++i) {
    store(std::isfinite(samples[i]) ? samples[i] : 0, *frame, i / reader_.channels(),
          i % reader_.channels());
  }
  samples_ += count;
  av::encode(*encoder_, frame.get(), sink);
}

}  // namespace infinisphere
