// Units' stats as a rulebook prints them. The runtime works them out, so modifiers and variants count.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/inventory/units.h"
#include "tools/sheet/book.h"

namespace drillbook::sheet {

inline constexpr std::string_view no_value = "–";

struct Stat {
  /// As the game's own cells write it: 4, 4+, +4 or 40%.
  enum class Style : std::uint8_t { plain, score, bonus, percentage };

  int field = 0;
  std::string name;
  Style style = Style::plain;
};

/// A unit, or one of its profiles.
struct StatLine {
  std::string title;
  std::vector<std::string> cells;  // One for each stat of its muster.
};

struct Troop {
  inventory::Unit unit;
  const link::Unit* row = nullptr;
  std::vector<StatLine> lines;  // Itself, then its profiles.
  std::string points;           // Empty in a game with none.
  std::vector<std::string> rules;
  std::string rule_titles;  // With their arguments.
};

/// The units of one type in one army.
struct Muster {
  std::string army;
  std::string army_title;
  int record = 0;
  std::vector<Stat> stats;  // Points are not among them.
  std::vector<Troop> troops;
};

/// Only those of these armies, as working out stats is slow.
std::vector<Muster> musters_of(Book& book, const std::set<std::string>& armies);

/// Gives the value of a stat, or nothing if it has no fixed one.
using StatReader = std::function<std::optional<Datum>(const Stat&)>;
std::vector<std::string> stat_cells(const Book& book, const Muster& muster, const Troop& troop, const StatReader& read);

Html stat_headings(const Muster& muster);
Html stat_row(const std::vector<std::string>& cells);

std::string points_words(const mpq_class& points);

}  // namespace drillbook::sheet
