// How often runs visit each of a set of states that lead to one another.
//
// This is Gaussian elimination in the form of Grassmann, Taksar and Heyman. The chance of leaving a state is found as
// the sum of its ways out, never as one minus its chance of staying, so nothing is subtracted and doubles stay accurate
// even in a loop that almost never ends.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "runtime/exact/mass.h"

namespace drillbook::exact {

template <class Number>
class Elimination {
 public:
  Elimination(std::size_t states, Budget& budget);

  /// Mass that comes from outside.
  void add_arrival(std::uint32_t state, const Number& mass);
  void add_move(std::uint32_t from, std::uint32_t to, const Number& chance);
  void add_exit(std::uint32_t from, const Number& chance);

  /// Every state must lead to an exit.
  void solve();
  const Number& visits(std::uint32_t state) const { return states_[state].mass; }

 private:
  struct State {
    Number mass{};  // What arrives, until it is solved.
    Number exit{};
    Number leaving{};
    std::map<std::uint32_t, Number> moves;  // To the other states that are left.
    std::vector<std::uint32_t> sources;     // The states that have had a move to this one.
    std::size_t sources_left = 0;
    bool is_eliminated = false;
    std::vector<std::pair<std::uint32_t, Number>> inflows;  // The moves to it that were left when it went.
  };

  /// The most moves that eliminating a state can add.
  std::size_t fill(std::uint32_t state) const { return states_[state].sources_left * states_[state].moves.size(); }
  void add_move(std::uint32_t from, std::uint32_t to, const Number& left, const Number& right);
  void eliminate(std::uint32_t number);
  void enqueue(std::uint32_t state);

  const Number one_ = 1;
  Holding memory_;
  std::vector<State> states_;
  std::vector<std::pair<std::size_t, std::uint32_t>> queue_;  // A heap, least fill first. Old entries are skipped.
  std::vector<std::uint32_t> order_;
};

}  // namespace drillbook::exact
