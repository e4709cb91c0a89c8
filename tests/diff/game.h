// A game small enough to work out by hand. A unit rolls a die for each attack, and hits on the target's armour or more.
#pragma once

#include <catch2/catch.hpp>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {

inline const std::string game_rules = R"(ruleset clash
type Unit { attacks: int, armour: int, points: int = 10 }
enum Ground { open, rough }
table shelter(ground: Ground) -> int {
  | ground | shelter |
  | open   | 0       |
  | rough  | 1       |
}
value to_hit(attacker: Unit, target: Unit, ground: Ground) -> int = target.armour + shelter(ground)
rule keen for Unit {
  as attacker: to_hit -= 1
}
option drilled for Unit costs 5 {
  self.attacks += 1
}
fight strike(attacker: Unit, target: Unit, ground: Ground = open) -> int {
  require attacker.attacks > 0 else "it cannot strike"
  return (attacker.attacks)d6.count(>= to_hit(attacker, target, ground))
}
units Unit {
  | id      | attacks | armour | points | rules |
  | militia | 1       | 3      | 10     |       |
  | guards  | 2       | 5      | 30     | keen  |
  | wagon   | 0       | 2      | 5      |       |
}
)";

/// Their means are 2/6, 2 * 5/6 and 2 * 4/6.
inline const std::string game_questions = R"(question "Militia": strike(militia, guards)
question "Guards": strike(guards, militia)
question "Guards in the rough": strike(guards, militia, rough)
)";

inline const std::string game = game_rules + game_questions;

inline std::string edited(std::string text, const std::string& from, const std::string& to) {
  const std::size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  return text.replace(at, from.size(), to);
}

inline Json titled(const Json& comparison, const std::string& title) {
  for (const Json& question : comparison["questions"]) {
    if (question["title"] == title) {
      return question;
    }
  }
  return nullptr;
}

inline double mean_of(const Json& comparison, const std::string& title, const std::string& side) {
  return titled(comparison, title).at(side).at("mean").get<double>();
}

}  // namespace drillbook::testing
