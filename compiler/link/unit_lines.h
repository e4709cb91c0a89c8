// Finds the rows in the text of a table of units, without parsing it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::link {

/// The views are of the text that was given.
struct UnitLines {
  struct Line {
    std::string_view whole;
    std::string_view id;  // These two are cells, with their spaces.
    std::string_view name;
  };

  std::string army;
  std::vector<Line> lines;  // The header first.
  std::string_view rest;    // What follows the last.
};

/// Takes what follows `units Unit`. Nothing unless the table is of one army, starts `| id | name |`, and has a plain id
/// in each row.
std::optional<UnitLines> unit_lines(std::string_view text);

}  // namespace drillbook::link
