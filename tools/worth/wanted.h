// The units and rules that are to be priced.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::worth {

/// By their places in the model.
struct Wanted {
  std::set<int> units;
  std::set<int> rules;
  bool is_named = false;  // And so each gets a line, even if nothing can be said of it.
};

/// A name is an id or a title. With no names, every unit and option. Nothing after reporting an unknown name.
std::optional<Wanted> wanted_by(Compilation& compilation, const std::vector<std::string>& names, bool with_every_rule);

/// Whether a name, as typed, is one of these.
bool is_spelling_of(const std::string& typed, const std::vector<std::string>& names);

}  // namespace drillbook::worth
