#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Duel, "Help names every command, with examples", "[commands]") {
  const std::string help = text("--help");
  CHECK(text("help") == help);
  for (const std::string command : {"odds", "sim", "roll", "check", "test"}) {
    CHECK_THAT(help, Contains("drillbook " + command + " "));
    CHECK_THAT(text(command + " -h"), Contains("Usage: drillbook " + command) && Contains("Examples:") &&
                                          Contains("--json") && Contains("--max-steps") && !Contains("--show-ir"));
  }
  const Json release = ask("--version");
  CHECK(text("--version") == "drillbook " + release.at("version").get<std::string>() + " (language " +
                                 release.at("language").dump() + ")\n");
}

TEST_CASE_METHOD(Duel, "Help sorts the commands into groups, and each has examples of its own", "[commands]") {
  const std::string help = text("--help");
  CHECK(help.find("Ask for odds:") < help.find("\n  odds "));
  CHECK(help.find("\n  odds ") < help.find("Play and share:"));
  const Json names = run("completion --json --suggest -- ''").json().at("words");
  REQUIRE(names.size() > 10);
  for (const std::string name : names) {
    if (name != "help") {
      CHECK_THAT(help, Contains("\n  " + name + " "));
      CHECK_THAT(text(name + " --help"), Contains("Examples:\n  drillbook " + name));
    }
  }
  CHECK_THAT(text("fmt --help"), Contains("--check") && !Contains("--max-steps"));
}

TEST_CASE_METHOD(Duel, "Wrong usage gives status 2 and says what is wrong", "[commands]") {
  const auto [arguments, words] = GENERATE(table<std::string, std::string>({
      {"", "a command is needed"},
      {"odsd d6", "Did you mean odds?"},
      {"odds", "needs a ruleset or a query"},
      {"check", "needs a ruleset"},
      {"roll duel.drill", "needs a query"},
      {"odds 2d6 + 1", "quotes"},
      {"odds d6 -fractions", "two plain hyphens: --fractions"},
      {"odds d6 —fractions", "two plain hyphens: --fractions"},
      {"odds 2d6 +1", "quotes"},
      {"roll 2d6 --dice 3 4", "--dice 3,4"},
      {"odds d6 acwarmaster", "drillbook odds acwarmaster d6"},
      {"sim union.cavalry.points duel.drill", "`duel.drill` must come first"},
      {"army my.army acwarmaster", "drillbook army acwarmaster my.army"},
      {"odds d6 --fractoins", "Did you mean --fractions?"},
      {"sim d6 --exact", "no flag `--exact`"},
      {"check -x", "no flag `-x`"},
      {"--with wall.drill check duel.drill", "before the flags"},
      {"odds d6 --exact=3", "takes no value"},
      {"sim d6 --trials", "needs a value"},
      {"sim d6 --engine gpu", "no engine `gpu`"},
      {"sim d6 --threads 0", "from 1 to"},
      {"sim d6 --seed -1", "whole number"},
      {"sim d6 --seed 18446744073709551616", "whole number"},
      {"odds d6 --max-memory 0", "whole number"},
      {"roll d6 --dice six", "`six`"},
      {"roll 2d6 --dice 1,,2", "needs faces"},
      {"roll d6 --dice 1 --seed 1", "one or the other"},
  }));
  const Json diagnostic = refusal(arguments, 2);
  CHECK(diagnostic.at("code") == "usage");
  CHECK_THAT(diagnostic.dump(), Contains(words));
  CHECK(run(arguments).out.empty());
}

TEST_CASE_METHOD(Duel, "A lone operand in capitals may be a query", "[commands]") {
  CHECK(ask("odds D6").at("outcomes") == ask("odds d6").at("outcomes"));
  CHECK(refusal("odds True", 1).at("file") == "query");
}

TEST_CASE_METHOD(Duel, "A query about a game is told that it lacks a ruleset", "[commands]") {
  for (const std::string query : {"'shoot(union.cavalry, union.cavalry)'", "union.cavalry.points"}) {
    CHECK_THAT(refusal("odds " + query, 1).dump(), Contains("No ruleset was named"));
  }
  for (const std::string operands : {"duel.drill missing", "missing.drill", "'1 +'"}) {
    CHECK_THAT(refusal("odds " + operands, 1).dump(), !Contains("No ruleset was named"));
  }
}

TEST_CASE_METHOD(Duel, "A missing file's help says where its path starts", "[commands]") {
  CHECK_THAT(refusal("army duel.drill no.army", 1).dump(), Contains("the current folder") && !Contains("in a ruleset"));
  write("importer.drill", "import \"missing.drill\"\n");
  CHECK_THAT(refusal("check importer.drill", 1).dump(), Contains("A path in a ruleset"));
}

TEST_CASE_METHOD(Duel, "Numbers may have underscores or an exponent", "[commands]") {
  for (const std::string number : {"2500", "2_500", "25e2", "2.5E3", "02500"}) {
    CHECK(ask("sim d6 --trials " + number).at("trials") == 2500);
  }
  for (const std::string number : {"0", "-5", "1.5", "1e", "1e-2", "1e99", "0x10", "ten", "''", "_", "'1 0'", "."}) {
    CHECK_THAT(refusal("sim d6 --trials " + number, 2).dump(), Contains("--trials"));
  }
}

TEST_CASE_METHOD(Duel, "Every command reports a fault in the rules in the same way", "[commands]") {
  write("bad.drill", "ruleset bad\nvalue one -> int = missing\n");
  for (const std::string command : {"odds bad.drill d6", "sim bad.drill d6", "roll bad.drill d6", "check bad.drill",
                                    "test bad.drill", "check duel.drill --with bad.drill"}) {
    const Json diagnostic = refusal(command, 1);
    CHECK(diagnostic.at("file") == "bad.drill");
    CHECK(diagnostic.at("code").is_string());
    const Result result = run(command);
    CHECK(result.out.empty());
    CHECK(result.err.starts_with("bad.drill:"));
  }
  const Json diagnostic = refusal("check bad.drill", 1);
  CHECK(diagnostic.at("line") == 2);
  CHECK(diagnostic.at("column") == 20);
  CHECK_THAT(diagnostic.at("message").get<std::string>(), Contains("missing"));
}

TEST_CASE_METHOD(Duel, "A limit gives status 3 and names the flag that raises it", "[commands]") {
  const auto [arguments, flag] = GENERATE(table<std::string, std::string>({
      {"sim duel.drill 'count_to(100)' --trials 10", "--max-steps"},
      {"roll 50d6", "--max-dice"},
      {"roll '(1..(49 + d2)).sorted'", "--max-items"},
      {"odds duel.drill 'count_to(100)' --exact", "--max-states"},
      {"odds duel.drill 'count_to(fire().damage + d6)'", "--max-instructions"},
  }));
  CHECK_THAT(refusal(arguments + " " + flag + " 10", 3).dump(), Contains(flag));
  CHECK(ask(arguments + " " + flag + " 1e6").at("ok") == true);
}

TEST_CASE_METHOD(Duel, "--max-memory bounds a sample's outcomes", "[commands]") {
  const std::string question = "sim d1000000000 --trials 50000 --max-memory ";
  CHECK_THAT(refusal(question + "1", 3).dump(), Contains("--max-memory"));
  CHECK(run(question + "100").status == 0);
}

TEST_CASE_METHOD(Duel, "--show-ir prints the program beside the result", "[commands]") {
  const Result result = run("odds d6 --show-ir --json");
  CHECK(result.json().at("method") == "exact");
  CHECK_THAT(result.err, Contains("roll") && !Contains("kept as a pool"));
  CHECK_THAT(run("sim 30d100.sorted --trials 1 --show-ir").err, Contains("No vector lanes: "));
}

TEST_CASE_METHOD(Duel, "Shipped rules are found beside a program that has been moved", "[commands]") {
  write("place/share/drillbook/rules/duel/duel.drill", duel_rules);
  write("place/share/drillbook/stdlib/empty.drill", "");
  const Result result =
      shell("mkdir place/bin && cp \"$(command -v drillbook)\" place/bin && place/bin/drillbook check duel");
  CHECK_THAT(result.out, Contains("A Duel has no errors"));
}

}  // namespace
}  // namespace drillbook::testing
