// A small game, written as BattleScribe would save it.
#pragma once

#include <fmt/core.h>

#include <string>

namespace drillbook::testing {

inline std::string system_xml(const std::string& id = "sys", const std::string& version = "2.03") {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="{0}" name="Skirmish {0}" revision="1" battleScribeVersion="{1}">
  <costTypes><costType id="points" name="pts"/></costTypes>
  <forceEntries><forceEntry id="warband" name="Warband"/></forceEntries>
</gameSystem>)",
                     id, version);
}

/// Guards cost `price`, and may take a Banner for 7 through a link.
inline std::string catalogue_xml(const std::string& name = "Town", int price = 30, int revision = 1) {
  return fmt::format(R"(<catalogue id="{0}" name="{0}" revision="{2}" gameSystemId="sys" battleScribeVersion="2.03">
  <selectionEntries>
    <selectionEntry id="guards" name="Guards" type="unit" import="true">
      <costs><cost name="pts" typeId="points" value="{1}.0"/></costs>
      <entryLinks><entryLink id="link" name="Banner" targetId="banner" type="selectionEntry"/></entryLinks>
    </selectionEntry>
  </selectionEntries>
  <sharedSelectionEntries>
    <selectionEntry id="banner" name="Banner" type="upgrade">
      <constraints><constraint id="one" type="max" value="1" field="selections" scope="parent"/></constraints>
      <costs><cost name="pts" typeId="points" value="7.0"/></costs>
    </selectionEntry>
  </sharedSelectionEntries>
</catalogue>)",
                     name, price, revision);
}

/// Guards with a Banner, and Guards without: 30 + 7 + 30.
inline std::string roster_xml(const std::string& name = "Night Watch", const std::string& second_entry = "guards") {
  return fmt::format(R"(<roster id="r" name="{0}" gameSystemId="sys" battleScribeVersion="2.03">
  <costs><cost typeId="points" value="67.0"/></costs>
  <costLimits><costLimit typeId="points" value="100.0"/></costLimits>
  <forces><force entryId="warband" catalogueId="Town" catalogueName="Town"><selections>
    <selection name="Guards" entryId="guards" number="1">
      <costs><cost typeId="points" value="30.0"/></costs>
      <selections><selection name="Banner" entryId="link::banner" number="1">
        <costs><cost typeId="points" value="7.0"/></costs>
      </selection></selections>
    </selection>
    <selection name="Second" entryId="{1}" number="1"><costs><cost typeId="points" value="30.0"/></costs></selection>
  </selections></force></forces>
</roster>)",
                     name, second_entry);
}

}  // namespace drillbook::testing
