#pragma once

#include "plot/layout.h"

// The body of each kind of plot, and the parts that they share.
namespace infinisphere {

void draw_paths(Canvas& canvas, const Figure& figure, const PageLayout& layout);
void draw_phase(Canvas& canvas, const Figure& figure, const PageLayout& layout);
void draw_bounces(Canvas& canvas, const Figure& figure, const PageLayout& layout);

// A count of bounces that few of a bounces figure's pixels exceed.
int bounce_scale(const Figure& figure);

// "A" for the first ray.
inline std::string letter_of(size_t ray) { return {static_cast<char>('A' + ray)}; }

// Marks each ray's pixel on the picture, which fills `rect`.
void mark_pixels(Canvas& canvas, const Figure& figure, const Rect& rect);

// Under a 2D picture: the angle of view, or the pixel where all rays are parallel.
void draw_strip_scale(Canvas& canvas, const Figure& figure, const Rect& rect);

// Whole multiples of a round step from `low` to `high`: at most about `count`.
std::vector<int> round_ticks(double low, double high, int count);

// A tick and its label, under or beside `at`.
void draw_tick_below(Canvas& canvas, const Theme& theme, const Vec& at, const std::string& label);
void draw_tick_left(Canvas& canvas, const Theme& theme, const Vec& at, const std::string& label);

// With a true minus sign.
std::string degrees_text(double angle);

}  // namespace infinisphere
