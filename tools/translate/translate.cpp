#include "tools/translate/translate.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "compiler/syntax/parse.h"
#include "tools/translate/adaptation.h"
#include "tools/translate/forces.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

/// The language's own names, and those that the package's formulas use.
void reserve_names(Names& names) {
  for (const char* name :
       {"id",  "name",  "army", "rules",    "points",   "points_limit", "unit",   "self",   "it",   "count",    "usual",
        "min", "max",   "abs",  "round",    "round_up", "round_down",   "every",  "chance", "mean", "can_take", "game",
        "int", "ratio", "bool", "distance", "text",     "pool",         "digits", "result", "d",    "cm",       "mm"}) {
    names.take(name);
  }
}

void choose_cost_type(Package& package, const battlescribe::System& system) {
  Elements types;
  const auto gather = [&](const Element& file) {
    for (const Element& type : file.items("costTypes")) {
      types.push_back(&type);
      package.other_cost_types.insert(type.attribute("id"));
    }
  };
  gather(system.game);
  std::for_each(system.catalogues.begin(), system.catalogues.end(), gather);
  std::stable_partition(types.begin(), types.end(), [](const Element* type) {
    const std::string name = name_from_words(type->attribute("name"));
    return name == "pts" || name == "points" || name == "pt";
  });
  package.cost_type = types.empty() ? "points" : types.front()->attribute("id");
  package.other_cost_types.erase(package.cost_type);
}

Tally total_of(const std::map<const Element*, bool>& tallies) {
  return {static_cast<std::size_t>(
              std::count_if(tallies.begin(), tallies.end(), [](const auto& each) { return each.second; })),
          tallies.size()};
}

std::vector<Omission> omissions_of(const Package& package) {
  std::vector<Omission> omissions;
  omissions.reserve(package.omissions.size());
  for (const auto& [key, elements] : package.omissions) {
    omissions.push_back({tidy(key.first), tidy(key.second), elements.size()});
  }
  return omissions;
}

std::string omissions_file(const std::vector<Omission>& omissions) {
  std::string text = "What the data says and this package does not, with how often each occurs.\n";
  std::string kind;
  for (const Omission& omission : omissions) {
    text += omission.kind == kind ? "" : "\n" + omission.kind + "\n";
    text += fmt::format("{:6}  {}\n", omission.count, omission.name);
    kind = omission.kind;
  }
  return text;
}

std::string incompleteness(Package& package, const Army& army) {
  if (!army.is_incomplete) {
    return "";
  }
  return fmt::format("\nassume {}\nlimit {} \"Incomplete import\" for {}: require true\n",
                     in_quotes("The import of " + army.catalogue->attribute("name") +
                               " is incomplete: what omissions.txt lists is taken not to matter."),
                     package.names.take(army.id + " import"), army.id);
}

}  // namespace

Translation translate(const battlescribe::System& system, const std::string& id, const Base* base) {
  const auto shared = std::make_shared<Package>();
  Package& package = *shared;
  Translation result;
  Names rulesets;
  std::optional<Adaptation> adaptation;
  reserve_names(package.names);
  if (base != nullptr) {
    adaptation.emplace(package, *base);
    base->reserve(package.names);
    base->reserve_ruleset_names(rulesets);
  }
  result.id = rulesets.take(id.empty() ? system.game.attribute("name") : id);
  choose_cost_type(package, system);
  for (const Element& catalogue : system.catalogues) {
    package.names.keep_for(catalogue.attribute("name"));
  }
  for (const Element& catalogue : system.catalogues) {
    if (!catalogue.flag("library")) {
      unfold(package, package.armies.emplace_back(Army{&catalogue, package.names.take(catalogue.attribute("name"))}),
             system);
    }
  }
  for (Army& army : package.armies) {
    for (Node* unit : army.units) {
      equip(package, army, *unit);
    }
    result.units.translated += army.units.size();
  }
  const UnitTables units = write_units(package, adaptation ? &*adaptation : nullptr);
  if (result.units.translated == 0) {
    package.rules_file += fmt::format(
        "# The data has no units, so it takes a rule to make Unit a type of unit.\n"
        "rule {} for Unit\n",
        package.names.take("no units"));
  }
  declare_forces(package);
  result.files.push_back({result.id + ".drill", ""});
  for (std::size_t i = 0; i < package.armies.size(); ++i) {
    Army& army = package.armies[i];
    std::string text =
        fmt::format("army {} {}\n\n{}\n", army.id, in_quotes(army.catalogue->attribute("name")), units.tables[i]);
    text += write_costs(package, army);
    text += write_limits(package, army);
    result.files.push_back({"armies/" + army.id + ".drill", text + incompleteness(package, army)});
  }
  result.files.push_back({"shared/options.drill", "# A count replaces the unit's default, and costs the difference.\n" +
                                                      write_options(package)});
  result.files.push_back({"shared/rules.drill", "# Categories, and rules that are only text.\n" + package.rules_file});
  result.files.push_back({"shared/sets.drill", "# Units that share an option or a limit.\n" + package.sets_file});
  if (adaptation) {
    result.files.push_back(
        {"shared/effects.drill", "# What options do in play.\n" + adaptation->write_option_effects()});
  }

  std::string ruleset = base == nullptr ? "" : fmt::format("{}{}\n", onto_comment, base->reference);
  ruleset += fmt::format(
      "# Imported from BattleScribe data; omissions.txt lists what was left out.\n"
      "# Importing again rewrites these files, so make your changes in a variant.\nruleset {} {} version {}{}\n\n",
      result.id, in_quotes(system.game.attribute("name")), in_quotes(system.game.attribute("revision")),
      base == nullptr ? "" : " extends " + base->reference);
  for (std::size_t i = 1; i < result.files.size(); ++i) {
    ruleset += fmt::format("import \"{}\"\n", result.files[i].path);
  }
  result.files.front().text =
      ruleset + (adaptation ? adaptation->write_unit_type(units.fields)
                            : fmt::format("\ntype Unit {{\n  points: {} = 0\n{}}}\n",
                                          package.has_fractions ? "ratio" : "int", units.fields));

  result.cost_type_id = package.cost_type;
  result.omissions = omissions_of(package);
  result.files.push_back({"omissions.txt", omissions_file(result.omissions)});
  result.units.all = result.units.translated + package.units_left_out;
  result.costs = total_of(package.costs);
  result.limits = total_of(package.limits);
  result.list_line = [shared](const std::string& catalogue_id, const Selection& root) {
    return list_line(*shared, catalogue_id, root);
  };
  return result;
}

}  // namespace drillbook::translate
