// Runs what the documentation shows.
// - A page's plain `drill` blocks make one file, and each `drill variant` block another, named by their `ruleset`
// lines.
// - A `text NAME` block is saved as NAME. Other files that a page takes for granted come from pages/PAGE.sh.
// - Each command of a `console` block must print what is shown. Those of an `sh` block, or in prose, must succeed.
// - An `sh tested-in PATH` block is left to that test, and an `sh cluster` block needs many machines.
#include <catch2/catch.hpp>
#include <regex>
#include <sstream>

#include "tests/docs/page.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

std::string file_name_of(const std::string& source) {
  for (const std::string& line : lines_of(source)) {
    std::string first;
    std::string name;
    if (std::istringstream(line) >> first >> name && first == "ruleset") {
      return name + ".drill";
    }
  }
  FAIL("no `ruleset` line in:\n" << source);
  return {};
}

void test_source(const Scratch& scratch, const std::string& source) {
  const std::string name = file_name_of(source);
  scratch.write(name, source);
  const Result result = scratch.run("test " + shell_word(name));
  INFO("drillbook test " << name << "\n" << result);
  CHECK(result.status == 0);
}

void test_transcript(const Scratch& scratch, const Transcript& transcript) {
  const Result result = scratch.shell(transcript.command);
  INFO(transcript.command << "\n" << result);
  // A page may show a refusal, but must show it.
  CHECK((result.status == 0 || (result.status > 0 && result.status <= 3 && !transcript.shown.empty())));
  for (const std::string& line : transcript.shown) {
    if (!contains(result.out, line) && !contains(result.err, line)) {
      FAIL_CHECK("not printed: " << line);
    }
  }
}

/// Nothing is claimed of its output, so a batch of battles is cut short, and what runs until Ctrl-C is stopped.
void test_command(const Scratch& scratch, std::string command) {
  if (std::regex_search(command, std::regex(" battle | --scenario "))) {
    const char* fewest = contains(command, " worth ") ? " --games 100" : " --games 2 --engine interpreter";
    command = std::regex_replace(command, std::regex(" --games [0-9e]+"), "") + fewest;
  }
  const bool is_endless = std::regex_search(command, std::regex("^[^ ]+ (serve|watch) "));
  const Result result = scratch.shell(is_endless ? "timeout 1 " + command : command);
  INFO(command << "\n" << result);
  constexpr int still_running = 124;
  CHECK(result.status == (is_endless ? still_running : 0));
}

/// False if the page's commands need data that is absent.
bool set_up(const Scratch& scratch, const Path& page) {
  const Path root = DRILLBOOK_SOURCE_DIR;
  std::filesystem::create_directory(scratch.folder() / "scripts");
  std::filesystem::create_symlink(DRILLBOOK_PROGRAM, scratch.folder() / "scripts/run");
  std::filesystem::create_directory_symlink(root / "rules", scratch.folder() / "rules");
  const Path script = root / "tests/docs/pages" / page.filename().replace_extension(".sh");
  if (!exists(script)) {
    return true;
  }
  const Result result = scratch.shell("sh -e " + shell_word(script.string()) + " " + shell_word(DRILLBOOK_SHARED_DIR));
  INFO(script << "\n" << result);
  constexpr int data_is_absent = 77;
  REQUIRE((result.status == 0 || result.status == data_is_absent));
  return result.status == 0;
}

void test_block(const Scratch& scratch, const Fenced& block) {
  const std::string last_word = block.language.substr(block.language.rfind(' ') + 1);
  if (block.language == "drill variant") {
    test_source(scratch, block.text);
  } else if (block.language.starts_with("text ")) {
    scratch.write(last_word, block.text);
  } else if (block.language.starts_with("sh tested-in ")) {
    CHECK(exists(Path(DRILLBOOK_SOURCE_DIR) / last_word));
  } else if (block.language == "console" || block.language == "sh") {
    for (const Transcript& transcript : transcripts_in(block)) {
      block.language == "sh" ? test_command(scratch, transcript.command) : test_transcript(scratch, transcript);
    }
  }
}

void test_page(const Path& page) {
  const Scratch scratch;
  if (!set_up(scratch, page)) {
    WARN("Skipped: the shared data for " << page.filename() << " is absent.");
    return;
  }
  const std::vector<Fenced> blocks = blocks_of(read_file(page));
  std::string joined;
  for (const Fenced& block : blocks) {
    joined += block.language == "drill" ? block.text : "";
  }
  if (!joined.empty()) {
    test_source(scratch, joined);
  }
  for (const Fenced& block : blocks) {
    test_block(scratch, block);
  }
}

std::vector<Path> pages() {
  std::vector<Path> found = files_under(Path(DRILLBOOK_SOURCE_DIR) / "docs", ".md");
  found.push_back(Path(DRILLBOOK_SOURCE_DIR) / "README.md");
  return found;
}

[[maybe_unused]] const bool docs_registered = register_files(pages(), "", "[docs]", test_page);

}  // namespace
}  // namespace drillbook::testing
