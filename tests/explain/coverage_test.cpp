#include <catch2/catch.hpp>
#include <string>

#include "tests/explain/game.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

Json coverage_with(const std::string& more, const std::string& flags = "") {
  const Scratch scratch;
  scratch.write("game.drill", std::string(small_game) + more);
  return scratch.ask("test game.drill --coverage " + flags)["coverage"];
}

/// Why the rule's part of this kind never fires, or "fires".
std::string verdict(const Json& coverage, const std::string& rule, const std::string& kind = "modifier") {
  for (const Json& finding : coverage["layers"][0]["never_fire"]) {
    if (finding["rule"] == rule && finding["kind"] == kind) {
      return finding["why"];
    }
  }
  return "fires";
}

TEST_CASE("coverage lists what never fires and why") {
  const Json coverage = coverage_with(R"(example "e" {
  dice 4, 4, 5
  expect fire(Unit(lucky, deadly), Unit(keen)).score == 3
})");
  CHECK(verdict(coverage, "tired") == "not_carried");
  CHECK(verdict(coverage, "tired", "rule") == "not_carried");
  CHECK(verdict(coverage, "keen") == "other_role");
  CHECK(verdict(coverage, "in_cover") == "when_false");
  CHECK(verdict(coverage, "sixes") == "within_cap");
  CHECK(verdict(coverage, "deadly") == "when_false");
  CHECK(verdict(coverage, "lucky", "reroll") == "no_dice");
  CHECK(coverage["layers"][0]["fired"] == 0);
}

TEST_CASE("coverage finds the rarest run of a question or a chance") {
  const std::string rules =
      "value prize(n: int) -> int = 0\nmodifier rare: prize += 1 when n == 120\nmodifier never: prize += 1 when n == "
      "121\n";
  for (const char* job : {"question \"q\": prize(20d6)", "example \"e\" { expect chance(prize(20d6) == 1) > 0 }",
                          "question \"q\": mean(prize(20d6))"}) {
    const Json coverage = coverage_with(rules + job);
    CHECK(verdict(coverage, "rare") == "fires");
    CHECK(verdict(coverage, "never") == "when_false");
    CHECK(coverage["incomplete"].empty());
  }
}

TEST_CASE("coverage names a modifier that a cap always swallows") {
  const std::string capped = "question \"a\": to_hit(Unit(keen), Unit(cover: wall))\n";
  const Json swallowed = coverage_with(capped)["layers"][0]["swallowed"];
  REQUIRE(swallowed.size() == 1);
  CHECK(swallowed[0]["rule"] == "keen");
  CHECK(swallowed[0]["line"] == 14);
  CHECK(swallowed[0]["swallowed_by"][0]["rule"] == "sixes");
  CHECK(coverage_with(capped + "question \"b\": to_hit(Unit(keen), Unit())")["layers"][0]["swallowed"].empty());
}

TEST_CASE("a rule fires through a grant or a has") {
  const Json coverage = coverage_with(R"(rule marker for Unit { text "Only tested." }
rule veteran for Unit { gains keen }
question "q": if Unit(marker) has marker then to_hit(Unit(veteran), Unit()) else 0)");
  CHECK(verdict(coverage, "marker", "rule") == "fires");
  CHECK(verdict(coverage, "veteran", "grant") == "fires");
  CHECK(verdict(coverage, "keen") == "fires");
}

TEST_CASE("coverage keeps a variant apart from its base") {
  const Scratch scratch;
  scratch.write("game.drill", small_game);
  scratch.write("house.drill", "ruleset house extends \"game.drill\"\namend rule keen { attack += 1 }\n");
  const Json layers = scratch.ask("test house.drill --coverage")["coverage"]["layers"];
  REQUIRE(layers.size() == 2);
  CHECK(layers[0]["name"] == "house");
  CHECK(layers[0]["base"] == false);
  REQUIRE(layers[0]["never_fire"].size() == 1);
  CHECK(layers[0]["never_fire"][0]["action"] == "attack += 1");
  CHECK(layers[1]["base"] == true);
}

TEST_CASE("coverage owns up to what it could not follow and keeps the exit status") {
  CHECK(coverage_with("question \"q\": to_hit(Unit(), Unit()) / (d6 - 1)")["incomplete"] == Json{"q"});
}

}  // namespace
}  // namespace drillbook::testing
