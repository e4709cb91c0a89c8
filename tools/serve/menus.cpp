#include "tools/serve/menus.h"

#include <optional>

#include "compiler/check/model.h"
#include "tools/inventory/fights.h"
#include "tools/inventory/units.h"

namespace drillbook::serve {
namespace {

using report::Json;

Json choice_json(const std::string& id, const std::string& title) { return {{"id", id}, {"title", title}}; }

/// A menu of "choices", or a box to type in if there are none. Nothing for a type that is too rich for either.
std::optional<Json> setting_json(const check::Model& model, const std::string& name, const check::Type& type) {
  const check::Type& plain = type.present();
  Json choices = Json::array();
  if (plain.is(check::Is::choice)) {
    for (const check::Named& member : model.enums[plain.id].members) {
      choices.push_back(choice_json(member.name, member.title));
    }
  } else if (plain.is(check::Is::truth)) {
    choices = Json::array({choice_json("false", "no"), choice_json("true", "yes")});
  } else if (!plain.is_ordered()) {
    return std::nullopt;
  }
  return Json{{"id", name},         {"title", check::spaced(name)},
              {"choices", choices}, {"measure", plain.is(check::Is::distance) ? model.measure : ""},
              {"usual", ""},        {"is_main", true}};
}

/// For the parameters after the two units.
Json circumstances_json(const check::Model& model, const inventory::Fight& fight) {
  Json settings = Json::array();
  for (const check::Routine& routine : model.routines) {
    for (std::size_t place = 2; routine.span == fight.span && place < routine.parameters.size(); ++place) {
      const check::Local& local = model.locals[routine.parameters[place].local];
      if (const auto setting = setting_json(model, local.name, local.type)) {
        settings.push_back(*setting);
      }
    }
  }
  return settings;
}

Json fields_json(Compilation& compilation, const inventory::Unit& unit) {
  const check::Model& model = compilation.model();
  Json settings = Json::array();
  for (const int number : std::vector(model.records[unit.record].fields)) {
    const check::Field& field = model.fields[number];
    auto setting = field.is_hidden ? std::nullopt : setting_json(model, field.name, field.type);
    if (!setting) {
      continue;
    }
    // Cover and the like come first. Stats, counters and what lasts only a turn are seldom wanted.
    (*setting)["is_main"] = field.is_state && field.resets_each == check::no_id && !setting->at("choices").empty();
    if (const auto usual = inventory::value_of(compilation, unit.reference + "." + field.name)) {
      (*setting)["usual"] = to_text(*usual);
    }
    settings.push_back(*setting);
  }
  return settings;
}

}  // namespace

Json menus_json(const Compilation& compilation) {
  Json menus{{"fights", Json::array()}, {"units", Json::array()}, {"questions", Json::array()}};
  for (const inventory::Fight& fight : inventory::contests_of(compilation)) {
    menus["fights"].push_back({{"id", fight.name},
                               {"title", fight.title},
                               {"roles", fight.roles},
                               {"records", fight.records},
                               {"settings", circumstances_json(compilation.model(), fight)}});
  }
  for (const inventory::Unit& unit : inventory::units_of(compilation)) {
    menus["units"].push_back(
        {{"id", unit.reference}, {"title", unit.title}, {"group", unit.army_title}, {"record", unit.record}});
  }
  for (const Saved& question : compilation.questions()) {
    menus["questions"].push_back(compilation.sources.text(question.span));
  }
  return menus;
}

Json unit_menus_json(Compilation& compilation, const std::string& reference) {
  Json menus{{"offers", Json::array()}, {"settings", Json::array()}};
  for (const inventory::Unit& unit : inventory::units_of(compilation)) {
    if (unit.reference != reference) {
      continue;
    }
    for (const inventory::Offer& offer : inventory::offers_for(compilation, unit)) {
      const bool has_cost = offer.cost && *offer.cost != 0;
      menus["offers"].push_back(
          {{"id", offer.id},
           {"title", offer.title},
           {"cost", has_cost ? (*offer.cost > 0 ? "+" : "") + offer.cost->get_str() : std::string()}});
    }
    menus["settings"] = fields_json(compilation, unit);
  }
  return menus;
}

}  // namespace drillbook::serve
