// Lists and pools whose items, and even sizes, are diagrams.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/exact/diagrams.h"

namespace drillbook::exact {

/// A list, or a pool as its dice from the highest down.
struct Row {
  Term size;
  std::vector<Term> items;     // As many as the size can be. Those past the size mean nothing.
  std::optional<Ranks> ranks;  // In place of the items, if they are these dice just as they fell.
  Term die;                    // Of a pool.
};

/// A position outside a row gives some word or other, and is for the caller to rule out.
class Rows {
 public:
  explicit Rows(Diagrams& diagrams) : diagrams_(diagrams) {}

  Row rolled(const Roll& roll, Turn turn, Term die);

  Term at(const Row& row, Term position);
  std::vector<Term> items_of(const Row& row);

  Row with_item(const Row& row, Term position, Term item);
  Row joined(const Row& front, const Row& back);
  Row slice(const Row& row, Term begin, Term end);
  Row select(Term condition, const Row& if_true, const Row& if_false);

  /// For a `highest` or `lowest` step.
  Row kept(const Row& pool, ir::Step::Kind kind, Term amount);
  Term total(const Row& pool, const ir::Scoring& scoring, std::span<const Term> operands);

 private:
  Term item(const Row& row, ir::Word position);
  void put(std::vector<Term>& items, Term position, Term item);
  Term score(Term face, const ir::Scoring& scoring, std::span<const Term> operands);

  Diagrams& diagrams_;
  std::map<std::pair<std::size_t, ir::Word>, Term> dice_;  // By roll and rank.
};

}  // namespace drillbook::exact
