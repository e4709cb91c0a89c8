// Which slots may still be read, so that states that differ only in the others can merge.
#pragma once

#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/sample/code.h"

namespace drillbook::exact {

/// The function that each op belongs to. The two ops that begin and finish a run get one past the last function.
std::vector<std::uint32_t> owners_of(const sample::Code& code);

/// For each address that is `wanted`, in ascending order, the slots that may be read from there on before they are
/// written, up to the return from its function. That takes in the function's results and all that its callees read,
/// and leaves out constants and return addresses.
std::vector<std::vector<sample::Slot>> live_slots(const sample::Code& code, const std::vector<bool>& wanted,
                                                  dice::Holding& memory);

}  // namespace drillbook::exact
