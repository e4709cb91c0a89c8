// Every ruleset in the project passes its examples, and the three engines agree on its saved questions.
#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <map>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

const Path root = DRILLBOOK_SOURCE_DIR;

bool has_ruleset_line(const Path& file) {
  const std::vector<std::string> lines = lines_of(read_file(file));
  return std::any_of(lines.begin(), lines.end(), [](const std::string& line) { return line.starts_with("ruleset "); });
}

/// Other files are imported by these.
std::vector<Path> rulesets_under(const Path& folder) {
  std::vector<Path> files = files_under(folder, ".drill");
  std::erase_if(files, [](const Path& file) { return !has_ruleset_line(file); });
  return files;
}

/// Those in subfolders are there to be imported or extended.
std::vector<Path> language_tests() {
  std::vector<Path> files = files_under(root / "tests/language", ".drill");
  std::erase_if(files, [](const Path& file) { return file.parent_path() != root / "tests/language"; });
  return files;
}

void passes_examples(const Path& file) {
  const Result result = Scratch().run("test " + shell_word(file));
  INFO(result);
  CHECK(result.status == 0);
}

void check_fit(const Json& sampled, const Json& exact) {
  const auto trials = sampled.at("trials").get<double>();
  std::map<Json, double> counts;
  for (const Json& one : sampled.at("outcomes")) {
    counts[one.at("value")] = one.at("count").get<double>();
  }
  double total = 0;
  double accounted_for = 0;
  for (const Json& one : exact.at("outcomes")) {
    INFO(one);
    const auto probability = one.at("probability").get<double>();
    const double expected = probability * trials;
    // Five standard deviations, and a little more for outcomes too rare to be normal.
    CHECK(std::abs(counts[one.at("value")] - expected) <= 5 * std::sqrt(expected * (1 - probability)) + 4);
    total += probability;
    accounted_for += counts[one.at("value")];
  }
  CHECK(total == Approx(1).margin(1e-9));
  CHECK(accounted_for == trials);
}

void engines_agree(const Path& file) {
  const Scratch scratch;
  const std::string rules = shell_word(file);
  if (scratch.ask("check " + rules).at("questions") == 0) {
    return;
  }
  const Json exact = scratch.ask("odds --exact " + rules).at("questions");
  const Json compiled = scratch.ask("sim --trials 30000 --engine jit --threads 2 " + rules).at("questions");
  const Json interpreted = scratch.ask("sim --trials 30000 --engine interpreter --threads 1 " + rules).at("questions");
  REQUIRE(compiled.size() == exact.size());
  for (std::size_t number = 0; number < exact.size(); ++number) {
    INFO(exact[number].at("title"));
    CHECK(compiled[number].at("engine") == "jit");
    CHECK(compiled[number].at("outcomes") == interpreted.at(number).at("outcomes"));
    check_fit(compiled[number], exact[number]);
  }
}

[[maybe_unused]] const bool rulesets_registered =
    register_files(rulesets_under(root / "rules"), "", "[examples]", passes_examples) &&
    register_files(language_tests(), "", "[examples]", passes_examples) &&
    register_files(rulesets_under(root / "rules"), "engines ", "[questions]", engines_agree);

TEST_CASE("The language's model files run as they stand", "[examples]") {
  const std::vector<Path> files = rulesets_under(Path(DRILLBOOK_SHARED_DIR) / "examples");
  if (files.empty()) {
    WARN("skipped: there is no " DRILLBOOK_SHARED_DIR "/examples");
  }
  for (const Path& file : files) {
    INFO(file);
    passes_examples(file);
    engines_agree(file);
  }
}

}  // namespace
}  // namespace drillbook::testing
