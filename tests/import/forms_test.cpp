// The same data as other programs and editors save it.
#include <catch2/catch.hpp>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"
#include "tools/battlescribe/read.h"

namespace drillbook::testing {
namespace {

// As New Recruit exports it: the roster's own members come last, and a cost of nothing is left out.
constexpr std::string_view night_watch_json = R"({"roster": {
  "costs": [{"name": "pts", "typeId": "points", "value": 67}],
  "costLimits": [{"name": "pts", "typeId": "points", "value": 100}],
  "forces": [{
    "selections": [
      {"selections": [{"name": "Banner", "entryId": "link::banner", "number": 1, "from": "entry",
                       "costs": [{"typeId": "points", "value": 7}]}],
       "costs": [{"typeId": "points", "value": 30}], "name": "Guards", "entryId": "guards", "number": 1},
      {"costs": [{"typeId": "points", "value": 30}], "name": "Guards", "entryId": "guards", "number": 1}],
    "entryId": "warband", "catalogueId": "Town", "catalogueName": "Town"}],
  "id": "r", "name": "Night Watch", "battleScribeVersion": 2.03, "gameSystemId": "sys"}})";

std::string widened(std::string_view ascii, bool is_big_endian) {
  std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) {
    bytes += is_big_endian ? '\0' : letter;
    bytes += is_big_endian ? letter : '\0';
  }
  return bytes;
}

TEST_CASE("a roster in JSON becomes the list that its XML would") {
  const Scratch scratch;
  scratch.write("data/game.gst", system_xml());
  scratch.write("data/town.cat", catalogue_xml());
  scratch.write("watch.ros", roster_xml());
  scratch.write("watch.json", night_watch_json);
  scratch.ask("import data watch.ros --out xml");
  const Json roster = scratch.ask("import data watch.json --out json").at("systems").at(0).at("rosters").at(0);
  CHECK(roster.at("points") == 30 + 7 + 30);
  CHECK(roster.at("stored_points") == 67);
  CHECK(roster.at("differences").empty());
  const std::string list = read_file(scratch.folder() / "json/lists/night_watch.army");
  CHECK(contains(list, "100 points"));
  CHECK(list == read_file(scratch.folder() / "xml/lists/night_watch.army"));
}

TEST_CASE("files in UTF-16 are found in a folder, and read") {
  const bool is_big_endian = GENERATE(false, true);
  const Scratch scratch;
  scratch.write("game.gst", widened(system_xml(), is_big_endian));
  scratch.write("watch.json", widened(night_watch_json, is_big_endian));
  const battlescribe::Reading reading = battlescribe::read_data({scratch.folder().string()});
  CHECK(reading.diagnostics.empty());
  CHECK(reading.games.at(0).system.game.attribute("name") == "Skirmish sys");
  CHECK(reading.games.at(0).rosters.at(0).attribute("name") == "Night Watch");
}

TEST_CASE("a problem has its file, and its line if it has one") {
  const Scratch scratch;
  scratch.write("a.cat", "<catalogue>\n\n</costs>");
  scratch.write("b.cat", "");
  const battlescribe::Reading reading = battlescribe::read_data({scratch.folder().string()});
  CHECK(reading.diagnostics.at(0).file == (scratch.folder() / "a.cat").string());
  CHECK(reading.diagnostics.at(0).line == 3);
  CHECK(reading.diagnostics.at(1).file == (scratch.folder() / "b.cat").string());
  CHECK(reading.diagnostics.at(1).line == 0);
  const Json reported = scratch.run("import a.cat --out game --json").json().at("diagnostics").at(0);
  CHECK(reported.at("file") == "a.cat");
  CHECK(reported.at("line") == 3);
}

}  // namespace
}  // namespace drillbook::testing
