#include "bench/made_up_game.h"

#include <fmt/core.h>

#include <string>

#include "bench/failures.h"

namespace drillbook::bench {
namespace {

constexpr int units_for_each_weapon = 4;

/// Every unit of every army may take its Banner, so no army stands quite apart.
constexpr const char* made_up_system = R"(<gameSystem id="game" name="Made Up" revision="1" battleScribeVersion="2.03">
<costTypes><costType id="pts" name="pts"/></costTypes>
<categoryEntries><categoryEntry id="role0" name="Core"/><categoryEntry id="role1" name="Rare"/></categoryEntries>
<forceEntries><forceEntry id="host" name="Host"><categoryLinks>
  <categoryLink id="core" name="Core" targetId="role0">
    <constraints><constraint id="least" type="min" value="1" field="selections" scope="parent"/></constraints>
  </categoryLink>
  <categoryLink id="rare" name="Rare" targetId="role1">
    <constraints><constraint id="most" type="max" value="9" field="selections" scope="parent"/></constraints>
  </categoryLink>
</categoryLinks></forceEntry></forceEntries>
<sharedSelectionEntries><selectionEntry id="banner" name="Banner" type="upgrade">
  <constraints><constraint id="one" type="max" value="1" field="selections" scope="parent"/></constraints>
  <costs><cost name="pts" typeId="pts" value="10"/></costs>
</selectionEntry></sharedSelectionEntries>
</gameSystem>
)";

std::string made_up_weapon(int army, int weapon) {
  return fmt::format(R"(<selectionEntry id="w{0}-{1}" name="Pike {0} {1}" type="upgrade">
  <constraints><constraint id="wc{0}-{1}" type="max" value="1" field="selections" scope="parent"/></constraints>
  <costs><cost name="pts" typeId="pts" value="{2}"/></costs>
</selectionEntry>
)",
                     army, weapon, 1 + weapon % 7);
}

std::string made_up_unit(int army, int unit) {
  return fmt::format(R"(<selectionEntry id="u{0}" name="Band {0}" type="unit" import="true">
  <modifiers><modifier type="increment" field="pts" value="5"><conditions>
    <condition type="atLeast" value="3" field="selections" scope="u{0}" childId="m{0}"/>
  </conditions></modifier></modifiers>
  <constraints><constraint id="c{0}" type="max" value="3" field="selections" scope="roster"/></constraints>
  <profiles><profile id="p{0}" name="Band {0}" typeName="Unit"><characteristics>
    <characteristic name="Move">{1}"</characteristic><characteristic name="Attacks">{2}</characteristic>
    <characteristic name="Save">{1}+</characteristic>
  </characteristics></profile></profiles>
  <rules><rule id="r{0}" name="Knack {0}">
    <description>Once in a battle this band may move again, and then adds {2} to its rolls to hit.</description>
  </rule></rules>
  <categoryLinks><categoryLink id="k{0}" targetId="role{3}" primary="true"/></categoryLinks>
  <selectionEntries><selectionEntry id="m{0}" name="Veteran {0}" type="model">
    <constraints><constraint id="mc{0}" type="max" value="5" field="selections" scope="parent"/></constraints>
    <costs><cost name="pts" typeId="pts" value="{1}"/></costs>
  </selectionEntry></selectionEntries>
  <entryLinks>
    <entryLink id="b{0}" name="Banner" targetId="banner" type="selectionEntry"/>
    <entryLink id="l{0}" name="Pike" targetId="w{4}-{5}" type="selectionEntry"/>
  </entryLinks>
  <costs><cost name="pts" typeId="pts" value="{6}"/></costs>
</selectionEntry>
)",
                     fmt::format("{}-{}", army, unit), 3 + unit % 4, 1 + unit % 3, unit % 2, army,
                     unit / units_for_each_weapon, 20 + (army + unit) % 90);
}

std::string made_up_catalogue(int army, int units) {
  std::string text = fmt::format(
      R"(<catalogue id="a{0}" name="Realm {0}" revision="1" gameSystemId="game" battleScribeVersion="2.03">)", army);
  text += "\n<selectionEntries>\n";
  for (int unit = 0; unit < units; ++unit) {
    text += made_up_unit(army, unit);
  }
  text += "</selectionEntries>\n<sharedSelectionEntries>\n";
  for (int weapon = 0; weapon * units_for_each_weapon < units; ++weapon) {
    text += made_up_weapon(army, weapon);
  }
  return text + "</sharedSelectionEntries>\n</catalogue>\n";
}

}  // namespace

void write_made_up_game(const std::filesystem::path& folder, int armies, int units_in_each) {
  std::filesystem::create_directories(folder);
  save_or_throw(folder / "game.gst", made_up_system);
  for (int army = 0; army < armies; ++army) {
    save_or_throw(folder / fmt::format("realm_{}.cat", army), made_up_catalogue(army, units_in_each));
  }
}

}  // namespace drillbook::bench
