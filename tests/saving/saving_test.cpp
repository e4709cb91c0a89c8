// Each kind of file, saved in each way, gives what the clean file gives.
#include "tests/saving/game.h"

namespace drillbook::testing {
namespace {

struct Kind {
  std::string file;
  std::string command;
  std::vector<std::pair<std::string, Json>> expected;  // By JSON pointer.
};

std::string asking(const std::string& query) { return "odds game " + shell_word(query); }

std::vector<Kind> kinds_of_file() {
  const std::string value = "/outcomes/0/value";
  return {
      {"game.drill", asking("élan(nord.légère)"), {{value, 10 + 3 * 2 + 100}}},
      {"game.drill", "check game", {{"/ruleset/title", "The Général's War"}, {"/ruleset/version", "1.0-beta"}}},
      {"troops.drill",
       asking("[nord.légère.bonus == -1, nord.légère.save == none, nord.légère has steady, nord.ligne.save == 5, "
              "élan(nord.légère) == 116, reach(3) == 10cm, reach(4) == 2in, "
              "nord.ligne.motto == \"Wait... it's late\"].count(it)"),
       {{value, 8}}},
      {"variants/mud.drill",
       asking("if nord.légère.melee == 2 then nord.légère.motto else \"\"") + " --with mud",
       {{value, "It's half-dry... à peine"}}},
      {"weather.csv", asking("[weather(1), weather(4), weather(6)]"), {{value, {-2, -2, 1000}}}},
      {"units.csv",
       asking("if sud.jäger has steady and sud.jäger has swift and sud.jäger.bonus == -3 and sud.jäger.save == none "
              "then sud.jäger.name else \"\""),
       {{value, "Jäger's Own - 2nd"}}},
      {"list.army",
       "army game game/list.army",
       {{"/points", 2 * (40 + 7) + 3 * 30}, {"/points_limit", 1000}, {"/units/1/group", "Général's Brigade"}}},
      {"field.scenario", "battle game game/field.scenario --games 1", {{value, "L'Armée"}, {"/turns/mean", 3}}},
      {"package.txt", "pack game", {{"/licence", "CC-BY-4.0, \"Général's\""}, {"/needs", {{"warmaster", "0.1-beta"}}}}},
  };
}

/// A package's hash is that of its bytes.
Json without_hash(Json result) {
  result.erase("hash");
  return result;
}

TEST_CASE("Each kind of file gives the same result however it was saved") {
  for (const Kind& kind : kinds_of_file()) {
    DYNAMIC_SECTION(kind.file << ": " << kind.command) {
      const SavedGame game;
      const Json clean = without_hash(game.ask(kind.command));
      for (const auto& [pointer, value] : kind.expected) {
        CHECK(clean.at(Json::json_pointer(pointer)) == value);
      }
      CHECK(clean.at("diagnostics").empty());
      const std::string text = read_file(game.folder() / "game" / kind.file);
      for (const Way& way : ways_of_saving()) {
        if (const std::string saved = way.save(text); saved != text) {
          game.write("game/" + kind.file, saved);
          const Result result = game.run("--json " + kind.command);
          INFO(way.name << "\n" << result.err);
          CHECK(Json::diff(clean, without_hash(result.json())) == Json::array());
        }
      }
    }
  }
}

TEST_CASE("A word processor's own file is named, whatever it stands in for") {
  const std::string document =
      GENERATE(std::string("{\\rtf1\\ansi\nruleset saving\\par\n}"), std::string("PK\3\4\24\0\6\0", 8));
  for (const Kind& kind : kinds_of_file()) {
    const SavedGame game;
    game.write("game/" + kind.file, document);
    const Result result = game.run(kind.command);
    INFO(kind.file << "\n" << result);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Catch::Contains(kind.file + "` is not a text file") ||
                               Catch::Contains(kind.file + "` is a spreadsheet's own file"));
  }
}

TEST_CASE_METHOD(SavedGame, "A query gives the same result however it was typed") {
  const std::string query =
      "élan(nord.légère) - (if nord.légère.name == \"Légère d'élite - 1re\" and "
      "nord.ligne.motto == \"Wait... it's late\" then max(1, -2) else 0)";
  for (const Way& way : ways_of_saving()) {
    if (way.can_be_typed) {
      INFO(way.name);
      write("query", way.save(query));
      CHECK(ask("odds game \"$(cat query)\"").at("mean") == 116 - 1);
    }
  }
}

TEST_CASE_METHOD(Scratch, "fmt mends the layout, and keeps every other byte however the file was saved") {
  const auto rules = [](const std::string& indent) {
    return "# Café.\nprocedure élan \"Général's Coffee\"() -> int {\n" + indent + "say \"Won't - yet...\"\n" + indent +
           "return 3 - 1\n}\n";
  };
  for (const Way& way : ways_of_saving()) {
    write("game.drill", way.save(rules("")));
    INFO(way.name);
    CHECK(ask("fmt game.drill").at("changed").size() == 1);
    // Indents are always plain spaces, so they are put in after the text has been saved.
    const bool is_layout = way.name == "no last line end" || way.name == "spaces at the ends of lines";
    CHECK(read_file(folder() / "game.drill") == replaced(is_layout ? rules("@@") : way.save(rules("@@")), "@", " "));
  }
}

TEST_CASE_METHOD(SavedGame, "A lock file pins the same package however it was saved") {
  std::filesystem::remove(folder() / "game/package.txt");
  std::filesystem::rename(folder() / "game", folder() / "l'été-1");
  ask("add \"l'été-1\"");
  ask("lock");
  const std::string text = read_file(folder() / "drillbook.lock");
  for (const Way& way : ways_of_saving()) {
    INFO(way.name);
    write("drillbook.lock", way.save(text));
    CHECK(run("lock --verify").status == 0);
  }
  ask("remove saving");
  CHECK(ask("add drillbook.lock").at("packages").at(0).at("version") == "1.0-beta");
}

TEST_CASE_METHOD(SavedGame, "A path keeps its own dashes, apostrophes and accents") {
  const std::string name = "Lee’s – e\u0301";
  std::filesystem::rename(folder() / "game/troops.drill", folder() / "game" / (name + ".drill"));
  std::filesystem::rename(folder() / "game/units.csv", folder() / "game" / (name + ".csv"));
  edit("game/game.drill", "troops.drill", name + ".drill");
  edit("game/game.drill", "units.csv", name + ".csv");
  CHECK(ask("check game").at("units") == 3);
}

}  // namespace
}  // namespace drillbook::testing
