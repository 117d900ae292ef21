#pragma once

#include "film/film.h"
#include "render/renderer.h"

namespace infinisphere {

// Renders the film `time` seconds in, blurred over the time for which its shutter is open.
void render_film(Renderer& renderer, const Film& film, double time, Picture& picture);

// A `Job::fingerprint` for this film as it stands, with any changes made since it was loaded.
std::string fingerprint_of(const Film& film);

}  // namespace infinisphere
