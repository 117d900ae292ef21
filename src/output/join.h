#pragma once

#include <span>

#include "output/segment.h"
#include "output/soundtrack.h"

namespace infinisphere {

// Throws `InputError` unless a film of this name can carry this soundtrack.
void check_soundtrack(const Soundtrack& soundtrack, const Encoding& encoding,
                      const std::filesystem::path& path, const Cancel& cancel);

// Writes the segments, in order, as one film in the container that `file` is named for. Their
// packets are copied; only a GIF is encoded here.
void join_segments(std::span<const Segment> segments, const Encoding& encoding,
                   const std::optional<Soundtrack>& soundtrack, PendingFile& file,
                   const Cancel& cancel);

}  // namespace infinisphere
