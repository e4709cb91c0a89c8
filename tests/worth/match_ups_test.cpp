#include <catch2/catch.hpp>
#include <cmath>

#include "tests/worth/prices.h"

namespace drillbook::testing {
namespace {

// A unit deals in proportion to its attack and suffers in inverse proportion to its health, so its strength is their
// product. By Lanchester's square law its fair price is 10 * sqrt(attack * health). The Steal and the Dud depart from
// it.
constexpr std::string_view pikes_rules = R"(ruleset pikes
type Unit { attack: int, toughness: ratio, points: int, pace: int = 1, state health: ratio = toughness }
units Unit {
  | id      | name    | attack | toughness | points | rules  |
  | levy    | Levy    | 1      | 1         | 10     |        |
  | line    | Line    | 2      | 2         | 20     |        |
  | raiders | Raiders | 4      | 1         | 20     |        |
  | guard   | Guard   | 3      | 3         | 30     |        |
  | wall    | Wall    | 2      | 2         | 40     | plated |
  | giants  | Giants  | 5      | 5         | 50     |        |
  | steal   | Steal   | 4      | 4         | 25     |        |
  | dud     | Dud     | 1      | 4         | 35     |        |
  | general | General | 0      | 1         | 100    |        |
}
rule plated for Unit { toughness *= 4 }
option fury for Unit costs 3 { attack *= 4 }
option knives for Unit costs 25 { attack += 1 }
option shields for Unit costs 10 only if self is line { toughness *= 9 / 4 }
option frenzy for Unit costs 4 { attack *= 2, toughness *= 1 / 2 }
option boots for Unit costs 2 { pace += 1 }
fight blows(striker: Unit, target: Unit) -> ratio {
  require not (striker is general or target is general) else "generals do not fight"
  return (striker.attack)d6.count(>= 4) / target.health
}
)";

// The odds of a duel are the ratio of the skills. Foot cost 5 points for each point of skill, and horse 10.
constexpr std::string_view duels_rules = R"(ruleset duels
enum Arm { foot, horse, guns }
type Unit { arm: Arm, skill: int, points: int }
army north
army south
units Unit for north, south {
  | id | arm   | skill | points |
  | f2 | foot  | 2     | 10     |
  | f4 | foot  | 4     | 20     |
  | f8 | foot  | 8     | 40     |
  | h2 | horse | 2     | 20     |
  | h3 | horse | 3     | 30     |
  | h5 | horse | 5     | 50     |
  | g1 | guns  | 1     | 70     |
}
option drill for Unit costs 5 { skill += 1 }
fight duel(one: Unit, other: Unit) = (1)d(one.skill + other.skill) <= one.skill
)";

struct MadeUpGames : Scratch {
  MadeUpGames() {
    write("pikes.drill", pikes_rules);
    write("duels.drill", duels_rules);
  }

  void vary(const std::string& base, const std::string& lines) const {
    write("variant.drill", "ruleset variant extends \"" + base + ".drill\"\n" + lines + "\n");
  }
};

TEST_CASE_METHOD(MadeUpGames, "Units are priced by the square law, whatever two of them are printed at") {
  const Json found = ask("worth pikes.drill levy line raiders guard wall giants steal dud general");
  const Json& prices = found.at("prices");
  CHECK(found.at("rate").at("value").get<double>() == Approx(std::sqrt(2)).margin(0.005));
  for (const std::string id : {"levy", "line", "raiders", "guard", "wall", "giants"}) {
    const Json unit = priced(prices, id);
    CHECK(unit.at("worth").at("value").get<double>() == Approx(unit.at("cost").get<double>()).epsilon(0.01));
    CHECK(unit.at("verdict") == "fair");
  }
  CHECK(priced(prices, "steal").at("worth").at("value").get<double>() == Approx(40).epsilon(0.01));
  CHECK(priced(prices, "dud").at("worth").at("value").get<double>() == Approx(20).epsilon(0.01));
  CHECK(priced(prices, "general").at("verdict") == "not_measured");
  CHECK(priced(prices, "general").at("worth").is_null());
}

TEST_CASE_METHOD(MadeUpGames, "Options are priced by the strength that they add") {
  vary("pikes", "amend steal { points: 40 }\namend dud { points: 20 }");
  const Json prices = ask("worth variant.drill --rules --threads 1").at("prices");
  const auto worth_to = [&](const std::string& rule, const std::string& unit) {
    return priced(priced(prices, rule).at("carriers"), unit).at("worth");
  };
  // Four times the strength is twice the price. The eight that fight cost 230 between them.
  check_estimate(worth_to("fury", "guard"), 30, 1.5);
  check_estimate(priced(prices, "fury").at("worth"), 230.0 / 8, 1.5);
  CHECK(priced(prices, "fury").at("verdict") == "everybody");
  check_estimate(worth_to("knives", "guard"), 10 * std::sqrt(4 * 3) - 30, 0.5);
  CHECK(priced(prices, "knives").at("verdict") == "nobody");
  check_estimate(worth_to("shields", "line"), 10, 0.5);
  CHECK(priced(prices, "shields").at("carriers").size() == 1);
  CHECK(priced(prices, "shields").at("verdict") == "fair");
  check_estimate(priced(prices, "frenzy").at("worth"), 0, 0.3);
  CHECK(priced(prices, "frenzy").at("verdict") == "nobody");
  // Without its plates, the Wall is the Line.
  check_estimate(worth_to("plated", "wall"), 20, 0.5);
  CHECK(priced(prices, "plated").at("cost").is_null());
  CHECK(priced(prices, "boots").at("verdict") == "not_measured");
  CHECK(priced(prices, "boots").at("worth").is_null());
}

TEST_CASE_METHOD(MadeUpGames, "Each kind has its own level, and a row that armies share is listed once") {
  const Json found = ask("worth duels.drill");
  const Json& prices = found.at("prices");
  CHECK(prices.size() == 8);
  check_estimate(found.at("rate"), 2, 0.01);
  check_estimate(priced(prices, "north.f4").at("worth"), 20, 0.1);
  check_estimate(priced(prices, "north.h2").at("worth"), 20, 0.1);
  CHECK(priced(prices, "north.g1").at("verdict") == "alone");
  const Json drill = priced(prices, "drill");
  check_estimate(priced(drill.at("carriers"), "north.f8").at("worth"), 5, 0.1);
  check_estimate(priced(drill.at("carriers"), "north.h3").at("worth"), 10, 0.1);
  CHECK(drill.at("verdict") == "depends");
}

TEST_CASE_METHOD(MadeUpGames, "A clear bargain and a clear waste are flagged") {
  vary("duels", R"(units Unit for north {
  | id    | arm  | skill | points |
  | f1    | foot | 1     | 5      |
  | f3    | foot | 3     | 15     |
  | f6    | foot | 6     | 30     |
  | f7    | foot | 7     | 35     |
  | steal | foot | 5     | 15     |
  | dud   | foot | 3     | 30     |
})");
  const Json prices = ask("worth variant.drill steal dud").at("prices");
  CHECK(priced(prices, "north.steal").at("verdict") == "everybody");
  CHECK(priced(prices, "north.dud").at("verdict") == "nobody");
}

TEST_CASE_METHOD(MadeUpGames, "A variant with two armies of its own is priced without those of its base") {
  vary("duels", R"(army east
army west
units Unit for east, west {
  | id | arm  | skill | points |
  | e1 | foot | 1     | 100    |
  | e4 | foot | 4     | 200    |
})");
  check_estimate(ask("worth variant.drill").at("rate"), std::sqrt(2), 0.01);
  check_estimate(ask("worth variant.drill --army north").at("rate"), 2, 0.01);
  CHECK(refusal_code(*this, "variant.drill --army up", 1) == "worth-unknown-name");
}

TEST_CASE_METHOD(MadeUpGames, "Intervals from few trials cover the fair price") {
  int covered = 0;
  for (int seed = 1; seed <= 10; ++seed) {
    const Json prices = ask("worth duels.drill drill --trials 100 --seed " + std::to_string(seed)).at("prices");
    const Json worth = priced(prices.at(0).at("carriers"), "north.f2").at("worth");
    covered += covers(worth, 5) ? 1 : 0;
    CHECK(worth.at("high").get<double>() - worth.at("low").get<double>() < 15);
  }
  CHECK(covered >= 8);
}

TEST_CASE_METHOD(MadeUpGames, "A unit that cannot start a fight loses it, and a margin counts for whoever has it") {
  write("even.drill", R"(ruleset even
type Unit { is_timid: bool, dice: int }
units Unit {
  | id    | is_timid | dice |
  | bold  | no       | 2    |
  | timid | yes      | 1    |
}
fight toss(one: Unit, other: Unit) -> bool {
  require not one.is_timid else "it dares not"
  return d2 == 1
}
procedure has_edge(one: Unit, other: Unit) -> bool = (1)d(one.dice + other.dice) <= one.dice
fight swing(one: Unit, other: Unit) = if has_edge(one, other) then 1 else -1
)");
  const auto ratio_in = [&](const std::string& fight) {
    const Json found = ask("worth even.drill --fight " + fight);
    CHECK(found.at("rate").is_null());
    const auto strength = [&](int place) {
      return found.at("prices").at(place).at("effect").at("value").get<double>();
    };
    return strength(0) / strength(1);
  };
  // The bold unit wins half of its own tosses, and all that the other dares not start.
  CHECK(ratio_in("toss") == Approx(3).epsilon(0.01));
  CHECK(ratio_in("swing") == Approx(2).epsilon(0.01));
}

TEST_CASE_METHOD(MadeUpGames, "Nothing is priced where the stronger unit is the cheaper") {
  vary("duels", "amend every Unit { points: 100 - 10 * skill }");
  const Json found = ask("worth variant.drill f2");
  CHECK(found.at("rate").is_null());
  CHECK(found.at("prices").at(0).at("worth").is_null());
}

TEST_CASE_METHOD(MadeUpGames, "A hostile name stays text") {
  vary("duels",
       "amend north.f2 { name: \"=1+1,<b>\xE2\x80\xAE\" }\n"
       "option odd \"=cmd, <i>\" for Unit costs 1 { skill += 1 }\n"
       "units Unit from \"more.csv\"");
  write("more.csv", "id,name,arm,skill,points\nloud,@\x1b[31mred,foot,3,15\n");
  const Result table = run("worth variant.drill");
  const Result csv = shell("drillbook worth variant.drill --csv prices.csv >/dev/null && cat prices.csv");
  CHECK(run("worth variant.drill --csv more.csv").status == 2);
  INFO(table << csv);
  REQUIRE(table.status == 0);
  CHECK(contains(table.out, "=cmd, <i>"));
  CHECK_FALSE(contains(table.out + csv.out, "\x1b"));
  CHECK(contains(csv.out, "option,\"odd\",\"'=cmd, <i>\",,1,"));
}

TEST_CASE_METHOD(MadeUpGames, "Three prices are too few to flag any of them") {
  write("few.drill", R"(type Unit { skill: int, points: int }
units Unit {
  | id | skill | points |
  | a  | 2     | 30     |
  | b  | 3     | 45     |
  | c  | 4     | 120    |
}
fight duel(one: Unit, other: Unit) = (1)d(one.skill + other.skill) <= one.skill
)");
  for (const Json result = ask("worth few.drill"); const Json& price : result.at("prices")) {
    CHECK(price.at("worth").at("low") < price.at("worth").at("high"));
    CHECK((price.at("verdict") == "fair" || price.at("verdict") == "unclear"));
  }
}

TEST_CASE_METHOD(MadeUpGames, "What cannot be priced is explained") {
  CHECK(refusal_code(*this, "pikes.drill furry", 1) == "worth-unknown-name");
  CHECK(contains(run("worth pikes.drill furry").err, "fury"));
  CHECK(refusal_code(*this, "pikes.drill --fight brawl", 1) == "worth-unknown-name");
  CHECK(refusal_code(*this, "pikes.drill --by colour", 1) == "worth-unknown-name");
  CHECK(refusal_code(*this, "pikes.drill --games 500", 2) == "usage");
  vary("pikes", "remove blows");
  CHECK(refusal_code(*this, "variant.drill", 1) == "worth-needs-fight");
  vary("pikes", "amend dud { toughness: 0 }");
  const Result fault = run("worth variant.drill levy");
  CHECK(fault.status == 1);
  CHECK(contains(fault.err, "in blows(levy, dud), "));
}

}  // namespace
}  // namespace drillbook::testing
