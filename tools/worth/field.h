// Who plays the match-ups: every unit, and each again with an option bought or a rule taken away.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/inventory/fights.h"
#include "tools/inventory/units.h"
#include "tools/worth/wanted.h"

namespace drillbook::worth {

struct Entrant {
  std::size_t unit = 0;
  std::optional<int> rule;  // None for the unit as printed.
  bool lacks_rule = false;  // It is taken away, and not added.
  std::string expression;
  std::optional<double> points;
};

struct Field {
  std::vector<inventory::Unit> units;
  std::vector<std::string> armies_left_out;
  std::vector<Entrant> entrants;       // The units as printed come first, in order.
  std::vector<std::size_t> opponents;  // Among the units.
  std::vector<inventory::Fight> fights;
  std::string kind_field;          // Empty if all units are of one kind.
  std::vector<std::string> kinds;  // For each unit.
};

struct Terms {
  std::vector<std::string> armies;        // If none, all but those of a base game that a variant has outgrown.
  std::vector<std::string> fights;        // If none, all of them.
  std::optional<std::string> kind_field;  // If none, the first stat that is an enum. May be "none".
  std::size_t most_opponents = 0;
};

/// Nothing after reporting an error.
std::optional<Field> muster(Compilation& compilation, const Wanted& wanted, const Terms& terms);

}  // namespace drillbook::worth
