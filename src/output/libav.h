#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
}

// libav's handles and errors, and all that differs between its versions.
namespace infinisphere::av {

template <auto free>
struct Free {
  template <class T>
  void operator()(T* handle) const {
    free(&handle);
  }
};
using CodecContext = std::unique_ptr<AVCodecContext, Free<avcodec_free_context>>;
using Frame = std::unique_ptr<AVFrame, Free<av_frame_free>>;
using Packet = std::unique_ptr<AVPacket, Free<av_packet_free>>;
using Input = std::unique_ptr<AVFormatContext, Free<avformat_close_input>>;
using Resampler = std::unique_ptr<SwrContext, Free<swr_free>>;

struct Dictionary {
  AVDictionary* entries = nullptr;
  Dictionary() = default;
  Dictionary(const Dictionary&) = delete;
  ~Dictionary() { av_dict_free(&entries); }
};

template <class T>
T* allocated(T* handle) {
  if (!handle) throw std::bad_alloc();
  return handle;
}

inline Frame make_frame() { return Frame(allocated(av_frame_alloc())); }
inline Packet make_packet() { return Packet(allocated(av_packet_alloc())); }

// The warnings and errors that libav has logged on this thread since the last call. From the first
// call on, libav prints nothing itself.
std::string take_log();

std::string error_text(int code);

// Passes on a result that is not an error, and otherwise throws "cannot `action`: reason".
int check(int result, std::string_view action);

// With no protocol read into a colon.
inline std::string url_of(const std::filesystem::path& path) { return "file:" + path.string(); }

// Reads local files only, whatever a playlist may point to.
Input open_input(const std::filesystem::path& path, const char* format = nullptr);

CodecContext open_decoder(const AVStream& stream, int threads);

using PacketSink = std::function<void(AVPacket&)>;

// Hands over the packets that are ready after `frame`. A null frame drains the encoder.
void encode(AVCodecContext& encoder, const AVFrame* frame, const PacketSink& sink);

// Tags a codec context, a stream's parameters or a frame as sRGB; YUV is as math/picture.h has it.
template <class T>
void tag_colors(T& target, AVColorSpace& matrix, AVChromaLocation& siting, bool yuv) {
  target.color_primaries = AVCOL_PRI_BT709;
  target.color_trc = AVCOL_TRC_IEC61966_2_1;
  target.color_range = yuv ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
  matrix = yuv ? AVCOL_SPC_BT709 : AVCOL_SPC_RGB;
  siting = yuv ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_UNSPECIFIED;
}

void mark_equirectangular(AVStream& stream);

}  // namespace infinisphere::av
