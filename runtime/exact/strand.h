// A run that stands for many hands at once: its variables are diagrams, laid over the state of a machine.
#pragma once

#include <memory>
#include <vector>

#include "runtime/exact/guard.h"
#include "runtime/exact/rows.h"
#include "runtime/sample/machine.h"

namespace drillbook::exact {

class Strand {
 public:
  /// A slot that no longer holds what the machine has.
  struct Change {
    sample::Slot slot;
    Term word;
    std::shared_ptr<const Row> row;  // For a list or pool.
  };

  Strand(const sample::Machine& machine, Diagrams& diagrams, Rows& rows)
      : machine_(&machine), diagrams_(&diagrams), rows_(&rows) {}

  Term word(sample::Slot slot) const;
  std::shared_ptr<const Row> row(sample::Slot slot) const;
  void set(Change change);
  void set(sample::Slot slot, Row row);
  /// In the order of their slots.
  const std::vector<Change>& changes() const { return changes_; }

  /// Does an op that neither jumps nor draws. Abandons if it would fault for one of the strand's hands.
  void execute(sample::Address address);

  /// Those of its hands that pass a test, which is 0 or 1. Some must.
  Strand passing(Term test) const;
  /// Takes in other hands that have come to the same op.
  void merge(const Strand& other);

  template <class Test>
  void forget_if(const Test& is_dead) {
    std::erase_if(changes_, [&](const Change& change) { return is_dead(change.slot); });
  }

  Guard guard;  // What the variables hold for other hands means nothing.

 private:
  const Change* find(sample::Slot slot) const;
  void require(ir::Operator comparison, Term left, Term right) const;
  Term compute(const sample::Op& op) const;
  Term call_native(sample::Address address) const;
  Term get(sample::Slot list, Term position) const;

  const sample::Machine* machine_;
  Diagrams* diagrams_;
  Rows* rows_;
  std::vector<Change> changes_;
};

}  // namespace drillbook::exact
