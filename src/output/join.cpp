#include "output/join.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "output/audio_track.h"
#include "output/gif.h"
#include "output/quicktime.h"

namespace infinisphere {
namespace {

std::span<const uint8_t> headers_of(const AVStream& stream) {
  return {stream.codecpar->extradata, static_cast<size_t>(stream.codecpar->extradata_size)};
}

// The stream as the first segment has it, with what NUT does not keep.
AVStream& add_video(Muxer& muxer, const Segment& first, const Encoding& encoding) {
  SegmentReader reader(first, encoding.rate);
  const AVRational rate{encoding.rate.numerator, encoding.rate.denominator};
  AVStream& stream = muxer.add_stream(av_inv_q(rate));
  AVCodecParameters& codec = *stream.codecpar;
  av::check(avcodec_parameters_copy(&codec, reader.stream().codecpar), "join the segments");
  stream.avg_frame_rate = rate;
  stream.sample_aspect_ratio = codec.sample_aspect_ratio = {1, 1};
  codec.format = pixel_format_of(encoding);
  codec.field_order = AV_FIELD_PROGRESSIVE;
  av::tag_colors(codec, codec.color_space, codec.chroma_location, is_yuv(encoding));
  // The tag tells ProRes's and HAP's flavours apart; Apple's players insist on one for HEVC.
  if (codec.codec_id != AV_CODEC_ID_PRORES && codec.codec_id != AV_CODEC_ID_HAP) {
    const bool apple = codec.codec_id == AV_CODEC_ID_HEVC;
    codec.codec_tag = apple ? MKTAG('h', 'v', 'c', '1') : 0;
  }
  if (codec.codec_id == AV_CODEC_ID_AV1 && codec.extradata_size == 0) {
    // Older libaom gives its sequence header only in a key frame, where the muxer will find it.
    const av::Packet key = reader.next();
    codec.extradata =
        static_cast<uint8_t*>(av::allocated(av_mallocz(key->size + AV_INPUT_BUFFER_PADDING_SIZE)));
    codec.extradata_size = key->size;
    std::memcpy(codec.extradata, key->data, key->size);
  }
  if (encoding.spherical) av::mark_equirectangular(stream);
  return stream;
}

}  // namespace

void check_soundtrack(const Soundtrack& soundtrack, const Encoding& encoding,
                      const std::filesystem::path& path, const Cancel& cancel) {
  if (encoding.codec->kind != Codec::Kind::video) {
    throw InputError(fmt::format("{} cannot hold sound; --audio needs .mp4, .mov, .mkv or .webm",
                                 in_quotes(path)));
  }
  const AudioTrack trial(soundtrack, *encoding.codec, extension_of(path), cancel);
}

void join_segments(std::span<const Segment> segments, const Encoding& encoding,
                   const std::optional<Soundtrack>& soundtrack, PendingFile& file,
                   const Cancel& cancel) {
  const std::string extension = extension_of(file.destination());
  Muxer muxer(file, av_guess_format(nullptr, ("film" + extension).c_str(), nullptr));
  if (encoding.codec->kind == Codec::Kind::gif) return write_gif(segments, encoding, muxer, cancel);

  const AVStream& video = add_video(muxer, segments[0], encoding);
  const auto seconds = [&](int64_t frames) { return frames / av_q2d(video.avg_frame_rate); };
  std::optional<AudioTrack> audio;
  const AVStream* sound = nullptr;
  if (soundtrack) {
    const double skipped = seconds(segments[0].first);
    audio.emplace(*soundtrack, *encoding.codec, extension, cancel);
    audio->skip(skipped);
    sound = &muxer.add_stream(audio->context());
  }
  const auto write_sound = [&](AVPacket& packet) { muxer.write(*sound, packet); };
  const bool spherical_mov = encoding.spherical && extension == ".mov";
  muxer.start(spherical_mov ? "movflags=+write_colr" : "movflags=+write_colr+faststart");

  const SegmentReader first(segments[0], encoding.rate);
  int64_t written = 0;
  for (const Segment& segment : segments) {
    SegmentReader reader(segment, encoding.rate);
    if (!std::ranges::equal(headers_of(reader.stream()), headers_of(first.stream()))) {
      throw std::runtime_error(fmt::format(
          "{} and {} come from different builds of {}, and cannot be joined; delete those from "
          "other machines",
          in_quotes(segments[0].path), in_quotes(segment.path), encoding.codec->encoder));
    }
    while (const av::Packet packet = reader.next()) {
      stop_if(cancel);
      packet->pts += segment.first - segments[0].first;
      ++written;
      muxer.write(video, *packet);
      if (audio) audio->advance(seconds(written), write_sound);
    }
  }
  if (audio) audio->finish(seconds(written), write_sound);
  muxer.finish();
  if (spherical_mov) mark_quicktime_spherical(file);
}

}  // namespace infinisphere
