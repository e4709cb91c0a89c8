#include <catch2/catch.hpp>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"
#include "tools/archive/zip.h"

namespace drillbook::testing {
namespace {

void write_sample_game(const Scratch& scratch) {
  scratch.write("data/game.gst", system_xml());
  scratch.write("data/Town.cat", catalogue_xml());
}

Json import_sample(const Scratch& scratch) { return scratch.ask("import data --out game").at("systems").at(0); }

TEST_CASE("import makes a package that passes check, and follows the data") {
  const Scratch scratch;
  write_sample_game(scratch);
  const std::string ruleset = import_sample(scratch).at("ruleset");
  CHECK(scratch.run("check " + ruleset).status == 0);
  CHECK(import_sample(scratch).at("written").empty());

  scratch.write("game/mine.army", "Town\n2 x Guards\n");
  scratch.write("data/Town.cat", catalogue_xml("Town", 40, 2));
  import_sample(scratch);
  CHECK(scratch.ask("army " + ruleset + " game/mine.army").at("points") == 80);

  scratch.write("data/Town.cat", catalogue_xml().substr(0, 200));
  CHECK(scratch.run("import data --out game").status == 1);
  CHECK(scratch.ask("army " + ruleset + " game/mine.army").at("points") == 80);

  scratch.write("data/Town.cat", catalogue_xml());
  scratch.write(ruleset, "# My own.\n");
  CHECK(scratch.ask("import data --out game").at("diagnostics").at(0).at("code") == "import-file-kept");
  CHECK(read_file(scratch.folder() / ruleset) == "# My own.\n");
}

TEST_CASE("several games each get a folder") {
  const Scratch scratch;
  write_sample_game(scratch);
  scratch.write("data/other.gst", system_xml("two"));
  const Json systems = scratch.ask("import data --out games").at("systems");
  REQUIRE(systems.size() == 2);
  for (const Json& system : systems) {
    CHECK(system.at("folder") == "games/" + system.at("id").get<std::string>());
    CHECK(std::filesystem::exists(scratch.folder() / system.at("ruleset").get<std::string>()));
  }
}

TEST_CASE("import needs data and a folder") {
  const Scratch scratch;
  write_sample_game(scratch);
  CHECK(scratch.run("import data").status == 2);
  CHECK(scratch.run("import --out game").status == 2);
  CHECK(scratch.run("import data --out data/Town.cat").status == 2);
}

TEST_CASE("a roster becomes a list that army prices alike") {
  const Scratch scratch;
  write_sample_game(scratch);
  scratch.write("data/watch.rosz", archive::write_zip({{"watch.ros", roster_xml()}}));
  const Json system = import_sample(scratch);
  const Json& roster = system.at("rosters").at(0);
  CHECK(roster.at("points") == 67);
  CHECK(roster.at("differences").empty());
  const Json verdict = scratch.ask("army " + system.at("ruleset").get<std::string>() + " game/lists/night_watch.army");
  CHECK(verdict.at("points") == 67);
  CHECK(verdict.at("points_limit") == 100);
}

TEST_CASE("a roster's points come from the data, and each difference is traced") {
  const Scratch scratch;
  write_sample_game(scratch);
  scratch.write("data/Town.cat", catalogue_xml("Town", 32));
  scratch.write("data/watch.ros", roster_xml("Night Watch", "withdrawn"));
  const Json roster = import_sample(scratch).at("rosters").at(0);
  CHECK(roster.at("points") == 39);
  CHECK(roster.at("stored_points") == 67);
  const Json& differences = roster.at("differences");
  REQUIRE(differences.size() == 2);
  CHECK(differences[0].at("stored_points") == 37);
  CHECK(differences[1].at("left_out") == true);
  CHECK(contains(scratch.run("import data --out game").out, "Guards: 39, saved with 37"));
  CHECK(contains(read_file(scratch.folder() / "game/lists/night_watch.army"), "# Left out: Second"));
}

TEST_CASE("a roster's name stays text") {
  const Scratch scratch;
  write_sample_game(scratch);
  scratch.write("data/watch.ros", roster_xml("=../../&lt;b>&#27;[31m&#10;x"));
  const Result result = scratch.run("import data --out game");
  CHECK(result.status == 0);
  CHECK_FALSE(contains(result.out, "\x1b"));
  CHECK(std::filesystem::exists(scratch.folder() / "game/lists/b_31m_x.army"));
}

TEST_CASE("names side by side in a list are not taken for one that is spelt like both") {
  const Scratch scratch;
  scratch.write("data/game.gst", system_xml());
  const auto entry = [](const std::string& name, int price, const std::string& inside = "") {
    return fmt::format(R"(<selectionEntry id="{0}" name="{0}"><costs><cost typeId="points" value="{1}"/></costs>
                          <selectionEntries>{2}</selectionEntries></selectionEntry>)",
                       name, price, inside);
  };
  scratch.write("data/Town.cat",
                R"(<catalogue id="Town" name="Town" gameSystemId="sys"><selectionEntries>)" +
                    entry("Guards", 10, entry("Sword", 1) + entry("Shield", 2) + entry("Sword (Shield)", 100)) +
                    entry("Guards (Shield)", 1000) + "</selectionEntries></catalogue>");
  const std::string ruleset = import_sample(scratch).at("ruleset");
  scratch.write("mine.army", "Town\nGuards, Sword, Shield\nGuards, Shield\nGuards, Sword (Shield)\n");
  CHECK(scratch.run("army --json " + ruleset + " mine.army").json().at("points") == 13 + 12 + 110);
}

TEST_CASE("the published rosters come to their stored totals") {
  const Path data = Path(DRILLBOOK_SHARED_DIR) / "battlescribe/data";
  if (!std::filesystem::exists(data)) {
    WARN("skipped, for there is no " << data);
    return;
  }
  const Scratch scratch;
  const Json result = scratch.ask("import " + shell_word(data / "wh40k-8e") + " " +
                                  shell_word(data / "wh40k-10e-2023") + " --out games");
  std::size_t rosters = 0;
  for (const Json& system : result.at("systems")) {
    for (const Json& roster : system.at("rosters")) {
      INFO(roster);
      CHECK(roster.at("points") == roster.at("stored_points"));
      CHECK(roster.at("differences").empty());
      ++rosters;
    }
  }
  CHECK(rosters == 7);
}

}  // namespace
}  // namespace drillbook::testing
