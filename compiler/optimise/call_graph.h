// What the specialiser needs to know of a function without going into it.
#pragma once

#include <vector>

#include "compiler/optimise/specialise.h"
#include "runtime/ir/ir.h"

namespace drillbook::optimiser {

class CallGraph {
 public:
  CallGraph(const ir::Program& program, Inlining inlining);

  /// Whether inlining every such function leaves the program about the size that it was.
  bool is_cheap_to_inline(ir::FunctionId function) const;

  /// The globals that it writes, itself or through others, in order.
  const std::vector<ir::VariableId>& globals_written(ir::FunctionId function) const;

 private:
  struct Node {
    std::vector<ir::FunctionId> calls;
    std::vector<ir::VariableId> globals_written;
    std::size_t size = 0;  // With the calls that are cheap to inline inlined.
    std::size_t callers = 0;
    bool is_summed = false;
  };

  void sum_up(Node& node);

  std::vector<Node> nodes_;
  Inlining inlining_;
};

}  // namespace drillbook::optimiser
