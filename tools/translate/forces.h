// The kinds of force, which a list names as it does the kind of any group.
#pragma once

#include <functional>
#include <vector>

#include "tools/translate/model.h"

namespace drillbook::translate {

/// Settles every army's kinds of force, and declares them if any army has several.
void declare_forces(Package& package);
/// Runs `work` with queries taking the force to be of this kind.
void assuming_force(Army& army, const Element& kind, const std::function<void()>& work);
/// The units whose primary category the force has no place for.
std::vector<const Node*> units_without_place(const Army& army, const Element& kind);

}  // namespace drillbook::translate
