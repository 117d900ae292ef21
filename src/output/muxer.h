#pragma once

#include "output/libav.h"
#include "output/pending_file.h"

namespace infinisphere {

// A container being written into a pending file.
class Muxer {
 public:
  Muxer(const PendingFile& file, const AVOutputFormat* format);

  // Packets for the stream will be timed in `time_base`.
  AVStream& add_stream(AVRational time_base);
  AVStream& add_stream(const AVCodecContext& encoder);

  // `options` are the muxer's: "key=value key=value".
  void start(const std::string& options);

  // A video packet needs only its `pts`, in frames.
  void write(const AVStream& stream, AVPacket& packet);
  void finish();

 private:
  struct Close {
    void operator()(AVFormatContext* context) const;
  };

  std::string action_;
  std::unique_ptr<AVFormatContext, Close> context_;
  std::vector<AVRational> time_bases_;
  int64_t frames_ = 0;
};

}  // namespace infinisphere
