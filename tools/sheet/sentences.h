// What rules do and what limits allow, in plain text.
#pragma once

#include <string>

#include "tools/sheet/wording.h"

namespace drillbook::sheet {

/// The roll, value or stat that a modifier or reroll aims at. Empty for other effects.
std::string aim_of(const ast::Effect& effect);

/// What it does, with its aim left unsaid: "+1", "−1 dice", "may reroll failures".
std::string change_words(Wording& wording, const ast::Effect& effect);
/// When it does so: "as shooter, if target is shaken". Empty if always.
std::string condition_words(Wording& wording, const ast::Effect& effect);

/// The rule's own text, or else its effects in words.
std::string rule_words(Wording& wording, const ast::Rule& rule);

std::string limit_words(Wording& wording, const ast::Limit& limit);

}  // namespace drillbook::sheet
