#include "tools/battlescribe/read.h"

#include <catch2/catch.hpp>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"
#include "tools/archive/zip.h"

namespace drillbook::testing {
namespace {

using archive::write_zip;
using battlescribe::Element;
using battlescribe::Reading;

Reading read_files(const std::vector<archive::Member>& files) {
  const Scratch scratch;
  for (const archive::Member& file : files) {
    scratch.write(file.name, file.bytes);
  }
  return battlescribe::read_data({scratch.folder().string()});
}

Element catalogue_read_from(const std::string& name, const std::string& bytes) {
  Reading reading = read_files({{"game.gst", system_xml()}, {name, bytes}});
  REQUIRE(reading.diagnostics.empty());
  REQUIRE(reading.games.at(0).system.catalogues.size() == 1);
  return reading.games[0].system.catalogues[0];
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) {
    all += text;
  }
  return all;
}

TEST_CASE("data is known by its content, however it is wrapped") {
  const std::string zipped = write_zip({{"other name", catalogue_xml()}});
  const std::string bytes =
      GENERATE_COPY(catalogue_xml(), "\xEF\xBB\xBF" + catalogue_xml(), zipped,
                    write_zip({{"index.xml", "<dataIndex/>"}, {"Town.catz", zipped}, {"readme.txt", "Hello"}}));
  const Element guards = catalogue_read_from("Town.CATZ", bytes).items("selectionEntries").at(0);
  CHECK(guards.attribute("name") == "Guards");
  CHECK(guards.line == 3);
  CHECK(guards.items("costs").at(0).attribute("value") == "30.0");
}

TEST_CASE("JSON gives the tree that XML would") {
  const Element root = catalogue_read_from("town.json", R"({"catalogue": {
    "id": "c", "gameSystemId": "sys", "battleScribeVersion": 2.03,
    "sharedSelectionEntries": [
      {"hidden": true, "costs": [{"value": 0.1}], "rules": [{"description": "Brave"}],
       "profiles": [{"characteristics": [{"$text": 4}]}]}]}})");
  const Element& entry = root.items("sharedSelectionEntries").at(0);
  CHECK(entry.tag == "selectionEntry");
  CHECK(entry.line == 4);
  CHECK(entry.flag("hidden"));
  CHECK(entry.items("costs").at(0).attribute("value") == "0.1");
  CHECK(entry.items("rules").at(0).child("description").text == "Brave");
  CHECK(entry.items("profiles").at(0).items("characteristics").at(0).text == "4");
}

TEST_CASE("version 2.00 is upgraded") {
  const Element root =
      catalogue_read_from("old.cat", R"(<catalogue id="c" gameSystemId="sys" battleScribeVersion="2.00">
    <catalogueLinks><catalogueLink/></catalogueLinks>
    <forceEntries><forceEntry id="f"><categoryEntries><categoryEntry id="core" name="Core">
      <constraints><constraint scope="category"/></constraints>
    </categoryEntry></categoryEntries></forceEntry></forceEntries>
    <selectionEntries><selectionEntry id="u" categoryEntryId="core" book="Red &amp; Gold">
      <costs><cost costTypeId="points"/></costs>
      <profiles><profile profileTypeId="p" profileTypeName="Unit">
        <characteristics><characteristic characteristicTypeId="m" value="6"/></characteristics>
      </profile></profiles>
    </selectionEntry></selectionEntries></catalogue>)");
  CHECK(root.items("catalogueLinks").at(0).flag("importRootEntries"));
  CHECK(root.items("categoryEntries").at(0).attribute("name") == "Core");
  CHECK(root.items("categoryEntries").at(0).items("constraints").empty());
  const Element& slot = root.items("forceEntries").at(0).items("categoryLinks").at(0);
  CHECK(slot.attribute("targetId") == "core");
  CHECK(slot.items("constraints").at(0).attribute("scope") == "primary-category");
  const Element& unit = root.items("selectionEntries").at(0);
  CHECK(unit.flag("import"));
  CHECK(unit.items("categoryLinks").at(0).flag("primary"));
  CHECK(unit.items("costs").at(0).attribute("typeId") == "points");
  CHECK(unit.attribute("publicationId") == root.items("publications").at(0).attribute("id"));
  CHECK(root.items("publications").at(0).attribute("name") == "Red & Gold");
  const Element& profile = unit.items("profiles").at(0);
  CHECK(profile.attribute("typeName") == "Unit");
  CHECK(profile.items("characteristics").at(0).text == "6");
}

TEST_CASE("a folder may hold several games, copies, and other programs' files") {
  const Reading reading = read_files({{"a.gst", system_xml()},
                                      {"b.gst", system_xml("two")},
                                      {"package.json", R"({"name": "x"})"},
                                      {"index.json", R"({"files": [{"type": "catalogue"}], "roster": "none"})"},
                                      {".git/x.cat", "junk"},
                                      {"Town.cat", catalogue_xml()},
                                      {"Deploy/Town.catz", write_zip({{"Town.cat", catalogue_xml()}})}});
  CHECK(reading.diagnostics.empty());
  REQUIRE(reading.games.size() == 2);
  CHECK(reading.games[0].system.catalogues.size() == 1);
  CHECK(reading.games[1].system.catalogues.empty());
}

TEST_CASE("the highest revision wins") {
  const Reading reading = read_files(
      {{"a.gst", system_xml()}, {"a.cat", catalogue_xml("Town", 30, 9)}, {"b.cat", catalogue_xml("Town", 35, 10)}});
  CHECK(reading.diagnostics.at(0).code == "import-superseded");
  CHECK(reading.games.at(0).system.catalogues.at(0).attribute("revision") == "10");
}

TEST_CASE("version 1.15 is refused, and other games are still read") {
  const Reading reading = read_files({{"a.gst", system_xml("old", "1.15")}, {"b.gst", system_xml("new", "2.04")}});
  CHECK(reading.diagnostics.at(0).code == "import-version");
  CHECK(reading.diagnostics.at(1).code == "import-newer-version");
  CHECK(reading.games.size() == 1);
}

TEST_CASE("missing files are named") {
  CHECK(read_files({{"Town.cat", catalogue_xml()}}).diagnostics.at(0).code == "import-no-system");
  CHECK(read_files({}).diagnostics.at(0).code == "import-not-data");
  CHECK(battlescribe::read_data({(Scratch().folder() / "no.cat").string()}).diagnostics.at(0).code ==
        "import-unreadable");
}

TEST_CASE("a bad file stops the import, and is named with its fault") {
  const std::string zipped = write_zip({{"a.cat", catalogue_xml()}});
  // Its directory claims that the member unpacks to 2 GB.
  std::string bomb = zipped;
  bomb[bomb.rfind("PK\x01\x02") + 27] = '\x7f';
  const auto [bytes, code, words] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {catalogue_xml().substr(0, 150), "import-damaged", "bad.cat:3"},
      {catalogue_xml() + catalogue_xml(), "import-damaged", "more follows"},
      {"{\"catalogue\":\n {\"id\": ", "import-damaged", "bad.cat:2"},
      {zipped.substr(0, zipped.size() / 2), "import-damaged", "bad.cat"},
      {"<catalogue\n name='\xE9 '/>", "import-encoding", "bad.cat:2"},
      {"<catalogue name='&#xD800;'/>", "import-damaged", "no letter"},
      {"<catalogue/>", "import-damaged", "no id"},
      {"", "import-not-data", "empty"},
      {"%PDF-1.4", "import-not-data", "not a zip"},
      {"<!DOCTYPE html><html><br></html>", "import-not-data", "web page"},
      {"<svg/>", "import-not-data", "<svg>"},
      {"<!DOCTYPE a [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><catalogue name='&b;'/>", "import-too-large", "entities"},
      {repeated("<a>", 50'000) + repeated("</a>", 50'000), "import-too-large", "nested"},
      {"{\"catalogue\":" + repeated("[", 50'000), "import-too-large", "nested"},
      {std::string().append(12'000'001, '<'), "import-too-large", "12 million"},
      {bomb, "import-too-large", "bad.cat"},
      {write_zip({{"a", write_zip({{"b", write_zip({{"c", zipped}})}})}}), "import-too-large", "within archives"},
  }));
  const Reading reading = read_files({{"game.gst", system_xml()}, {"bad.cat", bytes}});
  INFO(bytes.substr(0, 80));
  REQUIRE(reading.diagnostics.size() == 1);
  CHECK(reading.diagnostics[0].code == code);
  CHECK_THAT(reading.diagnostics[0].text, Catch::Contains(words));
  CHECK(reading.games.empty());
}

TEST_CASE("the published data is all read, but for version 1.15") {
  const Path data = Path(DRILLBOOK_SHARED_DIR) / "battlescribe/data";
  if (!std::filesystem::exists(data)) {
    WARN("skipped, for there is no " << data);
    return;
  }
  for (const auto& folder : std::filesystem::directory_iterator(data)) {
    const Reading reading = battlescribe::read_data({folder.path().string()});
    INFO(folder.path());
    if (folder.path().filename() == "whfb-8-legacy") {
      CHECK(reading.games.empty());
      CHECK(contains(reading.diagnostics.at(0).text, "1.15"));
      continue;
    }
    for (const Diagnostic& diagnostic : reading.diagnostics) {
      INFO(diagnostic.text);
      CHECK(diagnostic.severity == Severity::warning);
    }
    REQUIRE(reading.games.size() == 1);
    CHECK(reading.games[0].system.catalogues.size() >= files_under(folder.path(), ".cat").size());
    CHECK_FALSE(reading.games[0].system.catalogues.empty());
  }
}

}  // namespace
}  // namespace drillbook::testing
