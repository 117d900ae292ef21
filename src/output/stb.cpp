#include "output/stb.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <mutex>

namespace {

// stb's own deflate is several times slower, and weaker.
[[maybe_unused]] unsigned char* deflate(const unsigned char* data, int size, int* packed_size,
                                        int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* packed = static_cast<unsigned char*>(std::malloc(room));  // for stb to free
  if (packed) *packed_size = libdeflate_zlib_compress(compressor.get(), data, size, packed, room);
  return packed;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflate
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#ifndef __clang_analyzer__  // which would report on stb's own code
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace infinisphere {
namespace {

constexpr int kPngLevel = 1;
constexpr int kPngFilterUp = 2;

// In the order of `Quality`. At 90 or less stb halves the chroma, which smears thin lines.
constexpr int kJpegQuality[] = {91, 95, 100, 91};

void append(void* bytes, void* data, int size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
}

}  // namespace

std::string encode_with_stb(const Encoding& encoding, const Picture& picture) {
  static std::once_flag once;
  std::call_once(once, [] {
    stbi_write_png_compression_level = kPngLevel;
    stbi_write_force_png_filter = kPngFilterUp;
  });
  const auto [width, height] = picture.size();
  const std::string_view format = encoding.codec->name;
  const uint8_t* pixels = picture.row(0);
  std::string bytes;
  // Address space only, until it is written to; it saves copying as the file grows.
  bytes.reserve((3 * size_t(width) + 4) * height + 1024);
  int done = 0;
  if (format == "png") {
    done = stbi_write_png_to_func(append, &bytes, width, height, 3, pixels, 0);
  } else if (format == "jpeg") {
    done = stbi_write_jpg_to_func(append, &bytes, width, height, 3, pixels,
                                  kJpegQuality[static_cast<size_t>(encoding.quality)]);
  } else if (format == "bmp") {
    done = stbi_write_bmp_to_func(append, &bytes, width, height, 3, pixels);
  } else if (format == "tga") {
    done = stbi_write_tga_to_func(append, &bytes, width, height, 3, pixels);
  } else {
    done = stbi_write_hdr_to_func(append, &bytes, width, height, 3, picture.row<float>(0));
  }
  if (!done) throw std::bad_alloc();
  return bytes;
}

}  // namespace infinisphere
