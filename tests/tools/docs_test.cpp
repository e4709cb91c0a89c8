// Runs what the documentation shows. A page's plain `drill` blocks make one file, and each `drill variant` block
// another, named by their `ruleset` lines. In a `console` block, each `$ scripts/run` line must print what is shown.
#include <catch2/catch.hpp>
#include <sstream>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

struct Fenced {
  std::string language;
  std::string text;
};

struct Transcript {
  std::string command;
  std::vector<std::string> shown;
};

std::vector<Fenced> fenced_blocks(const std::string& page) {
  std::vector<Fenced> blocks;
  bool inside = false;
  for (const std::string& line : lines_of(page)) {
    if (const std::string fence = trimmed(line); fence.starts_with("```")) {
      inside = !inside;
      if (inside) {
        blocks.push_back({fence.substr(3)});
      }
    } else if (inside) {
      blocks.back().text += line + "\n";
    }
  }
  return blocks;
}

std::vector<Transcript> transcripts_in(const std::string& block) {
  std::vector<Transcript> transcripts;
  for (const std::string& written : lines_of(block)) {
    const std::string line = trimmed(written);
    if (line.starts_with("$ ")) {
      transcripts.push_back({line.substr(2)});
    } else if (!transcripts.empty() && transcripts.back().command.ends_with('\\')) {
      transcripts.back().command += "\n" + line;
    } else if (!transcripts.empty() && !line.empty() && line != "...") {
      transcripts.back().shown.push_back(line);
    }
  }
  return transcripts;
}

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

void test_page(const Path& page) {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.folder() / "scripts");
  std::filesystem::create_symlink(DRILLBOOK_PROGRAM, scratch.folder() / "scripts/run");
  std::filesystem::create_directory_symlink(Path(DRILLBOOK_SOURCE_DIR) / "rules", scratch.folder() / "rules");

  const std::vector<Fenced> blocks = fenced_blocks(read_file(page));
  std::string joined;
  for (const Fenced& block : blocks) {
    joined += block.language == "drill" ? block.text : "";
  }
  if (!joined.empty()) {
    test_source(scratch, joined);
  }
  for (const Fenced& block : blocks) {
    if (block.language == "drill variant") {
      test_source(scratch, block.text);
    } else if (block.language == "console") {
      for (const Transcript& transcript : transcripts_in(block.text)) {
        if (transcript.command.starts_with("scripts/run")) {
          test_transcript(scratch, transcript);
        }
      }
    }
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
