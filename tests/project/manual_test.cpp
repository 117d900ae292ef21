// Runs the manual. The word after a block's opening fence says what the block is:
//
//   toml               A whole preset. It is rendered, and is mine.toml to the commands below it.
//   sh                 Commands, run in the page's own folder, which holds a song.flac.
//   sh tested-by=FILE  Commands that install, build, benchmark or need a cluster. FILE runs them.
//   text, json         Output.

#include <regex>

#include "cli/harness.h"
#include "cli/options.h"
#include "output/encoder.h"
#include "project/files.h"
#include "support/catch.h"

using namespace infinisphere::testing;

namespace {

struct Block {
  int line = 0;
  std::string kind;
  std::string text;
};

std::vector<Block> blocks_of(const std::filesystem::path& page) {
  std::vector<Block> blocks;
  bool open = false;
  int number = 0;
  for (const std::string& line : lines_of(page)) {
    ++number;
    const size_t indent = line.find_first_not_of(' ');
    if (indent != line.npos && line.compare(indent, 3, "```") == 0) {
      open = !open;
      if (open) blocks.push_back({number, line.substr(indent + 3), ""});
    } else if (open) {
      blocks.back().text += line + '\n';
    }
  }
  REQUIRE_FALSE(open);
  return blocks;
}

std::vector<std::filesystem::path> pages() {
  auto all = files_in("docs", ".md");
  all.emplace_back("README.md");
  return all;
}

void run_commands(const Sandbox& folder, const std::string& commands) {
  const Outcome outcome = folder.run_tool(
      {"env", "REAL_PROGRAM=" + program({})[0],
       "PATH=" + in_project("tests/project/quick").string() + ":" + std::getenv("PATH"), "bash",
       "-euxo", "pipefail", "-c", commands});
  INFO(outcome.err);
  if (commands.ends_with("--codec hap -o dome.mov\n") && !infinisphere::has_encoder("hap")) {
    // As in conda-forge's FFmpeg.
    CHECK_THAT(outcome.err, ContainsSubstring("built without hap"));
  } else {
    CHECK(outcome.status == 0);
  }
}

}  // namespace

TEST_CASE("every command and preset in the manual works") {
  constexpr std::string_view kElsewhere = "sh tested-by=";
  int blocks_run = 0;
  const Sandbox props;
  run_commands(props, "ffmpeg -v error -f lavfi -i sine=duration=30:sample_rate=8000 song.flac");
  for (const auto& page : pages()) {
    const Sandbox folder;
    folder.write("song.flac", props.read("song.flac"));
    for (const Block& block : blocks_of(page)) {
      INFO(page.string() << ":" << block.line);
      if (block.kind == "toml") {
        folder.write("mine.toml", block.text);
        run_commands(folder, "infinisphere still mine.toml");
        ++blocks_run;
      } else if (block.kind == "sh") {
        run_commands(folder, block.text);
        ++blocks_run;
      } else if (block.kind.starts_with(kElsewhere)) {
        CHECK(std::filesystem::is_regular_file(in_project(block.kind.substr(kElsewhere.size()))));
      } else if (block.kind != "text" && block.kind != "json") {
        FAIL_CHECK("a block marked '" << block.kind << "' would go untested; see " << __FILE__);
      }
    }
  }
  CHECK(blocks_run > 0);
}

TEST_CASE("the manual's links and pictures lead somewhere") {
  const std::regex link(R"re((?:\]\(|src=")([^)"#:]+)[)"#])re");
  for (const auto& page : pages()) {
    for (const std::string& line : lines_of(page)) {
      for (std::sregex_iterator at(line.begin(), line.end(), link), end; at != end; ++at) {
        INFO(page.string() << " links to " << at->str(1));
        CHECK(std::filesystem::exists(in_project(page.parent_path() / at->str(1))));
      }
    }
  }
}

TEST_CASE("the man page has every option") {
  std::string headings;
  const auto lines = lines_of("packaging/infinisphere.1.in");
  for (size_t i = 1; i < lines.size(); ++i) {
    if (lines[i - 1] == ".TP") headings += lines[i] + ' ';
  }
  std::erase(headings, '\\');
  for (const auto& option : infinisphere::cli::all_options()) {
    CHECK_THAT(headings, ContainsSubstring("--" + std::string(option.name) + ' '));
  }
}
