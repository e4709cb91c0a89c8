#include "runtime/exact/chain.h"

#include <algorithm>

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
void Chain<Number>::end_node(const Mass<Number>& starting_mass, bool is_turn) {
  is_turn_.push_back(is_turn);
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
  components_ = components_of(graph_, memory_);
  for (std::size_t number = components_.ends.size(); number-- > 0;) {
    const std::span<const Node> nodes = components_[number];
    bool is_cycle = false;
    bool has_exit = false;
    for_each_edge(nodes,
                  [&](Node from, Node to, const Mass<Number>&) { (is_inner(from, to) ? is_cycle : has_exit) = true; });
    if (is_cycle && !has_exit) {
      return {nodes.begin(), nodes.end()};
    }
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      position_[nodes[i]] = i;
      tidy(masses_[nodes[i]], memory_);
    }
    if (is_cycle && order_from_one_turn(nodes)) {
      visit_by_way_of_one_turn();
    } else if (is_cycle) {
      visit_by_elimination(nodes);
    }
    for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>& chance) {
      if (!is_inner(from, to)) {
        add_product(masses_[to], masses_[from], chance, memory_);
      }
    });
    for (const Node node : nodes) {
      if (!absorbs(node)) {
        discard(masses_[node], memory_);
      }
    }
  }
  return {};
}

/// Orders the nodes so that every edge among them leads onward, or back to the first. False if that cannot be done.
template <class Number>
bool Chain<Number>::order_from_one_turn(std::span<const Node> nodes) {
  waiting_.assign(nodes.size(), 0);
  for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>&) {
    if (is_inner(from, to)) {
      ++waiting_[position_[to]];
    }
  });
  order_.assign(1, *std::ranges::find_if(nodes, [&](Node node) { return is_turn_[node]; }));
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const Node node = order_[i];
    for_each_edge({&node, 1}, [&](Node from, Node to, const Mass<Number>&) {
      if (is_inner(from, to) && to != order_.front() && --waiting_[position_[to]] == 0) {
        order_.push_back(to);
      }
    });
  }
  return order_.size() == nodes.size();
}

/// The usual cycle is a round in which nothing happens. It is a geometric series, and needs no system of equations.
template <class Number>
void Chain<Number>::visit_by_way_of_one_turn() {
  const Node turn = order_.front();
  if (per_turn_.size() < order_.size()) {
    memory_.reserve(per_turn_, order_.size());
    per_turn_.resize(order_.size());
  }
  for (const Node node : order_) {
    set_to_zero(per_turn_[position_[node]]);
  }
  add_product(per_turn_[position_[turn]], certainty<Number>(), certainty<Number>(), memory_);
  Holding passing(memory_.budget());
  Mass<Number> leaving{};
  for_each_edge(order_, [&](Node from, Node to, const Mass<Number>& chance) {
    if (!is_inner(from, to)) {
      add_product(leaving, per_turn_[position_[from]], chance, passing);
      return;
    }
    if (to != turn) {
      add_product(per_turn_[position_[to]], per_turn_[position_[from]], chance, memory_);
    }
    if (from != turn) {
      add_product(masses_[to], masses_[from], chance, memory_);
    }
  });
  divide(masses_[turn], leaving, memory_);
  for (const Node node : std::span(order_).subspan(1)) {
    add_product(masses_[node], masses_[turn], per_turn_[position_[node]], memory_);
  }
}

template <class Number>
void Chain<Number>::visit_by_elimination(std::span<const Node> nodes) {
  Holding passing(memory_.budget());
  std::vector<Mass<Number>> masses;
  passing.reserve(masses, nodes.size());
  for (const Node node : nodes) {
    add_product(masses.emplace_back(), masses_[node], certainty<Number>(), passing);
  }
  // The system is linear, so the long denominator of what arrives can stay out of it.
  const Mass<Number> unit = take_out_denominator(std::span(masses), passing);
  Elimination<Number> system(nodes.size(), memory_.budget());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    system.add_arrival(i, to_number(masses[i], passing));
  }
  for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>& chance) {
    if (is_inner(from, to)) {
      system.add_move(position_[from], position_[to], to_number(chance, passing));
    } else {
      system.add_exit(position_[from], to_number(chance, passing));
    }
  });
  system.solve();

  // Only the visits to nodes with a way out are of any further use.
  std::vector<Node> doors;
  std::vector<Number> visits;
  for_each_edge(nodes, [&](Node from, Node to, const Mass<Number>&) {
    if (!is_inner(from, to) && (doors.empty() || doors.back() != from)) {
      doors.push_back(from);
      visits.push_back(system.visits(position_[from]));
    }
  });
  masses = to_masses(visits, passing);
  for (std::size_t i = 0; i < doors.size(); ++i) {
    set_to_zero(masses_[doors[i]]);
    add_product(masses_[doors[i]], masses[i], unit, memory_);
  }
}

template class Chain<double>;
template class Chain<mpq_class>;

}  // namespace drillbook::exact
