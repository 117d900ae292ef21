#pragma once

#include "output/formats.h"
#include "output/libav.h"

namespace infinisphere {

bool has_encoder(std::string_view name);
AVPixelFormat pixel_format_of(const Encoding& encoding);
inline bool is_yuv(const Encoding& encoding) { return encoding.layout() >= Layout::yuv420_8; }

// Pictures to packets, whose times count frames from 0.
class VideoEncoder {
 public:
  // Throws `InputError` if the encoder refuses the size or an option.
  VideoEncoder(const Encoding& encoding, int threads);

  const AVCodecContext& context() const { return *context_; }

  void encode(const Picture& picture, const av::PacketSink& sink);

  // For pixels that are not a `Picture`: `fill` is given a frame in the encoder's format.
  void encode(const std::function<void(AVFrame&)>& fill, const av::PacketSink& sink);

  void drain(const av::PacketSink& sink);

 private:
  av::CodecContext context_;
  av::Frame frame_;
  int frames_ = 0;
};

}  // namespace infinisphere
