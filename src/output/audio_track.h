#pragma once

#include "output/formats.h"
#include "output/sound_reader.h"

namespace infinisphere {

// A soundtrack, encoded as suits a film's codec and container. Times are seconds into the film.
class AudioTrack {
 public:
  // Throws `InputError` if the sound cannot be read or encoded.
  AudioTrack(const Soundtrack& soundtrack, const Codec& video, std::string_view extension,
             const Cancel& cancel);

  const AVCodecContext& context() const { return *encoder_; }

  // Passes over the sound of frames that are left out of the film.
  void skip(double seconds);

  // Encodes the whole blocks that end by `time`.
  void advance(double time, const av::PacketSink& sink);

  // Encodes the rest, up to exactly `time`.
  void finish(double time, const av::PacketSink& sink);

 private:
  int block() const;
  void encode(int count, const av::PacketSink& sink);

  SoundReader reader_;
  av::CodecContext encoder_;
  int64_t samples_ = 0;
};

}  // namespace infinisphere
