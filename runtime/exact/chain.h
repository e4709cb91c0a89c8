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

  /// Both are for the node being built. Every cycle goes through a turn.
  void add_edge(Node target, const Mass<Number>& chance);
  void end_node(const Mass<Number>& starting_mass, bool is_turn);

  /// Moves all the mass to the nodes that absorb. If some cannot get there, gives nodes that it would never leave.
  std::vector<Node> settle();

  bool absorbs(Node node) const { return graph_.begin(node) == graph_.end(node); }
  const Mass<Number>& mass(Node node) const { return masses_[node]; }

 private:
  template <class Visit>
  void for_each_edge(std::span<const Node> nodes, const Visit& visit) const;
  bool is_inner(Node from, Node to) const { return components_.of[from] == components_.of[to]; }
  bool order_from_one_turn(std::span<const Node> nodes);
  void visit_by_way_of_one_turn();
  void visit_by_elimination(std::span<const Node> nodes);

  Holding memory_;
  Graph graph_;
  std::vector<Mass<Number>> chances_;  // By edge.
  std::vector<Mass<Number>> masses_;   // By node: what arrives, and once its component is solved, its visits.
  std::vector<bool> is_turn_;          // By node.
  Components components_;

  // For the component in hand.
  std::vector<std::uint32_t> position_;  // By node: within it.
  std::vector<std::uint32_t> waiting_;   // By position: the edges to it from nodes not yet in the order.
  std::vector<Node> order_;
  std::vector<Mass<Number>> per_turn_;  // By position.
};

}  // namespace drillbook::exact
