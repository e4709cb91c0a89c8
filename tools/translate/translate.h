// Turns BattleScribe data into the text of a Drillbook package.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/battlescribe/tree/data.h"

namespace drillbook::translate {

class Base;

/// How the main file of a package that has a base begins. The reference to that base ends the line.
inline constexpr std::string_view onto_comment = "# Imported onto ";

struct File {
  std::string path;  // Within the package. The first file is the ruleset.
  std::string text;
};

/// Something in the data that the package does not say.
struct Omission {
  std::string kind;
  std::string name;
  std::size_t count = 0;
};

struct Tally {
  std::size_t translated = 0;
  std::size_t all = 0;
};

/// One selection of a saved roster. `number` is the total, already multiplied by the parent's.
struct Selection {
  std::string entry_id;
  std::string name;
  int number = 1;
  std::vector<Selection> children;
};

struct ListLine {
  std::string army;                      // For the first line of the list. Empty if the catalogue is unknown.
  std::string text;                      // Empty if the unit is unknown.
  std::vector<std::string> unexpressed;  // What the line leaves out, or may misprice, and why.
};

struct Translation {
  std::string id;            // The ruleset's name. Its file is `id`.drill.
  std::string cost_type_id;  // The cost type that became `points`.
  std::vector<File> files;
  std::vector<Omission> omissions;
  Tally units;
  Tally costs;
  Tally limits;
  /// The line of an army list for a root selection. It may be called only while the System lives.
  std::function<ListLine(const std::string& catalogue_id, const Selection& root)> list_line;
};

/// `id` names the ruleset; if it is empty, the game's name does.
/// With a base, the package extends it, or else `UnfitBase` is thrown.
Translation translate(const battlescribe::System& system, const std::string& id = "", const Base* base = nullptr);

}  // namespace drillbook::translate
