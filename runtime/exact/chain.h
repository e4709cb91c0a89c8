// An absorbing Markov chain: where mass ends up, however often it goes round on the way.
#pragma once

#include <span>
#include <vector>

#include "runtime/exact/graph.h"
#include "runtime/exact/mass.h"

namespace drillbook::exact {

/// Built node by node, in the order of their numbers. A node with no edges absorbs.
template <class Number>
class Chain {
 public:
  explicit Chain(Budget& budget) : memory_(budget) {}

  /// Both are for the node being built.
  void add_edge(Node target, const Mass<Number>& chance);
  void end_node(const Mass<Number>& starting_mass);

  /// Moves all the mass to the nodes that absorb. If some cannot get there, gives nodes that it would never leave.
  std::vector<Node> settle();

  bool absorbs(Node node) const { return graph_.begin(node) == graph_.end(node); }
  const Mass<Number>& mass(Node node) const { return masses_[node]; }

 private:
  template <class Visit>
  void for_each_edge(std::span<const Node> nodes, const Visit& visit) const;
  bool drain_cycle(std::span<const Node> nodes, const std::vector<std::uint32_t>& component_of);

  Holding memory_;
  Graph graph_;
  std::vector<Mass<Number>> chances_;    // By edge.
  std::vector<Mass<Number>> masses_;     // By node.
  std::vector<std::uint32_t> position_;  // By node: within its component.
};

}  // namespace drillbook::exact
