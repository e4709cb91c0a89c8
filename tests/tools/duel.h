// A game small enough that its odds can be worked out by eye. Tests cite its line numbers.
#pragma once

#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {

inline constexpr std::string_view duel_rules = R"(ruleset duel "A Duel" version "2.1"
enum Verdict { miss, hit }
type Shot { verdict: Verdict, damage: int }
value to_hit(covered: bool) -> int = 4
modifier in_cover "Target in cover": to_hit += 1 when covered
assume "The text gives no damage."
value wound -> int = 2
procedure fire "Fire"(covered: bool = false) -> Shot {
  if d6 >= to_hit(covered) {
    return Shot(verdict: hit, damage: wound)
  }
  return Shot(verdict: miss, damage: 0)
}
procedure risk() -> int {
  require d20 != 13 else "the pistol bursts"
  return 1
}
procedure count_to(last: int) -> int {
  var sum = 0
  while sum < last {
    sum += d2
  }
  return sum
}
question "In the open": fire().verdict
question "Behind a wall": fire(covered: true).damage
example "A four hits" {
  dice 4
  expect fire().verdict == hit
}
example "A third hit through cover" {
  expect chance(fire(covered: true).verdict == hit) == 1 / 3
}
)";

inline constexpr std::string_view wall_rules = R"(ruleset wall extends "duel.drill"
modifier thick "Thick walls": to_hit += 1 when covered
)";

struct Duel : Scratch {
  Duel() {
    write("duel.drill", duel_rules);
    write("wall.drill", wall_rules);
  }

  /// The standard output of a command that must succeed and have nothing to say on standard error.
  std::string text(const std::string& arguments) const {
    const Result result = run(arguments);
    INFO("drillbook " << arguments << "\n" << result);
    REQUIRE(result.status == 0);
    CHECK(result.err.empty());
    return result.out;
  }

  /// The first diagnostic of a command that must fail in this way.
  Json refusal(const std::string& arguments, int status) const {
    const Result result = run("--json " + arguments);
    INFO("drillbook " << arguments << "\n" << result);
    REQUIRE(result.status == status);
    CHECK(result.json().at("ok") == false);
    CHECK_FALSE(result.err.empty());
    return result.json().at("diagnostics").at(0);
  }

  /// With both streams on a terminal, whose output is given.
  std::string on_terminal(const std::string& command) const {
    return shell("TERM=xterm SHELL=/bin/sh script --quiet --command " + shell_word(command) + " /dev/null").out;
  }
};

}  // namespace drillbook::testing
