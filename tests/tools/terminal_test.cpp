#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Duel, "Numbers get bars, a mean and an at-least column", "[commands]") {
  CHECK(text("odds 2d2") ==
        "  Outcome  Chance  At least\n"
        "        2  25.00%      100%  ███████████████\n"
        "        3  50.00%    75.00%  ██████████████████████████████\n"
        "        4  25.00%    25.00%  ███████████████\n"
        "  Mean 3\n"
        "\n"
        "Exact.\n");
}

TEST_CASE_METHOD(Duel, "Other values get no mean and no at-least column", "[commands]") {
  CHECK_THAT(text("odds duel.drill 'fire().verdict'"), Contains("miss") && !Contains("At least") && !Contains("Mean"));
}

TEST_CASE_METHOD(Duel, "A record shows a table for each field", "[commands]") {
  CHECK_THAT(text("odds duel.drill 'fire()'"),
             Contains("verdict  Chance\n") && Contains("damage  Chance  At least\n") && Contains("Mean 1\n"));
  CHECK_THAT(text("odds duel.drill 'Shot(verdict: hit, damage: d2)'"), Contains("verdict is always hit\n"));
}

TEST_CASE_METHOD(Duel, "A sample shows its margins", "[commands]") {
  // 1.96 * sqrt(1/2 * 1/2 / 10000) is 0.0098.
  CHECK_THAT(text("sim d2 --trials 1e4"), Contains("±0.98%") && Contains("Sampled: 10,000 trials, seed 1"));
}

TEST_CASE_METHOD(Duel, "Only certainty prints as 100% and nothing as 0%", "[commands]") {
  CHECK_THAT(text("odds '20d6 == 120'"), Contains(">99.99%") && Contains("<0.0001%") && !Contains("100"));
  CHECK_THAT(text("odds '6d6 == 36'"), Contains("0.0021%"));  // 1 in 46,656.
  CHECK_THAT(text("odds '2d6 > 1'"), Contains("100%"));
}

TEST_CASE_METHOD(Duel, "A long table is shortened, and says so", "[commands]") {
  const std::string banded = text("odds d1000");
  CHECK_THAT(banded, Contains("51..100   5.00%    95.00%") && Contains("1,000 outcomes, grouped"));
  CHECK(lines_of(banded).size() < 30);
  CHECK(lines_of(text("odds d1000 --all")).size() > 1000);
  // The negligible tails are one row each, even where they are all that there is beside none.
  CHECK_THAT(text("odds 100d6"), Contains("100..280") && Contains("346..350") && Contains("421..600"));
  CHECK_THAT(text("odds 'if 10d6 == 60 then d200.sum else none'"), Contains("none") && Contains("1..199"));
  // 176 of 216 equally likely lists.
  CHECK_THAT(text("odds '[d6.sum, d6.sum, d6.sum]'"), Contains("176 others  81.48%") && Contains("216 outcomes"));
}

TEST_CASE_METHOD(Duel, "Colour needs a terminal and no NO_COLOR", "[commands]") {
  CHECK_THAT(on_terminal("drillbook odds d6"), Contains("\x1b[36m"));
  CHECK_THAT(on_terminal("NO_COLOR=1 drillbook odds d6"), Contains("Exact.") && !Contains("\x1b"));
  CHECK_THAT(on_terminal("drillbook odds d6 | cat"), Contains("Exact.") && !Contains("\x1b"));
}

TEST_CASE_METHOD(Duel, "Long work shows progress on a terminal alone", "[commands]") {
  const std::string endless = "timeout --foreground 3 drillbook sim d6 --trials 1e15 --threads 1 --engine interpreter";
  const Result piped = shell(endless + " & TERM=xterm SHELL=/bin/sh script --quiet --command " + shell_word(endless) +
                             " /dev/null; wait");
  CHECK_THAT(piped.out, Contains("Sampling: 0% of"));
  CHECK(piped.err.empty());
}

TEST_CASE_METHOD(Duel, "No escape in a user's text reaches the terminal", "[commands]") {
  write("odd\x1b[2J.drill", "ruleset odd\nassume \"a\"\nvalue one -> int = 1\nquestion \"Q\": 1 / (one - d2)\n");
  write(
      "title.drill",
      "ruleset title \"T\x1b[2J\"\nquestion \"Q\x1b[2J\": \"\x1b[2J\xc2\x9b\"\nexample \"\x1b[2J\" { expect true }\n");
  for (const std::string command : {"odds", "check", "test", "odds --json", "check --json"}) {
    for (const std::string rules : {" odd*.drill", " title.drill", " '\x1b[2J'", " '--x\x1b[2J'"}) {
      const Result result = run(command + rules);
      INFO(command << rules);
      CHECK_THAT(result.out + result.err, !Contains("\x1b") && !Contains("\xc2\x9b"));
      CHECK_FALSE((result.out + result.err).empty());
    }
  }
}

TEST_CASE_METHOD(Duel, "A closed pipe ends quietly", "[commands]") {
  const Result result = shell("{ drillbook odds d20000 --all; echo status $? >&2; } | head -n 1");
  CHECK(result.err == "status 0\n");
}

TEST_CASE_METHOD(Duel, "A full disk is reported", "[commands]") {
  INFO("output-failed");
  for (const std::string command : {"odds d6", "odds d6 --json", "--help"}) {
    const Result result = run(command + " >/dev/full");
    CHECK(result.status == 3);
    CHECK_THAT(result.err, Contains("could not be written"));
  }
}

TEST_CASE_METHOD(Duel, "Little memory is enough for a small job, and is reported for a large one", "[commands]") {
  INFO("out-of-memory");
  CHECK(shell("ulimit -v 250000; drillbook odds 3d6").status == 0);
  const Result result = shell(
      "ulimit -v 250000; drillbook roll '(1..400000000).sorted' --max-items 1e9 --max-steps 1e10 "
      "--max-memory 100000");
  INFO(result);
  CHECK(result.status == 3);
  CHECK_THAT(result.err, Contains("memory"));
}

}  // namespace
}  // namespace drillbook::testing
