// Columns and colours for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::report {

/// The codes are those of ANSI terminals.
enum class Ink : int { plain = 0, bold = 1, faint = 2, red = 31, green = 32, cyan = 36 };

/// Makes any text safe for a terminal, and then colours it if colour is wanted.
std::string inked(std::string_view text, Ink ink, bool colour);

/// How many columns of a terminal it fills.
std::size_t width_of(std::string_view text);

struct Column {
  std::string heading;
  bool to_the_right = true;
  Ink ink = Ink::plain;
  std::vector<std::string> cells;
};

/// Columns of equal length, side by side.
std::string lay_out(const std::vector<Column>& columns, bool colour);

}  // namespace drillbook::report
