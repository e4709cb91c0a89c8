#include "tools/diff/match_ups.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/inventory/fights.h"
#include "tools/inventory/units.h"

namespace drillbook::diff {
namespace {

/// Finding out whether a unit may buy an option takes a compilation.
constexpr std::size_t most_buyers_tried = 200;
constexpr std::size_t most_buyers_of_an_option = 2;

struct Contender {
  std::string expression;
  int record = 0;
};

using Contenders = std::vector<Contender>;

std::set<std::string> names_changed(const std::vector<Change>& changes, const std::string& kind) {
  std::set<std::string> names;
  for (const Change& change : changes) {
    if (change.kind == kind) {
      names.insert(change.name);
    }
  }
  return names;
}

Contenders buyers_of(const std::set<std::string>& rules, Compilation& compilation) {
  std::vector<inventory::Unit> units = inventory::own_units_first(compilation);
  // A row that two armies share would tell the same twice.
  const auto share_a_row = [](const inventory::Unit& one, const inventory::Unit& other) {
    return one.span == other.span;
  };
  units.erase(std::unique(units.begin(), units.end(), share_a_row), units.end());
  Contenders buyers;
  std::size_t tried = 0;
  for (const check::Rule& rule : compilation.model().rules) {
    if (!rule.can_be_bought || !rules.contains(rule.name)) {
      continue;
    }
    const std::size_t enough = buyers.size() + most_buyers_of_an_option;
    for (const inventory::Unit& unit : units) {
      if (unit.record != rule.record || buyers.size() == enough || ++tried > most_buyers_tried) {
        continue;
      }
      const std::string buyer = inventory::with_options(unit, {rule.name});
      if (inventory::value_of(compilation, fmt::format("{} has {}", buyer, rule.name))) {
        buyers.push_back({buyer, unit.record});
      }
    }
  }
  return buyers;
}

Contenders touched_by(const std::vector<Change>& changes, Compilation& compilation) {
  const std::set<std::string> units = names_changed(changes, "unit");
  const std::set<std::string> rules = names_changed(changes, "rule");
  Contenders touched = buyers_of(rules, compilation);
  const check::Model& model = compilation.model();
  const auto is_changed_rule = [&](const check::Node& entry) {
    return entry.is(check::Does::carry) && rules.contains(model.rules[entry.id].name);
  };
  for (const check::Unit& unit : model.units) {
    if (units.contains(unit.name) || std::any_of(unit.entries.begin(), unit.entries.end(), is_changed_rule)) {
      touched.push_back({unit.name, unit.record});
    }
  }
  return touched;
}

/// Round by round, each contender meets one more unit in each fight: as the first, and as the second if `both_ways`.
std::vector<std::string> pairings(const Contenders& contenders, const Compilation& compilation, bool both_ways,
                                  std::size_t most) {
  const std::vector<inventory::Fight> fights = inventory::fights_of(compilation);
  const std::vector<inventory::Unit> units = inventory::own_units_first(compilation);
  std::vector<std::string> queries;
  for (std::size_t round = 1; round <= units.size() && !fights.empty(); ++round) {
    for (std::size_t place = 0; place < contenders.size(); ++place) {
      const Contender& own = contenders[place];
      const inventory::Unit& foe = units[(place + round) % units.size()];
      for (const inventory::Fight& fight : fights) {
        if (fight.records[0] == own.record && fight.records[1] == foe.record) {
          queries.push_back(fight.between(own.expression, foe.reference));
        }
        if (both_ways && fight.records[0] == foe.record && fight.records[1] == own.record) {
          queries.push_back(fight.between(foe.reference, own.expression));
        }
      }
      if (queries.size() >= most) {
        return queries;
      }
    }
  }
  return queries;
}

}  // namespace

std::vector<std::string> match_ups(Version& before, Version& after, const std::vector<Change>& changes,
                                   std::size_t most) {
  // Where the fights have gone, the earlier version's are reported as lost.
  Compilation& compilation = inventory::fights_of(after.compilation).empty() ? before.compilation : after.compilation;
  Contenders everyone;
  for (const inventory::Unit& unit : inventory::own_units_first(compilation)) {
    everyone.push_back({unit.reference, unit.record});
  }
  const std::vector<std::string> pointed = pairings(touched_by(changes, compilation), compilation, true, most);
  const std::vector<std::string> spread = pairings(everyone, compilation, false, most);
  std::vector<std::string> queries;
  std::set<std::string> seen;
  for (std::size_t place = 0; place < most && place < std::max(pointed.size(), spread.size()); ++place) {
    for (const std::vector<std::string>* list : {&pointed, &spread}) {
      if (place < list->size() && queries.size() < most && seen.insert((*list)[place]).second) {
        queries.push_back((*list)[place]);
      }
    }
  }
  return queries;
}

}  // namespace drillbook::diff
