// A program's instructions numbered in the order written, with where each stands and what writes each variable.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/ir/ir.h"

namespace drillbook::optimiser {

class Outline {
 public:
  using Place = std::uint32_t;
  static constexpr Place nowhere = UINT32_MAX;

  struct Node {
    ir::Instruction* instruction;
    const ir::Block* block;
    Place parent;
    Place loop;             // The nearest Loop or Count around it.
    Place end;              // Just past the instructions that it holds.
    std::uint32_t hazards;  // How many before it may stop the run or jump.
    bool is_removed = false;
    ir::Block before;  // To be put in ahead of it.
  };

  explicit Outline(ir::Program& program);

  Place size() const { return static_cast<Place>(nodes_.size()); }
  Node& operator[](Place place) { return nodes_[place]; }

  template <class Op>
  Op* get(Place place) {
    return place == nowhere || nodes_[place].is_removed ? nullptr : std::get_if<Op>(&nodes_[place].instruction->op);
  }

  /// Both are in order. A function's results are read `nowhere`.
  const std::vector<Place>& writers(ir::VariableId variable) const { return writers_[ir::index(variable)]; }
  const std::vector<Place>& readers(ir::VariableId variable) const { return readers_[ir::index(variable)]; }

  /// Nowhere unless it is a local that one instruction alone writes.
  Place definition(ir::VariableId variable) const;

  /// Whether it is a Draw that leaves its pool as it is.
  bool takes_only_totals(Place place);

  /// Makes the removals and insertions, after which the outline is of no further use.
  void apply();

 private:
  void add(ir::Block& block, Place parent, Place loop);
  void apply(ir::Block& block, Place first);

  ir::Program& program_;
  std::vector<Node> nodes_;
  std::vector<Place> function_starts_;
  std::vector<std::vector<Place>> writers_;
  std::vector<std::vector<Place>> readers_;
  std::uint32_t hazards_ = 0;
};

/// Whether any of the places, which are in order, lies from `first` up to but not including `end`.
bool any_between(const std::vector<Outline::Place>& places, Outline::Place first, Outline::Place end);

}  // namespace drillbook::optimiser
