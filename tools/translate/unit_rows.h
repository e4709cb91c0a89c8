// What the data says of each unit. One profile gives it its stats; its other profiles and its rules become text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/translate/adaptation.h"

namespace drillbook::translate {

struct UnitRow {
  std::map<std::string, std::string> cells;  // By field. Empty until the columns have their types.
  std::vector<std::string> rules;

  /// Unless it is empty, or is there already.
  void add_rule(const std::string& rule);
};

struct WrittenStat {
  const Node* unit;
  const Element* characteristic;
};

struct UnitRows {
  std::map<const Node*, UnitRow> of_unit;
  std::map<std::string, std::vector<WrittenStat>> columns;
  std::vector<std::string> column_order;  // As first met.
};

/// Also gives options their texts. `adaptation` is null for a package with no base.
UnitRows read_units(Package& package, Adaptation* adaptation);

}  // namespace drillbook::translate
