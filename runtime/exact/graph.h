// States joined by the chances of moving between them, and their strongly connected components.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/dice/budget.h"

namespace drillbook::exact {

using Node = std::uint32_t;

/// The edges of each node lie together, in the order of the nodes.
struct Graph {
  std::vector<std::size_t> ends;  // Of each node's edges.
  std::vector<Node> targets;      // By edge.

  std::size_t size() const { return ends.size(); }
  std::size_t begin(Node node) const { return node == 0 ? 0 : ends[node - 1]; }
  std::size_t end(Node node) const { return ends[node]; }
};

/// Every edge stays within a component or leads to one with a lower number.
struct Components {
  std::vector<Node> nodes;          // By component.
  std::vector<std::uint32_t> ends;  // Of each component's nodes.
  std::vector<std::uint32_t> of;    // By node.

  std::span<const Node> operator[](std::size_t number) const {
    const std::size_t begin = number == 0 ? 0 : ends[number - 1];
    return {nodes.data() + begin, ends[number] - begin};
  }
};

Components components_of(const Graph& graph, dice::Holding& memory);

}  // namespace drillbook::exact
