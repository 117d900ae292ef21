#pragma once

#include <algorithm>
#include <memory>
#include <variant>

#include "film/through.h"
#include "math/color.h"

// Values over time. `tau` runs from 0 to 1 over the film, and `lag` is added to every phase.
namespace infinisphere {

struct Motion;

// The one mechanism: a number is a vector's first coordinate, and a colour is a point of OKLab.
struct MovingVec {
  Vec still;  // the value when there is no motion
  std::shared_ptr<const Motion> motion{};

  inline Vec at(double tau, double lag = 0) const;

  // About how many swings, turns or legs the film holds; 0 at rest.
  double pace() const;

  // Which way the value is going or, during a pause, will go. Zero if it never moves.
  Vec heading(double tau) const;
};

struct MovingNumber {
  MovingVec value;
  double lowest = 0;  // of its keys, which it never passes
  double highest = 0;

  double at(double tau, double lag = 0) const {
    return std::clamp(value.at(tau, lag)[0], lowest, highest);
  }
};

struct MovingColor {
  Rgb still;
  MovingVec lab;
  // A blend in OKLab can leave the gamut, so channels are held between 0 and the keys' peak.
  double lowest = 0;
  double highest = 0;

  Rgb at(double tau, double lag = 0) const {
    return lab.motion ? from_lab(lab.at(tau, lag), lowest, highest) : still;
  }
  static Rgb from_lab(const Vec& lab, double lowest, double highest);
};

// The plane of two coordinates. A positive angle turns the first toward the second.
struct TurnPlane {
  int from = 0;
  int toward = 1;
};
Vec turned(Vec v, TurnPlane plane, double turns);

struct Between {
  MovingVec a;
  MovingVec b;
};

struct Orbit {
  MovingVec point;
  MovingVec around;
  TurnPlane plane;
  double turns = 1;
};

// Motions inside it keep the film's time; `cycles` and `phase` are its own.
struct Motion {
  std::variant<Between, Orbit, Through> form;
  double cycles = 1;
  double phase = 0;

  Vec at(double tau, double lag) const;
};

Vec MovingVec::at(double tau, double lag) const { return motion ? motion->at(tau, lag) : still; }

// A turn of a group or box: `angle` degrees, and `turns` more over the film.
struct Turn {
  TurnPlane plane;
  MovingNumber angle;
  double turns = 0;
};
Axes axes_at(const std::vector<Turn>& turns, double tau);

}  // namespace infinisphere
