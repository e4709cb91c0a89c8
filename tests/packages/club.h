// A scratch folder with small packages in it.
#pragma once

#include <catch2/catch.hpp>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {

struct Club : Scratch {
  /// The game `duel`, whose `bonus` tells which copy is in use.
  void write_duel(const std::string& version, int bonus, const std::string& place = "duel") const {
    write(place + "/main.drill",
          "ruleset duel \"A Duel\" version \"" + version + "\"\nvalue bonus -> int = " + std::to_string(bonus) + "\n");
  }

  void write_house() const {
    write("house/house.drill", "ruleset house version \"0.1\" extends duel\nvalue doubled -> int = 2 * bonus\n");
  }

  void must(const std::string& command) const {
    const Result result = shell(command);
    INFO(command << "\n" << result);
    REQUIRE(result.status == 0);
  }

  /// Commits everything in duel/.
  void publish(const std::string& tag) const {
    must(
        "cd duel && git init -q && git add -A && "
        "git -c user.name=test -c user.email=test@example.invalid commit -qm rules && git tag " +
        tag);
  }

  std::string repository() const { return "file://" + (folder() / "duel").string(); }

  std::string text_of(const std::string& arguments) const { return run(arguments).out; }

  Json bonus() const { return ask("odds duel bonus")["mean"]; }

  /// The code of the last diagnostic of a command that must fail.
  std::string refusal(const std::string& arguments, int status = 1) const {
    const Result result = run("--json " + arguments);
    INFO(arguments << "\n" << result);
    REQUIRE(result.status == status);
    return result.json()["diagnostics"].back()["code"];
  }
};

}  // namespace drillbook::testing
