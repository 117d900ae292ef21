#pragma once

#include "output/encoder.h"
#include "output/muxer.h"

namespace infinisphere {

// A run of frames in a file of its own, which needs no other to decode. The container is NUT,
// which holds any codec with exact times; a checksum follows it.
struct Segment {
  std::filesystem::path path;
  int first = 0;
  int frames = 0;
};

// How many frames each of a film's segments has, but for the last. The same on every machine.
int segment_length(const Encoding& encoding, int frames);

// Whether the segment is there, and undamaged.
bool is_finished(const Segment& segment);

// The segment appears when its last picture is added.
class SegmentWriter {
 public:
  SegmentWriter(std::unique_ptr<PendingFile> file, int frames, const Encoding& encoding,
                int threads);

  void add(const Picture& picture);

 private:
  std::unique_ptr<PendingFile> file_;
  int frames_left_;
  Encoding encoding_;
  int threads_;
  // These exist from the first picture to the last, so that only one encoder takes up memory.
  std::optional<VideoEncoder> encoder_;
  std::optional<Muxer> muxer_;
  AVStream* stream_ = nullptr;
};

class SegmentReader {
 public:
  SegmentReader(const Segment& segment, Rate rate);

  const AVStream& stream() const { return *input_->streams[0]; }

  // In the order of decoding, with a `pts` that counts frames from 0. Null after the last.
  av::Packet next();

 private:
  std::string action_;
  av::Input input_;
  AVRational frame_time_;
  int frames_left_;
  std::optional<int64_t> start_;
};

}  // namespace infinisphere
