#include "output/quicktime.h"

#include <fstream>

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include "output/bytes.h"

namespace infinisphere {
namespace {

constexpr std::string_view kSphericalBox =
    "uuid\xff\xcc\x82\x63\xf8\x55\x4a\x93\x88\x14\x58\x7a\x02\x52\x1f\xdd"
    R"(<?xml version="1.0"?>
<rdf:SphericalVideo xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:GSpherical="http://ns.google.com/videos/1.0/spherical/">
<GSpherical:Spherical>true</GSpherical:Spherical>
<GSpherical:Stitched>true</GSpherical:Stitched>
<GSpherical:StitchingSoftware>infinisphere</GSpherical:StitchingSoftware>
<GSpherical:ProjectionType>equirectangular</GSpherical:ProjectionType>
</rdf:SphericalVideo>)";

constexpr uint64_t kBoxHeader = 8;

struct Box {
  uint64_t start;
  uint64_t size;
};

// The first box of that type, among those that follow one another from `start`.
Box find_box(std::fstream& file, uint64_t start, std::string_view type) {
  while (true) {
    char header[16];
    file.seekg(start).read(header, sizeof header);
    // A size of 1 stands for one of 64 bits, after the type.
    const uint64_t size = AV_RB32(header) == 1 ? AV_RB64(header + kBoxHeader) : AV_RB32(header);
    if (type == std::string_view(header + 4, 4)) return {start, size};
    start += std::max(size, kBoxHeader);
  }
}

}  // namespace

void mark_quicktime_spherical(PendingFile& file) {
  std::fstream movie(file.temporary(), std::ios::in | std::ios::out | std::ios::binary);
  movie.exceptions(std::ios::failbit | std::ios::badbit);
  const Box index = find_box(movie, 0, "moov");
  const Box track = find_box(movie, index.start + kBoxHeader, "trak");
  const std::string box = big_endian(4 + kSphericalBox.size()) + std::string(kSphericalBox);
  const uint64_t track_end = track.start + track.size;
  const std::string rest = tail_of(file.temporary(), index.start + index.size - track_end);
  file.append(box);  // takes the room, or says that there is none
  movie.seekp(index.start) << big_endian(index.size + box.size());
  movie.seekp(track.start) << big_endian(track.size + box.size());
  movie.seekp(track_end) << box << rest;
  movie.close();
}

}  // namespace infinisphere
