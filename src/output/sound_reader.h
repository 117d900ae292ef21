#pragma once

#include <array>
#include <optional>
#include <vector>

#include "output/libav.h"
#include "output/soundtrack.h"

namespace infinisphere {

constexpr int kSampleRate = 48000;

// A soundtrack from its `start` on, as interleaved floats at `kSampleRate`.
class SoundReader {
 public:
  // Mono, stereo, 5.1 and 7.1 stay as they are; so do all others if `any_layout`, or else they are
  // mixed down to stereo. Throws `InputError` if the file has no sound at `start`.
  SoundReader(const Soundtrack& soundtrack, bool any_layout, const Cancel& cancel);

  int channels() const { return channels_; }

  // The next `count` samples of each channel; silence once the file has ended.
  std::vector<float> read(int count);

  // Returns how many samples there were to skip.
  int64_t skip(int64_t count);

 private:
  void open(const std::filesystem::path& file, bool any_layout);
  int64_t buffered() const { return buffer_.size() / channels_; }
  bool fill();
  bool decode(AVFrame& frame);
  void adapt_to(const AVFrame& frame);
  void resample(const AVFrame* frame);

  const Cancel& cancel_;
  std::string action_;
  av::Input input_;
  const AVStream* stream_ = nullptr;
  av::CodecContext decoder_;
  av::Resampler resampler_;
  std::array<int, 3> resampling_{};  // rate, format and channels, which may change midway
  int channels_ = 0;
  std::optional<double> clock_;  // the file's time at the end of what has been decoded
  bool ended_ = false;
  std::vector<float> buffer_;
};

}  // namespace infinisphere
