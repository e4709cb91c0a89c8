// The settings and rules that a unit is given.
#pragma once

#include <map>
#include <vector>

#include "compiler/lower/lowering.h"

namespace drillbook::lower {

/// What a list of settings and carries comes to.
struct Entries {
  std::map<int, Value> settings;
  std::vector<const Node*> carries;
};

void evaluate_entry(Lowering& l, const Node& entry, Entries& entries);
Entries evaluate_entries(Lowering& l, const std::vector<Node>& nodes);
void apply_entries(Lowering& l, const Entries& entries, Operand unit);

}  // namespace drillbook::lower
