#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

// Runs the built program as a user would, in a folder of its own.
namespace infinisphere::testing {

using Words = std::vector<std::string>;

struct Outcome {
  int status = 0;  // 128 plus the signal's number if one killed it
  std::string out;
  std::string err;
};

// A child process, killed if it is still running when this goes.
class Process {
 public:
  // `command` starts with a program, looked for on the PATH.
  Process(const Words& command, const std::filesystem::path& folder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  std::string out() const;  // so far
  std::string err() const;
  Outcome wait();

 private:
  pid_t pid_ = -1;
  int out_ = -1;
  int err_ = -1;
};

// The command that runs infinisphere with these arguments.
Words program(const Words& arguments);

// An empty temporary folder, removed with all that it holds.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  Words files() const;  // all files and folders within, hidden ones too, sorted

  Outcome run(const Words& arguments) const { return run_tool(program(arguments)); }
  Outcome run_tool(const Words& command) const { return Process(command, path_).wait(); }
  Process start(const Words& arguments) const { return {program(arguments), path_}; }

 private:
  std::filesystem::path path_;
};

// Polls until `condition` holds. False if it never did, within a time far beyond any need.
bool eventually(const std::function<bool()>& condition);

inline Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

}  // namespace infinisphere::testing
