#include "runtime/exact/graph.h"

#include <algorithm>
#include <limits>

namespace drillbook::exact {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Tarjan's method, with a stack of its own because a path may be millions of states long.
class Search {
 public:
  Search(const Graph& graph, dice::Holding& memory) : graph_(graph), memory_(memory), order_(graph.size(), none) {
    components.of.resize(graph.size(), none);
    components.nodes.reserve(graph.size());
  }

  void start_from(Node root) {
    if (order_[root] == none) {
      enter(root);
    }
    while (!path_.empty()) {
      Visit& visit = path_.back();
      if (visit.edge == graph_.end(visit.node)) {
        leave();
      } else if (const Node target = graph_.targets[visit.edge++]; order_[target] == none) {
        enter(target);
      } else if (components.of[target] == none) {
        visit.earliest = std::min(visit.earliest, order_[target]);
      }
    }
  }

  Components components;

 private:
  struct Visit {
    Node node;
    std::uint32_t earliest;  // The lowest order of an unplaced node that it is known to reach.
    std::size_t edge;
  };

  void enter(Node node) {
    order_[node] = entered_++;
    memory_.push(path_, {node, order_[node], graph_.begin(node)});
    memory_.push(unplaced_, node);
  }

  void leave() {
    const Visit visit = path_.back();
    path_.pop_back();
    if (visit.earliest < order_[visit.node]) {
      path_.back().earliest = std::min(path_.back().earliest, visit.earliest);
      return;
    }
    while (components.of[visit.node] == none) {
      components.of[unplaced_.back()] = static_cast<std::uint32_t>(components.ends.size());
      components.nodes.push_back(unplaced_.back());
      unplaced_.pop_back();
    }
    memory_.push(components.ends, static_cast<std::uint32_t>(components.nodes.size()));
  }

  const Graph& graph_;
  dice::Holding& memory_;
  std::vector<std::uint32_t> order_;
  std::uint32_t entered_ = 0;
  std::vector<Visit> path_;
  std::vector<Node> unplaced_;
};

}  // namespace

Components components_of(const Graph& graph, dice::Holding& memory) {
  memory.add(3 * sizeof(Node) * graph.size());
  memory.budget().spend(10 * graph.size() + 3 * graph.targets.size());
  Search search(graph, memory);
  for (Node node = 0; node < graph.size(); ++node) {
    search.start_from(node);
  }
  return std::move(search.components);
}

}  // namespace drillbook::exact
