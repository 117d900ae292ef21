#pragma once

#include <string>

#include "plot/figure.h"

namespace infinisphere {

// The bytes of a file. Text is drawn as outlines, so it looks the same everywhere.
std::string svg_of(const Figure& figure);
std::string pdf_of(const Figure& figure);

// An `rgb8` picture of the page's size.
Picture picture_of(const Figure& figure);

}  // namespace infinisphere
