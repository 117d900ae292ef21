#include "output/still.h"

#include <libdeflate.h>

#include "output/bytes.h"
#include "output/encoder.h"
#include "output/stb.h"

namespace infinisphere {
namespace {

std::string encode_with_libav(const Encoding& encoding, const Picture& picture) {
  std::string bytes;
  const auto keep = [&](AVPacket& packet) {
    bytes.append(reinterpret_cast<const char*>(packet.data), packet.size);
  };
  VideoEncoder encoder(encoding, 1);
  encoder.encode(picture, keep);
  encoder.drain(keep);
  return bytes;
}

void add_stamp(std::string& file, std::string_view format, const std::string& stamp) {
  if (format == "png") {
    constexpr size_t kEndChunk = 12;
    const std::string chunk = std::string("tEXtComment") + '\0' + stamp;
    file.insert(file.size() - kEndChunk,
                big_endian(chunk.size() - 4) + chunk +
                    big_endian(libdeflate_crc32(0, chunk.data(), chunk.size())));
  } else if (format == "jpeg") {
    constexpr size_t kEndMarker = 2;
    constexpr uint32_t kCommentMarker = 0xfffe0000;
    file.insert(file.size() - kEndMarker, big_endian(kCommentMarker | (stamp.size() + 2)) + stamp);
  } else {
    file += stamp;
    if (format != "bmp") return;
    const std::string size = big_endian(file.size());
    file.replace(2, 4, std::string(size.rbegin(), size.rend()));
  }
}

}  // namespace

std::string encode_still(const Encoding& encoding, const Picture& picture, std::string_view stamp) {
  std::string file = encoding.recipe().pixel_format.empty() ? encode_with_stb(encoding, picture)
                                                            : encode_with_libav(encoding, picture);
  if (!stamp.empty()) add_stamp(file, encoding.codec->name, std::string(stamp));
  return file;
}

}  // namespace infinisphere
