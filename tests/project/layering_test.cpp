#include <map>
#include <regex>

#include "project/files.h"
#include "support/catch.h"

using namespace infinisphere::testing;

namespace {

// A folder may include these, and whatever these may.
const std::map<std::string, std::vector<std::string>> kMayInclude = {
    {"base", {}},
    {"math", {"base"}},
    {"scene", {"math"}},
    {"film", {"scene"}},
    {"preset", {"film"}},
    {"kernels", {"scene"}},
    {"render", {"kernels"}},
    {"output", {"math"}},
    {"plot", {"render"}},
    {"job", {"film", "render", "output"}},
    {"view", {"preset", "plot", "job"}},
    {"cli", {"view"}},
};

struct Privilege {
  const char* folder;
  const char* what;
  std::regex sign;
};

const Privilege kPrivileges[] = {
    {"preset", "use toml++", std::regex(R"(<toml|\btoml::)")},
    {"kernels", "use Highway", std::regex(R"(<hwy/|\bhwy::|\bHWY_|-inl\.h")")},
    {"render", "use OpenMP", std::regex(R"(<omp\.h>|pragma omp|\bomp_)")},
    {"plot", "use Cairo", std::regex(R"(<cairo)")},
    {"view", "use SDL", std::regex(R"(<SDL|\bSDL_)")},
    {"cli", "print",
     std::regex(R"(<iostream>|\b(stdout|stderr|STD(OUT|ERR)_FILENO|cout|cerr|clog)\b|)"
                R"(\b(v?print(f|ln)?|puts|putchar|perror)\()")},
};

bool may_include(const std::string& folder, const std::string& other) {
  return folder == other || std::ranges::any_of(kMayInclude.at(folder), [&](const auto& below) {
           return may_include(below, other);
         });
}

// What is wrong with this line of code in this folder, or nothing.
std::string breach(const std::string& folder, const std::string& line) {
  static const std::regex include(R"(#\s*include "([^/"]+)/)");
  const std::string code = line.substr(0, line.find("//"));
  if (std::smatch match;
      std::regex_search(code, match, include) && !may_include(folder, match[1])) {
    return folder + "/ may not include " + match.str(1) + "/";
  }
  for (const Privilege& privilege : kPrivileges) {
    if (folder != privilege.folder && std::regex_search(code, privilege.sign)) {
      return std::string("only ") + privilege.folder + "/ may " + privilege.what;
    }
  }
  return "";
}

}  // namespace

TEST_CASE("a breach of the layering is recognised") {
  CHECK(breach("output", R"(#include "scene/scene.h")") == "output/ may not include scene/");
  CHECK(breach("math", R"(#include "../cli/command.h")") == "math/ may not include ../");
  CHECK(breach("render", R"(#include "kernels/lanes-inl.h")") == "only kernels/ may use Highway");
  CHECK(breach("plot", "#pragma omp parallel for") == "only render/ may use OpenMP");
  CHECK(breach("job", R"(  fmt::print("{}", frame);)") == "only cli/ may print");
  CHECK(breach("plot", R"(#include "math/vec.h"  // not for stdout)").empty());
}

TEST_CASE("each folder of src/ keeps to its layer") {
  for (const char* extension : {".h", ".cpp"}) {
    const auto files = files_in("src", extension);
    REQUIRE_FALSE(files.empty());
    for (const auto& file : files) {
      const std::string folder = *std::next(file.begin());
      INFO(file);
      REQUIRE(kMayInclude.contains(folder));
      for (const std::string& line : lines_of(file)) {
        const std::string fault = breach(folder, line);
        if (!fault.empty()) FAIL_CHECK(fault << ": " << line);
      }
    }
  }
}
