#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

TEST_CASE_METHOD(Scratch, "A new game passes its tests and answers its questions") {
  CHECK(ask("new 'My \"Big\" Game'").at("file") == "my_big_game.drill");
  CHECK(ask("check my_big_game.drill").at("diagnostics").empty());
  CHECK(ask("test my_big_game.drill").at("passed") == 2);
  CHECK(contains(run("odds my_big_game.drill").out, "Regulars attack Militia"));
  CHECK(run("fmt --check .").status == 0);
}

TEST_CASE_METHOD(Scratch, "A new variant of each shipped game changes something, and passes") {
  const std::string base = GENERATE("acwarmaster", "chamberlain", "rifle_wars", "valour_and_fortitude");
  ask("new house --extends " + base);
  const std::string text = read_file(folder() / "house.drill");
  CHECK((contains(text, "\namend ") || contains(text, "\nreplace value ")));
  CHECK(ask("test house.drill").at("failed") == 0);
  CHECK(run("fmt --check .").status == 0);
}

TEST_CASE_METHOD(Scratch, "A variant finds a base in another folder, and may be extended in turn") {
  write("mine/keep.txt", "");
  ask("new base");
  ask("new mine/first --extends base.drill");
  CHECK(contains(read_file(folder() / "mine/first.drill"), "extends \"../base.drill\""));
  ask("new second --extends mine/first.drill");
  CHECK(ask("odds second.drill red.militia.attacks").at("mean") == 3 + 1 + 1);
  CHECK(run("odds second.drill").status == 0);

  write("bare.drill", "ruleset bare\n");
  ask("new third --extends bare.drill");
  CHECK(ask("test third.drill").at("passed") == 1);
}

TEST_CASE_METHOD(Scratch, "new overwrites nothing, and leaves nothing when it fails") {
  write("mine.drill", "precious");
  std::filesystem::create_symlink("nowhere", folder() / "link.drill");
  for (const std::string name : {"mine", "mine.drill", "link", "missing/game"}) {
    CHECK(run("new --json " + name).json().at("diagnostics").at(0).at("code") == "not-created");
  }
  CHECK(run("new if").status == 2);
  CHECK(run("new ''").status == 2);
  CHECK(run("new other --extends no_such_game").status == 1);
  CHECK(read_file(folder() / "mine.drill") == "precious");
  CHECK(shell("ls -A | grep -v '^home$'").out == "link.drill\nmine.drill\n");
}

}  // namespace
}  // namespace drillbook::testing
