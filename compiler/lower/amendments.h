// What variants make of a new unit.
#pragma once

#include "compiler/lower/lowering.h"

namespace drillbook::lower {

/// Gives a blank unit its row, with every amendment.
void fill_from_row(Lowering& l, const check::Unit& row, const Value& unit);
/// Applies each `amend every` to a unit that has no row.
void amend_rowless(Lowering& l, const Value& unit);

}  // namespace drillbook::lower
