// Rules read their own package or folder, and no other file reaches a table or a message.
#include <catch2/catch.hpp>
#include <filesystem>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

/// A game, with private files in the folder above it. It is either installed or given by path.
class Neighbours : public Scratch {
 public:
  explicit Neighbours(bool is_installed)
      : is_installed_(is_installed),
        above_(is_installed ? Path(trimmed(shell("echo \"$DRILLBOOK_HOME\"").out)) / "rulesets" : folder()) {
    write(above() / "private.csv", "key,n\n1,SECRET\n");
    write(above() / "private.drill", "SECRET SECRET\n");
    write(above() / "private.txt", "ruleset SECRET SECRET\n");
    write(above() / "game_two/private.drill", "SECRET SECRET\n");
    write(above() / "other/other.drill", "ruleset other\nvalue n -> int = 7\n");
    write("diary", "SECRET SECRET\n");
    put("game.drill", "ruleset game\n");
  }

  Path above() const { return above_; }
  std::string game() const { return is_installed_ ? "game" : "./game"; }
  void put(const Path& name, const std::string& text) const { write(above_ / "game" / name, text); }
  void link(const Path& name, const Path& target) const {
    std::filesystem::create_symlink(target, above_ / "game" / name);
  }

  void expect_refusal(const std::string& command, const std::string& operand = "") const {
    const Result result = run(command + " " + game() + " " + operand + " --json");
    CAPTURE(result);
    CHECK(result.status == 1);
    CHECK(result.json()["diagnostics"][0]["code"] == (is_installed_ ? "file-outside-package" : "file-outside-folder"));
    CHECK_FALSE(contains(result.out + result.err, "SECRET"));
  }

 private:
  bool is_installed_;
  Path above_;
};

std::string table_from(const std::string& file) { return "table n(key: int) -> int from \"" + file + "\"\n"; }

TEST_CASE("No import, base or table comes from outside") {
  const Neighbours place(GENERATE(false, true));
  place.link("up", "..");
  place.link("linked.drill", "../private.drill");
  place.link("linked.csv", "../private.csv");
  for (const std::string& stem :
       {std::string("../private"), (place.above() / "private").string(), std::string("up/private"),
        std::string("linked"), std::string("../absent"), std::string("../game_two/private")}) {
    for (const std::string& rest :
         {"\nimport \"" + stem + ".drill\"\n", " extends \"" + stem + ".drill\"\n", "\n" + table_from(stem + ".csv")}) {
      CAPTURE(rest);
      place.put("game.drill", "ruleset game" + rest);
      place.expect_refusal("check");
    }
  }
}

TEST_CASE("A main file, a variant or a scenario cannot be a link to a private file") {
  const Neighbours place(GENERATE(false, true));
  place.put("scenarios/notes.md", "");
  place.link("scenarios/s.scenario", "../../private.txt");
  place.expect_refusal("battle", "s");
  place.link("variants", "../game_two");
  place.expect_refusal("check", "--with private");
  std::filesystem::remove(place.above() / "game/game.drill");
  place.link("game.drill", "../private.txt");
  place.expect_refusal("check");
}

TEST_CASE("A scenario stacks no private file") {
  const Neighbours place(GENERATE(false, true));
  for (const std::string& file :
       {std::string("../../private.drill"), (place.above() / "private.txt").string(), std::string("diary")}) {
    CAPTURE(file);
    place.put("scenarios/s.scenario", "Trap\nWith: " + file + "\nSide: a\nSide: b\n");
    place.expect_refusal("battle", "s");
  }
}

TEST_CASE("An installed package builds on another only by name") {
  const Neighbours place(true);
  place.put("game.drill", "ruleset game extends \"../other/other.drill\"\n");
  place.expect_refusal("check");
  place.put("game.drill", "ruleset game extends other\n");
  CHECK(place.ask("odds game n")["mean"] == 7);
}

TEST_CASE("A base may lie elsewhere, but lends its variant none of its folder") {
  const Neighbours place(false);
  place.write("base.drill", "ruleset base\n" + table_from("numbers.csv"));
  place.write("numbers.csv", "key,n\n1,5\n");
  place.put("game.drill", "ruleset game extends \"../base.drill\"\n");
  CHECK(place.ask("odds ./game 'n(1)'")["mean"] == 5);
  place.put("game.drill", "ruleset game extends \"../base.drill\"\nimport \"../private.drill\"\n");
  place.expect_refusal("check");
}

TEST_CASE("Paths and links within a game are followed") {
  const Neighbours place(GENERATE(false, true));
  place.put("variants/more.drill", "ruleset more extends \"../game.drill\"\nimport \"../parts/part.drill\"\n");
  place.put("parts/part.drill", table_from("../linked.csv"));
  place.put("data/numbers.csv", "key,n\n1,5\n");
  place.link("linked.csv", "data/numbers.csv");
  CHECK(place.ask("odds " + place.game() + " 'n(1)' --with more")["mean"] == 5);
}

}  // namespace
}  // namespace drillbook::testing
