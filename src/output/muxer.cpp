#include "output/muxer.h"

namespace infinisphere {
namespace {

// With a pyramid of B-frames, x264 and x265 decode a frame up to this long before they show it.
constexpr int kReorderDelay = 2;

}  // namespace

void Muxer::Close::operator()(AVFormatContext* context) const {
  avio_closep(&context->pb);
  avformat_free_context(context);
}

Muxer::Muxer(const PendingFile& file, const AVOutputFormat* format)
    : action_("write " + in_quotes(file.destination())) {
  av::take_log();
  // `faststart` opens the file again by this name.
  const std::string url = av::url_of(file.temporary());
  AVFormatContext* context = nullptr;
  av::check(avformat_alloc_output_context2(&context, format, nullptr, url.c_str()), action_);
  context_.reset(context);
  context->flags |= AVFMT_FLAG_BITEXACT;  // no random identifiers: the same film, the same bytes
  context->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;  // or MP4 drops spherical metadata
  av::check(avio_open(&context->pb, url.c_str(), AVIO_FLAG_WRITE), action_);
}

AVStream& Muxer::add_stream(AVRational time_base) {
  AVStream& stream = *av::allocated(avformat_new_stream(context_.get(), nullptr));
  stream.time_base = time_base;
  time_bases_.push_back(time_base);
  return stream;
}

AVStream& Muxer::add_stream(const AVCodecContext& encoder) {
  AVStream& stream = add_stream(encoder.time_base);
  av::check(avcodec_parameters_from_context(stream.codecpar, &encoder), action_);
  return stream;
}

void Muxer::start(const std::string& options) {
  av::Dictionary dictionary;
  av_dict_parse_string(&dictionary.entries, options.c_str(), "=", " ", 0);
  av::check(avformat_write_header(context_.get(), &dictionary.entries), action_);
}

void Muxer::write(const AVStream& stream, AVPacket& packet) {
  if (stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO) {
    // Decoding times are counted afresh, since an encoder's own are wrong for a frame or two, and
    // start again in each segment. With no duration, MP4 would lose the last frame.
    const int traits = avcodec_descriptor_get(stream.codecpar->codec_id)->props;
    packet.dts = frames_++ - (traits & AV_CODEC_PROP_REORDER ? kReorderDelay : 0);
    packet.duration = 1;
  }
  // Writing the header has changed the stream's time base.
  av_packet_rescale_ts(&packet, time_bases_[stream.index], stream.time_base);
  packet.stream_index = stream.index;
  av::check(av_interleaved_write_frame(context_.get(), &packet), action_);
}

void Muxer::finish() {
  av::check(av_write_trailer(context_.get()), action_);
  av::check(avio_closep(&context_->pb), action_);
}

}  // namespace infinisphere
