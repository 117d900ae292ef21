#include "output/segment.h"

#include <libdeflate.h>

#include <algorithm>
#include <fstream>

#include "base/text.h"
#include "output/bytes.h"

namespace infinisphere {
namespace {

namespace fs = std::filesystem;

// Without prediction a segment costs only its file, so even a short film has several to share out.
constexpr int kMostIntraFrames = 30;
constexpr int kFewestIntraFrames = 4;
constexpr int kIntraSegments = 16;

constexpr size_t kChecksumSize = 4;

// A GIF's palette depends on all of its frames, so its segments hold them without loss.
constexpr Recipe kPlanarRgb{Layout::rgb8, "gbrp", ""};
constexpr Codec kLossless{"utvideo", Codec::Kind::video,
                          {},        "utvideo",
                          {1, 1},    false,
                          "",        {kPlanarRgb, kPlanarRgb, kPlanarRgb, kPlanarRgb}};

// Of all the file but its last `skip` bytes. Empty if it cannot be read.
std::string checksum(const fs::path& path, size_t skip) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error || size <= skip) return {};
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  uint32_t crc = 0;
  for (uintmax_t left = size - skip; left > 0; left -= file.gcount()) {
    if (!file.read(block.data(), std::min<uintmax_t>(left, block.size()))) return {};
    crc = libdeflate_crc32(crc, block.data(), file.gcount());
  }
  return big_endian(crc);
}

}  // namespace

int segment_length(const Encoding& encoding, int frames) {
  if (!encoding.codec->predicts) {
    return std::clamp(frames / kIntraSegments, kFewestIntraFrames, kMostIntraFrames);
  }
  // Where the user sets the distance between key frames, seams fall on those.
  int interval = 1;
  for (const auto& [key, value] : encoding.options) {
    if (key == "g") interval = as_number<int>(value).value_or(1);
  }
  interval = std::clamp(interval, 1, frames);
  return (encoding.recipe().segment + interval - 1) / interval * interval;
}

bool is_finished(const Segment& segment) {
  const std::string sum = checksum(segment.path, kChecksumSize);
  return !sum.empty() && sum == tail_of(segment.path, kChecksumSize);
}

SegmentWriter::SegmentWriter(std::unique_ptr<PendingFile> file, int frames,
                             const Encoding& encoding, int threads)
    : file_(std::move(file)),
      frames_left_(frames),
      encoding_(encoding.codec->kind == Codec::Kind::gif
                    ? Encoding{&kLossless, encoding.size, encoding.rate}
                    : encoding),
      threads_(threads) {}

void SegmentWriter::add(const Picture& picture) {
  if (!encoder_) {
    encoder_.emplace(encoding_, threads_);
    muxer_.emplace(*file_, av_guess_format("nut", nullptr, nullptr));
    stream_ = &muxer_->add_stream(encoder_->context());
    muxer_->start("");
  }
  const auto write = [this](AVPacket& packet) { muxer_->write(*stream_, packet); };
  encoder_->encode(picture, write);
  if (--frames_left_ > 0) return;
  encoder_->drain(write);
  encoder_.reset();
  muxer_->finish();
  file_->append(checksum(file_->temporary(), 0));
  file_->commit();
}

SegmentReader::SegmentReader(const Segment& segment, Rate rate)
    : action_("read " + in_quotes(segment.path)),
      input_(av::open_input(segment.path, "nut")),
      frame_time_{rate.denominator, rate.numerator},
      frames_left_(segment.frames) {}

av::Packet SegmentReader::next() {
  if (frames_left_ == 0) return nullptr;
  --frames_left_;
  av::Packet packet = av::make_packet();
  av::check(av_read_frame(input_.get(), packet.get()), action_);
  if (!start_) start_ = packet->pts;
  packet->pts = av_rescale_q(packet->pts - *start_, stream().time_base, frame_time_);
  return packet;
}

}  // namespace infinisphere
