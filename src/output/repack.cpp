#include "output/repack.h"

#include <bit>
#include <cstring>

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
}

namespace infinisphere {
namespace {

template <class Sample, class Convert>
void scatter_rgb(const Picture& picture, AVFrame& frame, const AVPixFmtDescriptor& format,
                 Convert convert) {
  const auto [width, height] = picture.size();
  for (int y = 0; y < height; ++y) {
    const auto* from = picture.row<Sample>(y);
    if (format.comp[0].step == 4 * sizeof(Sample)) {
      std::memset(frame.data[0] + ptrdiff_t{y} * frame.linesize[0], 0xff, frame.linesize[0]);
    }
    for (int channel = 0; channel < 3; ++channel) {
      const AVComponentDescriptor& place = format.comp[channel];
      auto* to = reinterpret_cast<Sample*>(frame.data[place.plane] + place.offset +
                                           ptrdiff_t{y} * frame.linesize[place.plane]);
      const size_t step = place.step / sizeof(Sample);
      for (int x = 0; x < width; ++x) to[x * step] = convert(from[3 * x + channel]);
    }
  }
}

}  // namespace

void repack(const Picture& picture, AVFrame& frame) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  const auto same = [](auto sample) { return sample; };
  switch (picture.layout()) {
    case Layout::rgb8:
      return scatter_rgb<uint8_t>(picture, frame, format, same);
    case Layout::linear:
      return scatter_rgb<float>(picture, frame, format, same);
    case Layout::rgb16: {
      const uint32_t white = (1 << format.comp[0].depth) - 1;
      const bool swap =
          ((format.flags & AV_PIX_FMT_FLAG_BE) != 0) != (std::endian::native == std::endian::big);
      return scatter_rgb<uint16_t>(picture, frame, format, [=](uint16_t sample) {
        const uint32_t code = (sample * white + 0x7fff) / 0xffff;
        return static_cast<uint16_t>(swap ? code << 8 | code >> 8 : code);
      });
    }
    default:
      for (int plane = 0; plane < picture.planes(); ++plane) {
        const int stride = picture.stride(plane);
        av_image_copy_plane(frame.data[plane], frame.linesize[plane], picture.row(0, plane), stride,
                            stride, picture.plane_size(plane).height);
      }
  }
}

}  // namespace infinisphere
