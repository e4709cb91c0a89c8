#include "runtime/exact/chain.h"

#include "runtime/exact/elimination.h"

namespace drillbook::exact {

template <class Number>
void Chain<Number>::add_edge(Node target, const Mass<Number>& chance) {
  memory_.budget().spend(6);
  // Outcomes in a row often come to the same thing, as when more hits than are needed all kill.
  const bool repeats = graph_.targets.size() > graph_.begin(graph_.size()) && graph_.targets.back() == target;
  if (!repeats) {
    memory_.push(graph_.targets, target);
    memory_.push(chances_, {});
  }
  add_product(chances_.back(), chance, certainty<Number>(), memory_);
}

template <class Number>
void Chain<Number>::end_node(const Mass<Number>& starting_mass) {
  memory_.push(graph_.ends, graph_.targets.size());
  memory_.push(position_, 0U);
  add_product(memory_.push(masses_, {}), starting_mass, certainty<Number>(), memory_);
}

template <class Number>
template <class Visit>
void Chain<Number>::for_each_edge(std::span<const Node> nodes, const Visit& visit) const {
  for (const Node node : nodes) {
    for (std::size_t edge = graph_.begin(node); edge < graph_.end(node); ++edge) {
      visit(node, graph_.targets[edge], chances_[edge]);
    }
  }
}

template <class Number>
std::vector<Node> Chain<Number>::settle() {
  const Components components = components_of(graph_, memory_);
  for (std::size_t number = components.ends.size(); number-- > 0;) {
    const std::span<const Node> nodes = components[number];
    bool is_cycle = false;
    for_each_edge(nodes, [&](Node, Node to, const Mass<Number>&) { is_cycle |= components.of[to] == number; });
    if (!is_cycle) {
      tidy(masses_[nodes.front()], memory_);
      for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>& chance) {
        add_product(masses_[to], masses_[from], chance, memory_);
      });
    } else if (!drain_cycle(nodes, components.of)) {
      return {nodes.begin(), nodes.end()};
    }
  }
  return {};
}

/// False if there is no way out.
template <class Number>
bool Chain<Number>::drain_cycle(std::span<const Node> nodes, const std::vector<std::uint32_t>& component_of) {
  Elimination<Number> system(nodes.size(), memory_.budget());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    position_[nodes[i]] = i;
    system.add_arrival(i, masses_[nodes[i]]);
  }
  bool has_exit = false;
  for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>& chance) {
    if (component_of[to] == component_of[from]) {
      system.add_move(position_[from], position_[to], chance);
    } else {
      system.add_exit(position_[from], chance);
      has_exit = true;
    }
  });
  if (!has_exit) {
    return false;
  }
  system.solve();
  for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>& chance) {
    if (component_of[to] != component_of[from]) {
      add_product(masses_[to], system.visits(position_[from]), chance, memory_);
    }
  });
  return true;
}

template class Chain<double>;
template class Chain<mpq_class>;

}  // namespace drillbook::exact
