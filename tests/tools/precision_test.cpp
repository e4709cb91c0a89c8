#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <string>

#include "tests/tools/duel.h"

namespace drillbook::testing {
namespace {

void check_margins(const Json& odds, double widest) {
  for (const Json& one : odds.at("outcomes")) {
    const auto share = one.at("probability").get<double>();
    CHECK(one.at("high").get<double>() - share <= widest);
    CHECK(share - one.at("low").get<double>() <= widest);
  }
}

TEST_CASE_METHOD(Duel, "--within samples about as long as the widest margin needs", "[commands]") {
  // A margin e about a chance p takes 1.96^2 p (1 - p) / e^2 trials.
  const auto [query, share] = GENERATE(table<std::string, double>({{"d2 == 1", 0.5}, {"d50 == 1", 0.02}}));
  const Json odds = ask(fmt::format("sim '{}' --within 0.2% --engine interpreter", query));
  check_margins(odds, 0.002);
  CHECK(odds.at("trials").get<double>() == Approx(1.96 * 1.96 * share * (1 - share) / 4e-6).epsilon(0.35));
  CHECK(ask(fmt::format("sim '{}' --within 0.2% --engine jit --threads 3", query)).at("outcomes") ==
        odds.at("outcomes"));
  CHECK(ask(fmt::format("sim '{}' --trials {}", query, odds.at("trials").dump())).at("outcomes") ==
        odds.at("outcomes"));
}

TEST_CASE_METHOD(Duel, "--within heeds each field of a record, and each cell of a sweep", "[commands]") {
  write("pair.drill", "type Pair { coin: int, wheel: int }\n");
  CHECK(ask("sim pair.drill 'Pair(d2, d100)' --within 1%").at("trials") > 9000);
  for (const Json grid = ask("sim 'd6 > n' --for n in 1..5 --within 1%"); const Json& cell : grid.at("cells")) {
    check_margins(cell, 0.01);
  }
}

TEST_CASE_METHOD(Duel, "--within needs a percentage, and no --trials", "[commands]") {
  const std::string flags = GENERATE("0.1", "0%", "-1%", "nan%", "60%", "%", "1%x", "1% --trials 5");
  CHECK_THAT(refusal("sim d6 --within " + flags, 2).dump(), Catch::Contains("--within"));
}

/// Sends Ctrl-C once the program has begun to heed it, which /proc shows as a caught signal number 2.
Result interrupted(const Scratch& scratch, const std::string& arguments) {
  scratch.write("press.sh", R"(
    env --default-signal=INT "$@" &
    until (($(awk '/^SigCgt/ { print "0x" $2 }' /proc/$!/status) & 2)); do sleep 0.05; done
    sleep 1
    kill -INT $!
    wait $!)");
  return scratch.shell("bash press.sh drillbook " + arguments);
}

TEST_CASE_METHOD(Duel, "Ctrl-C prints the trials so far", "[commands]") {
  const Result result = interrupted(*this, "sim 2d6 --trials 1e15 --json");
  INFO(result);
  REQUIRE(result.status == 130);
  const Json odds = result.json();
  CHECK(odds.at("interrupted") == true);
  CHECK(odds.at("diagnostics").at(0).at("code") == "cut-short");
  CHECK(ask("sim 2d6 --trials " + odds.at("trials").dump()).at("outcomes") == odds.at("outcomes"));
}

TEST_CASE_METHOD(Duel, "Ctrl-C prints the cells of a sweep so far", "[commands]") {
  const Result result = interrupted(*this, "sim 'd6 > n' --for n in 1..3 --trials 1e15 --engine interpreter --json");
  INFO(result);
  REQUIRE(result.status == 130);
  CHECK(result.json().at("cells").at(0).at("trials") > 0);
  CHECK_FALSE(result.json().at("cells").at(2).contains("outcomes"));
}

}  // namespace
}  // namespace drillbook::testing
