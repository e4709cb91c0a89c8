#include "runtime/exact/elimination.h"

#include <algorithm>
#include <functional>

#include "runtime/dice/cost.h"

namespace drillbook::exact {
namespace {

constexpr double move_work = 20;
constexpr double state_work = 100;

template <class Number>
constexpr double move_bytes = 56 + sizeof(Number);

}  // namespace

template <class Number>
Elimination<Number>::Elimination(std::size_t states, Budget& budget) : memory_(budget) {
  budget.spend(state_work * static_cast<double>(states));
  memory_.reserve(states_, states);
  states_.resize(states);
}

template <class Number>
void Elimination<Number>::add_arrival(std::uint32_t state, const Number& mass) {
  add_product(states_[state].mass, mass, one_, memory_);
}

template <class Number>
void Elimination<Number>::add_move(std::uint32_t from, std::uint32_t to, const Number& chance) {
  add_move(from, to, chance, one_);
}

template <class Number>
void Elimination<Number>::add_exit(std::uint32_t from, const Number& chance) {
  add_product(states_[from].exit, chance, one_, memory_);
}

/// A move from a state to itself is implied by the others.
template <class Number>
void Elimination<Number>::add_move(std::uint32_t from, std::uint32_t to, const Number& left, const Number& right) {
  if (from == to) {
    return;
  }
  const auto [move, is_new] = states_[from].moves.try_emplace(to);
  memory_.budget().spend(is_new ? 4 * move_work : move_work);
  if (is_new) {
    memory_.add(move_bytes<Number>);
    memory_.push(states_[to].sources, from);
    ++states_[to].sources_left;
  }
  add_product(move->second, left, right, memory_);
}

template <class Number>
void Elimination<Number>::enqueue(std::uint32_t state) {
  memory_.budget().spend(2 * move_work);
  memory_.push(queue_, {fill(state), state});
  std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
}

/// Sends all that comes to this state straight on to wherever it would go from there.
template <class Number>
void Elimination<Number>::eliminate(std::uint32_t number) {
  State& state = states_[number];
  state.is_eliminated = true;
  memory_.push(order_, number);
  add_product(state.leaving, state.exit, one_, memory_);
  for (const auto& [target, chance] : state.moves) {
    add_product(state.leaving, chance, one_, memory_);
  }
  divide(state.exit, state.leaving, memory_);
  for (auto& [target, chance] : state.moves) {
    divide(chance, state.leaving, memory_);
    add_product(states_[target].mass, state.mass, chance, memory_);
    --states_[target].sources_left;
  }
  for (const std::uint32_t source : state.sources) {
    if (!states_[source].is_eliminated) {
      const Number& inflow =
          memory_.push(state.inflows, {source, std::move(states_[source].moves.extract(number).mapped())}).second;
      add_product(states_[source].exit, inflow, state.exit, memory_);
      for (const auto& [target, chance] : state.moves) {
        add_move(source, target, inflow, chance);
      }
      enqueue(source);
    }
  }
  for (const auto& [target, chance] : state.moves) {
    enqueue(target);
  }
  memory_.add(-move_bytes<Number> * static_cast<double>(state.inflows.size() + state.moves.size()));
  state.moves.clear();
}

template <class Number>
void Elimination<Number>::solve() {
  for (std::uint32_t state = 0; state < states_.size(); ++state) {
    enqueue(state);
  }
  while (order_.size() < states_.size()) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
    const auto [known_fill, state] = queue_.back();
    queue_.pop_back();
    if (!states_[state].is_eliminated && known_fill == fill(state)) {
      eliminate(state);
    }
  }
  for (std::size_t i = order_.size(); i-- > 0;) {
    State& state = states_[order_[i]];
    for (const auto& [source, chance] : state.inflows) {
      add_product(state.mass, states_[source].mass, chance, memory_);
    }
    divide(state.mass, state.leaving, memory_);
  }
}

template class Elimination<double>;
template class Elimination<mpq_class>;

}  // namespace drillbook::exact
