// Matches the data's rules, options and odd cells with the base's rules. What has no match is reported, and marked
// with an assumption, so that every answer about a unit that carries it says so.
#pragma once

#include <map>
#include <string>

#include "tools/translate/base.h"
#include "tools/translate/model.h"

namespace drillbook::translate {

class Adaptation {
 public:
  Adaptation(Package& package, const Base& base) : base(base), package_(package) {}

  /// The line to put above a rule that is only text.
  static std::string mark_as_prose(const std::string& title);
  /// The base's rule that stands for a rule or profile of the data. Empty, and reported, if there is none.
  std::string rule_for(const Element& info, const Element& carrier);
  /// The rule that a unit carries in place of a cell that its stat cannot hold.
  std::string rule_for_cell(const Node& unit, const Element& characteristic, const std::string& text);
  std::string rule_for_missing_stats(const Node& unit);

  /// Gives each option the base's rule of its name.
  std::string write_option_effects();
  /// `fields` are those that the data adds.
  std::string write_unit_type(const std::string& fields) const;

  const Base& base;

 private:
  std::string marker(const std::string& title, const std::string& reason);

  Package& package_;
  std::map<std::string, std::string> markers_;  // By title.
};

}  // namespace drillbook::translate
