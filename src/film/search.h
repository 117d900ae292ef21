#pragma once

#include <functional>
#include <optional>

// Searches over a film's time, from 0 to 1.
namespace infinisphere {

// Enough even steps to follow motions of this pace closely.
int steps_for(double pace);

// Where `f` is least between two bounds, if it has one dip there.
double least_between(const std::function<double(double)>& f, double low, double high);

// Where `holds` turns true, given a place where it is false and one where it is true.
double boundary(const std::function<bool(double)>& holds, double no, double yes);

// When `holds` is first true.
std::optional<double> first_time(const std::function<bool(double)>& holds, double pace);

// When a length first comes to nothing, if only for an instant: to `tiny`, or to a billionth of
// the most that it reaches.
std::optional<double> first_vanishing(const std::function<double(double)>& length, double pace,
                                      double tiny);

}  // namespace infinisphere
