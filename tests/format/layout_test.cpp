#include <catch2/catch.hpp>
#include <random>

#include "tests/tools/harness.h"
#include "tools/format/format.h"

namespace drillbook::testing {
namespace {

using format::format_text;

std::string without_layout(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; });
  return text;
}

/// Indents every line at random, squeezes the tables and adds trailing space.
std::string mangled(const std::string& text, std::mt19937& random) {
  std::string result;
  for (const std::string& written : lines_of(text)) {
    std::string line = trimmed(written);
    for (auto at = line.find("  |"); line.starts_with('|') && at != std::string::npos; at = line.find("  |", at)) {
      line.erase(at = line.find_last_not_of(' ', at) + 1, 2);
    }
    result += std::string(random() % 7, random() % 4 == 0 ? '\t' : ' ') + line + std::string(random() % 3, ' ') + "\n";
  }
  return result;
}

TEST_CASE("Tables line up by the width that they are shown at") {
  CHECK(format_text("table t(k: text) -> int {\n|k|n|\n|---|---|\n|歩兵|1| # foot\n# a gap\n|Café||\n|x|100\n}") ==
        "table t(k: text) -> int {\n"
        "  | k    | n   |\n"
        "  |------|-----|\n"
        "  | 歩兵 | 1   |  # foot\n"
        "  # a gap\n"
        "  | Café |     |\n"
        "  | x    | 100 |\n"
        "}\n");
}

TEST_CASE("Blocks, continued lines and comments are indented") {
  const std::string tidy = R"(assume "Why  not?"
procedure go(
  n: int
) -> int {
  # first
  if n > 1
    and n < 5 {
    say "a  {n}"
    # last
  } else {
    return n +
      1
  }
  return 0  # as  it  was
}

amend decision pick {
  prefer when true
  prefer lowest n
}
)";
  std::string flat = "\n\n";
  for (const std::string& line : lines_of(tidy)) {
    flat += "\t" + trimmed(line) + " \n";
  }
  CHECK(format_text(flat + "\n") == tidy);
}

TEST_CASE("Text that does not parse has no layout, and empty text stays empty") {
  CHECK(!format_text("procedure go( {\n"));
  CHECK(format_text("") == "");
  CHECK(format_text("  # only this") == "# only this\n");
}

TEST_CASE("Every file of the project, and a mangled copy, keeps its words and settles at once") {
  const Path project = DRILLBOOK_SOURCE_DIR;
  std::mt19937 random(1);
  std::size_t count = 0;
  for (const char* folder : {"rules", "stdlib", "tests", "../shared/examples"}) {
    const std::vector<Path> files = files_under(project / folder, ".drill");
    if (files.empty()) {
      WARN("skipped, as it has no files: " << folder);
    }
    for (const Path& file : files) {
      INFO(file);
      const std::string text = read_file(file);
      const auto tidy = format_text(text);
      // Some test files are meant not to parse, or have odd spaces and ruled lines.
      const bool is_ordinary = std::string_view(folder) != "tests";
      REQUIRE((tidy || !is_ordinary));
      if (tidy && *tidy != text) {
        CHECK(format_text(*tidy) == tidy);
      }
      if (is_ordinary) {
        const auto mended = format_text(mangled(text, random));
        REQUIRE(mended);
        CHECK(without_layout(*mended) == without_layout(*tidy));
        CHECK(format_text(*mended) == mended);
        ++count;
      }
    }
  }
  CHECK(count > 100);
}

}  // namespace
}  // namespace drillbook::testing
