// The `language` line.
#include "compiler/source/language.h"

#include "tests/saving/game.h"

namespace drillbook::testing {
namespace {

const std::string next_language = "language " + std::to_string(language_version + 1);

TEST_CASE("A file in a later language gets one message, whatever else it holds") {
  const auto [file, command] = GENERATE(table<std::string, std::string>({
      {"game.drill", "check game"},
      {"game.drill", "odds game d6"},
      {"game.drill", "add game"},
      {"game.drill", "fmt game/game.drill"},
      {"game.drill", "diff game game"},
      {"game.drill", "new house --extends game"},
      {"game.drill", "serve game --export odds.html"},
      {"troops.drill", "check game"},
      {"troops.drill", "pack game"},
      {"troops.drill", "watch game --saves 0"},
      {"troops.drill", "add game"},
      {"variants/mud.drill", "check game --with mud"},
      {"list.army", "army game game/list.army"},
      {"list.army", "sheet game game/list.army"},
      {"field.scenario", "battle game game/field.scenario"},
      {"field.scenario", "worth game --scenario game/field.scenario"},
  }));
  const SavedGame game;
  game.edit("game/" + file, "language 1", next_language + "\nformation wedge => { ranks: 3;\n@weather ~ (");
  const Result result = game.run("--json " + command);
  INFO(command << "\n" << result);
  CHECK(result.status == 1);
  const Json diagnostics = result.json().at("diagnostics");
  REQUIRE(diagnostics.size() == 1);
  CHECK(diagnostics[0].at("code") == "language-too-new");
  CHECK_THAT(diagnostics[0].at("file").get<std::string>(), Catch::EndsWith("/" + file));
}

TEST_CASE("Only the word and a number make a language line") {
  CHECK(language_stated_by("language 1") == "1");
  CHECK(language_stated_by("Language:\u00A012  # why") == "12");
  for (const std::string_view line : {"language", "language1", "languages 1", "Language 1000 points", "language: x"}) {
    CHECK_FALSE(language_stated_by(line));
  }
}

TEST_CASE_METHOD(Scratch, "A version too large to hold is too new") {
  write("game.drill", "language 99999999999999999999999\n");
  CHECK(contains(run("check game.drill").err, "Install a newer Drillbook"));
}

TEST_CASE_METHOD(Scratch, "The word is still a name, and fmt keeps the line") {
  const std::string rest = "type Spy {\n  language: int = 2\n}\nvalue language -> int =\n  Spy().language + 1\n";
  write("game.drill", "# Spies.\n  language 1\n" + rest);
  ask("fmt game.drill");
  CHECK(read_file(folder() / "game.drill") == "# Spies.\nlanguage 1\n" + rest);
  CHECK(ask("odds game.drill language").at("mean") == 3);
}

TEST_CASE_METHOD(Scratch, "A new game and a new variant state their language") {
  ask("new base");
  ask("new house --extends base.drill");
  for (const std::string file : {"base.drill", "house.drill"}) {
    CHECK(contains(read_file(folder() / file), "\nlanguage " + std::to_string(language_version) + "\nruleset "));
  }
}

}  // namespace
}  // namespace drillbook::testing
