// What is known about the variables that the specialiser makes. Each stands for one value, so its definition holds
// for good, while its range depends on the path: a branch's condition narrows the values that it was computed from.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "compiler/optimise/range.h"
#include "compiler/optimise/shared_map.h"

namespace drillbook::optimiser {

struct Computed {
  Operator op;
  Operand left;
  Operand right;
  bool operator==(const Computed&) const = default;
};

/// The result of a Select, or of an If whose arms gave different values.
struct Selected {
  Operand condition;
  Operand if_true;
  Operand if_false;
  bool operator==(const Selected&) const = default;
};

/// The counter of a Count.
struct Counted {
  Operand last;
};

/// A value as an earlier one plus an amount. This is how a loop's running totals are recognised.
struct Drift {
  Operand base;
  Range amount = point(0);
};

struct Value {
  Range range;     // Where it is defined. For a list or pool, that of its items or faces.
  Range anywhere;  // Even if it were computed ahead of the conditions that guard it.
  std::variant<std::monostate, Computed, Selected, Counted> definition;
  std::optional<Drift> drift;
  bool is_carried = false;  // Round a loop.
  std::uint32_t era = 0;    // See `Builder::begin_era`.
};

class Facts {
 public:
  /// The range of every value that has surely been computed on the way to some point.
  using Path = SharedMap<Range>;

  /// Values are numbered from `first` on.
  explicit Facts(std::size_t first) : first_(first) {}
  Facts(const Facts&) = delete;

  void define(VariableId variable, const Value& value);
  Value& operator[](VariableId variable) { return values_[index(variable) - first_]; }
  const Value& operator[](VariableId variable) const { return values_[index(variable) - first_]; }

  template <class Definition>
  const Definition* definition(Operand operand) const {
    return operand.is_variable() ? std::get_if<Definition>(&(*this)[operand.variable()].definition) : nullptr;
  }

  Path empty_path() { return Path(store_); }
  bool is_available(Operand operand) const { return operand.is_literal() || path[operand.variable()]; }
  Range range(Operand operand) const { return range(operand, path); }
  Range range(Operand operand, const Path& on) const;
  Range anywhere(Operand operand) const;
  /// By variable, as far as the last that has a value.
  std::vector<Range> defined_ranges() const;

  /// The word as a literal, if it can have only one value.
  Operand settled(Operand word) const { return settled(word, path); }
  Operand settled(Operand word, const Path& on) const;

  /// A word as a variable, or else zero, plus a literal.
  std::pair<Operand, Wide> split_literal(Operand word) const;
  /// Whether the word follows a counter that stops before it would reach the bound.
  bool counts_below(Operand word, Operand bound) const;
  /// Whether it divides a word by its greatest common divisor with another.
  bool is_cancelling(const Computed& computed) const;

  /// From the earliest base that is known.
  Drift drift(Operand word) const;
  /// That of a value which is one of these words.
  std::optional<Drift> common_drift(const std::vector<Operand>& words) const;

  /// Each takes something as true from here on, and gives false if it cannot be.
  bool assume(Operand condition, bool holds);
  bool assume_within(Operand word, Range range);

 private:
  bool narrow(Operand word, Range range);
  bool narrow_truth(Operand condition, bool holds);
  bool narrow_operands(const Computed& computed, Range result);
  bool narrow_operands(const Selected& selected, Range result);
  bool narrow_comparison(const Computed& comparison);

  std::size_t first_;
  std::deque<Value> values_;
  Path::Store store_;
  int narrowings_left_ = 0;

 public:
  Path path{store_};
};

/// The comparison that holds just when this one does not. Nothing for other operators.
std::optional<Computed> opposite(const Computed& computed);

}  // namespace drillbook::optimiser
