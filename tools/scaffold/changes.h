// Small changes that a new variant might make to its base.
#pragma once

#include <string>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::scaffold {

struct Change {
  std::string lines;
  std::string query;
  std::string expected;
};

/// The most telling first: a stat of a unit, then a named number, then a number of the variant's own.
std::vector<Change> changes_to(Compilation& base);

}  // namespace drillbook::scaffold
