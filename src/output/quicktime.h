#pragma once

#include "output/pending_file.h"

namespace infinisphere {

// libav writes spherical metadata to MP4 but not to MOV. This adds Google's Spherical Video V1 box
// to the first track of a finished MOV whose index comes last, so that no media moves.
void mark_quicktime_spherical(PendingFile& file);

}  // namespace infinisphere
