#include "output/libav.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <mutex>
#include <utility>

extern "C" {
#include <libavutil/spherical.h>
}

#include "output/files.h"

namespace infinisphere::av {
namespace {

constexpr size_t kLongestLog = 1000;

thread_local std::string logged;

void keep_log(void* /*source*/, int level, const char* format, va_list values) {
  if (level > AV_LOG_WARNING || logged.size() > kLongestLog) return;
  std::array<char, kLongestLog> line{};
  std::vsnprintf(line.data(), line.size(), format, values);
  logged += line.data();
}

}  // namespace

std::string take_log() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, keep_log);
  return std::exchange(logged, {});
}

std::string error_text(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  return text.data();
}

int check(int result, std::string_view action) {
  if (result >= 0) return result;
  if (result == AVERROR(ENOMEM)) throw std::bad_alloc();
  throw std::runtime_error(fmt::format("cannot {}: {}", action, error_text(result)));
}

Input open_input(const std::filesystem::path& path, const char* format) {
  take_log();
  Dictionary options;
  av_dict_set(&options.entries, "protocol_whitelist", "file", 0);
  AVFormatContext* input = nullptr;
  check(avformat_open_input(&input, url_of(path).c_str(),
                            format ? av_find_input_format(format) : nullptr, &options.entries),
        "read " + in_quotes(path));
  return Input(input);
}

CodecContext open_decoder(const AVStream& stream, int threads) {
  const AVCodecID id = stream.codecpar->codec_id;
  const std::string action = fmt::format("decode {}", avcodec_get_name(id));
  const AVCodec* codec = avcodec_find_decoder(id);
  if (!codec) check(AVERROR_DECODER_NOT_FOUND, action);
  CodecContext decoder(allocated(avcodec_alloc_context3(codec)));
  check(avcodec_parameters_to_context(decoder.get(), stream.codecpar), action);
  decoder->pkt_timebase = stream.time_base;
  decoder->thread_count = threads;
  check(avcodec_open2(decoder.get(), codec, nullptr), action);
  return decoder;
}

void encode(AVCodecContext& encoder, const AVFrame* frame, const PacketSink& sink) {
  const std::string action = fmt::format("encode with {}", encoder.codec->name);
  check(avcodec_send_frame(&encoder, frame), action);
  const Packet packet = make_packet();
  while (true) {
    const int result = avcodec_receive_packet(&encoder, packet.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
    check(result, action);
    sink(*packet);
  }
}

void mark_equirectangular(AVStream& stream) {
  size_t size = 0;
  const std::unique_ptr<AVSphericalMapping, decltype(&av_free)> mapping(
      allocated(av_spherical_alloc(&size)), av_free);
  mapping->projection = AV_SPHERICAL_EQUIRECTANGULAR;
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  AVCodecParameters& codec = *stream.codecpar;
  uint8_t* data =
      allocated(av_packet_side_data_new(&codec.coded_side_data, &codec.nb_coded_side_data,
                                        AV_PKT_DATA_SPHERICAL, size, 0))
          ->data;
#else
  uint8_t* data = allocated(av_stream_new_side_data(&stream, AV_PKT_DATA_SPHERICAL, size));
#endif
  std::memcpy(data, mapping.get(), size);
}

}  // namespace infinisphere::av
