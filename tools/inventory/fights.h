// The ways in which a ruleset pits one unit against another.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::inventory {

struct Fight {
  std::string name;
  std::string title;
  std::array<std::string, 2> roles;
  std::array<int, 2> records{};  // The types of unit that it takes, as in Unit::record.
  bool is_declared = false;      // As a `fight`, and so gives a truth or a number: the more, the better for the first.
  Span span;

  /// A query that plays it. One that fails a `require` is no match-up.
  std::string between(const std::string& first, const std::string& second) const {
    return name + "(" + first + ", " + second + ")";
  }
};

/// Every `fight`, then each other procedure that needs just two units and gives a result.
std::vector<Fight> contests_of(const Compilation& compilation);

/// Every `fight`, or if there is none, those procedures.
std::vector<Fight> fights_of(const Compilation& compilation);

}  // namespace drillbook::inventory
