#pragma once

#include <functional>

#include "base/errors.h"
#include "cli/arguments.h"

namespace infinisphere::cli {

struct Command {
  Syntax syntax;
  // Returns when done, and throws otherwise. SIGINT and SIGTERM set `cancel`.
  void (*run)(const Arguments& arguments, const Cancel& cancel);
};

// Each is defined in the file of its name, and listed in main.cpp.
extern const Command kVideo;
extern const Command kStill;
extern const Command kPlot;
extern const Command kTrace;
extern const Command kView;
extern const Command kCheck;
extern const Command kPresets;

// Runs `body` with signals caught, prints what it throws, and returns the exit status.
int run_program(const std::function<void(const Cancel&)>& body);

}  // namespace infinisphere::cli
