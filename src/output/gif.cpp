#include "output/gif.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/palette.h"

namespace infinisphere {
namespace {

// The 256th is transparent, which lets the encoder leave out pixels that have not changed.
constexpr int kColors = 255;
constexpr double kTicksPerSecond = 100;

void for_each_frame(std::span<const Segment> segments, Rate rate, const Cancel& cancel,
                    const std::function<void(const AVFrame&)>& visit) {
  const av::Frame frame = av::make_frame();
  for (const Segment& segment : segments) {
    SegmentReader reader(segment, rate);
    const av::CodecContext decoder = av::open_decoder(reader.stream(), 1);
    while (const av::Packet packet = reader.next()) {
      stop_if(cancel);
      av::check(avcodec_send_packet(decoder.get(), packet.get()), "decode a segment");
      av::check(avcodec_receive_frame(decoder.get(), frame.get()), "decode a segment");
      visit(*frame);
    }
  }
}

// The frame's planes are green, blue and red.
template <class Visit>
void for_each_pixel(const AVFrame& frame, Visit visit) {
  for (int y = 0; y < frame.height; ++y) {
    const auto row = [&](int plane) { return frame.data[plane] + y * frame.linesize[plane]; };
    const uint8_t *green = row(0), *blue = row(1), *red = row(2);
    for (int x = 0; x < frame.width; ++x) visit(Rgb8{red[x], green[x], blue[x]}, x, y);
  }
}

void draw(const AVFrame& from, const Palette& palette, AVFrame& to) {
  auto* table = reinterpret_cast<uint32_t*>(to.data[1]);
  std::fill_n(table, AVPALETTE_COUNT, 0);
  for (const auto& [r, g, b] : palette.colors()) *table++ = 0xff000000 | r << 16 | g << 8 | b;
  for_each_pixel(from, [&](const Rgb8& color, int x, int y) {
    to.data[0][y * to.linesize[0] + x] = palette.index(color, x, y);
  });
}

}  // namespace

void write_gif(std::span<const Segment> segments, const Encoding& encoding, Muxer& muxer,
               const Cancel& cancel) {
  Histogram histogram;
  int frames = 0;
  for_each_frame(segments, encoding.rate, cancel, [&](const AVFrame& frame) {
    for_each_pixel(frame, [&](const Rgb8& color, int, int) { histogram.add(color); });
    ++frames;
  });
  const Palette palette(histogram, kColors);

  VideoEncoder encoder(encoding, 1);
  const AVStream& stream = muxer.add_stream(encoder.context());
  const auto ticks = [&](int frame) {
    return std::lround(frame * kTicksPerSecond * av_q2d(encoder.context().time_base));
  };
  muxer.start(fmt::format("final_delay={}", std::min(ticks(frames) - ticks(frames - 1), 0xffffL)));
  const auto write = [&](AVPacket& packet) { muxer.write(stream, packet); };
  for_each_frame(segments, encoding.rate, cancel, [&](const AVFrame& frame) {
    encoder.encode([&](AVFrame& indexed) { draw(frame, palette, indexed); }, write);
  });
  encoder.drain(write);
  muxer.finish();
}

}  // namespace infinisphere
