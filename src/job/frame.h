#pragma once

#include "film/film.h"
#include "output/files.h"
#include "output/formats.h"
#include "render/renderer.h"

namespace infinisphere {

// Renders the film `time` seconds in, blurred over the time for which its shutter is open.
void render_film(Renderer& renderer, const Film& film, double time, Picture& picture);

// Renders that moment to a file, in the format of its extension, and returns the file's name.
std::filesystem::path write_still(const Film& film, double time, const Output& output,
                                  Quality quality, int threads, const Cancel& cancel);

// A `Job::fingerprint` for this film as it stands, with any changes made since it was loaded.
std::string fingerprint_of(const Film& film);

}  // namespace infinisphere
