// The community's Warmaster Revolution data, played by the shipped rules through their adapter.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

constexpr const char* odds_derived_from_the_rules = R"(
# Three shots hit on 4+, and the knights' 4+ save counts as 5+: each tells 1 time in 3.
example "Handguns" { expect chance(shoot(dwarfs.handgunners, chaos.chaos_knights).hits == 3) == 1 / 27 }

# Two guns of two dice, and no save.
example "Cannon" { expect chance(shoot(dwarfs.cannon, the_empire.knights).hits == 4) == 1 / 16 }

# The giant rolls 8 + 2 dice, and 3 hits destroy the lobber. That has 3 shots and 1 blow, each telling 1 time in 3,
# so it scores at least 1 in 65 of 81, and at least 2 in 33. With under 3 hits, the giant needs the higher score.
example "Giant" {
  expect chance(charge(orcs.giant, orcs.rock_lobber).winner == attacker_wins) ==
    1 - (1 + 10 * 65 / 81 + 45 * 33 / 81) / 1024
}
)";

/// Every unit charges, is charged, is shot at, and shoots if it can. It counts those that are not characters.
std::string tournament_of(const Json& units) {
  std::string all;
  for (const Json& unit : units) {
    if (unit.at("army") != "sample") {
      all += fmt::format("{}{}.{}", all.empty() ? "" : ",\n", unit.at("army").get<std::string>(),
                         unit.at("id").get<std::string>());
    }
  }
  return "procedure troops() -> [Unit] = [" + all + R"(].where(not is_character(it))
procedure tournament() -> int {
  let attackers = troops()
  let defenders = troops()
  for number in 1..attackers.size {
    let unit = attackers[number]
    require unit.hits > 0 and unit.attacks.size + (if unit has d6_attacks then 1 else 0) > 0 else "{unit} lacks stats"
    charge(unit, defenders[attackers.size + 1 - number])
  }
  for unit in troops() {
    if can_shoot(unit) {
      shoot(unit, sample.spearmen)
    }
    shoot(sample.bowmen, unit)
  }
  return attackers.size
})";
}

void check_lists(const Scratch& scratch) {
  const auto problems = [&](const std::string& list) {
    scratch.write("list.army", list);
    return scratch.run("army wmr list.army --json").json().at("problems");
  };
  // For each 1,000 points, Dwarfs need 2 Warriors, and may have 1 Cannon and 2 Rangers.
  CHECK(problems("Dwarfs, 1000 points\nGeneral\n2 x Warriors\nCannon\n2 x Rangers\n").empty());
  CHECK(problems("Dwarfs, 1000 points\nGeneral\nWarriors\n2 x Cannon\n3 x Rangers\n").size() == 3);
  CHECK(problems("Dwarfs, 2000 points\nGeneral\n4 x Warriors\n2 x Cannon\n4 x Rangers\n8 x Handgunners\n").empty());
  CHECK(problems("Dwarfs, 2000 points\nGeneral\n3 x Warriors\n3 x Cannon\n4 x Rangers\n8 x Handgunners\n").size() == 2);
  // The data calls this Hero a General, and the rules allow only one.
  CHECK(problems("Dark Elves, 1000 points\nGeneral\nHero\n2 x Spearmen\n2 x Crossbowmen\n").empty());
}

TEST_CASE("Warmaster Revolution data plays by the Warmaster rules", "[onto]") {
  const Path data = Path(DRILLBOOK_SHARED_DIR) / "battlescribe/data/warmaster-revolution";
  if (!std::filesystem::exists(data)) {
    WARN("skipped: there is no " << data);
    return;
  }
  const Scratch scratch;
  const std::string import = "import " + shell_word(data) + " --out ";
  CHECK(contains(scratch.run(import + "plain").out, "--onto warmaster_revolution_adapter"));
  const std::string omissions = scratch.ask(import + "wmr --onto warmaster_revolution_adapter").dump();
  CHECK(contains(omissions, "Flying"));
  CHECK(!contains(omissions, "left at its default"));

  scratch.write("trial.drill", "ruleset trial extends \"wmr\"\n" + tournament_of(scratch.ask("units wmr").at("units")) +
                                   odds_derived_from_the_rules);
  const Result tested = scratch.run("test trial.drill");
  INFO(tested);
  CHECK(tested.status == 0);
  // The data has 278 entries, of which 75 have a character's profile.
  CHECK(scratch.ask("roll trial.drill 'tournament()' --seed 1").at("value") == 203);

  const Json eagles = scratch.ask("odds wmr 'shoot(orcs.goblins, albion.giant_eagles).hits'");
  CHECK(contains(eagles.at("assumptions").dump(), "Flying is not modelled"));
  CHECK(contains(scratch.run("odds wmr 'charge(orcs.orc_hero, dwarfs.warriors)'").err, "only by joining a unit"));
  check_lists(scratch);
}

}  // namespace
}  // namespace drillbook::testing
