// The steps of a translation, in the order that they run.
#pragma once

#include <string>
#include <vector>

#include "tools/translate/model.h"
#include "tools/translate/translate.h"

namespace drillbook::translate {

class Adaptation;

/// Follows the army's links, within bounds, to a tree for each unit.
void unfold(Package& package, Army& army, const battlescribe::System& system);

/// Names the unit's options, and finds its defaults and plain costs.
void equip(Package& package, Army& army, Node& unit);
/// Of one copy, with its default options.
double price_of(const Node& selection);

/// Prices the army's options, and gives the modifiers for costs that vary.
std::string write_costs(Package& package, Army& army);
std::string write_limits(Package& package, Army& army);

struct UnitTables {
  std::string fields;               // Of the type Unit.
  std::vector<std::string> tables;  // For each army.
};
/// Also gives options their texts. `adaptation` is null for a package with no base. Throws `UnfitBase`.
UnitTables write_units(Package& package, Adaptation* adaptation);
std::string write_options(Package& package);

/// Given a force in place of a selection, it gives the line that starts one of that kind, if the army has several.
ListLine list_line(const Package& package, const std::string& catalogue_id, const Selection& root);

}  // namespace drillbook::translate
