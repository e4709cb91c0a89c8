// Drillbook expressions as text, folded where their parts are constant.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::translate {

/// So many for each `step` of something.
struct Rate {
  double amount = 1;
  double step = 1;
  bool rounds_up = false;
  std::string of;  // As `Formula::counts`.
};

struct Formula {
  std::string text;  // `$` stands for the unit. Safe as an operand.
  std::optional<double> constant = std::nullopt;
  std::string obstacle = {};  // If not empty, why it cannot be written.
  bool reads_army = false;
  bool reads_force = false;  // As opposed to the whole roster.
  std::string counts = {};   // If it is a plain count: "points", "points spent", or a limit's words for the units.
  std::optional<Rate> rate = std::nullopt;  // If it is no more than that.

  bool is(double value) const { return constant == value; }
  bool is_known() const { return obstacle.empty(); }
  bool reads_unit() const { return text.find('$') != std::string::npos; }
  /// The text for this unit, without outer brackets.
  std::string about(std::string_view unit) const;
};

Formula number(double value);
Formula truth(bool value);
Formula unknown(std::string obstacle);

/// `pattern` has `{}` for each part.
Formula compose(std::string_view pattern, const std::vector<Formula>& parts);
Formula sum(const std::vector<Formula>& terms);
Formula minus(const Formula& left, const Formula& right);
Formula times(const Formula& left, const Formula& right);
Formula whole_times(const Formula& amount, double step, bool rounds_up);
Formula compare(const Formula& left, std::string_view sign, const Formula& right);
Formula all_of(const std::vector<Formula>& tests);
Formula any_of(const std::vector<Formula>& tests);
Formula negation(const Formula& test);
Formula choice(const Formula& test, const Formula& yes, const Formula& no);

}  // namespace drillbook::translate
