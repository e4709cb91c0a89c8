// A counted loop whose body never reads the counter does the same to a state in every turn. So each state's ways on
// are found once, and a turn is then only a product of its masses with those: a convolution, if the body just adds.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "runtime/exact/crowd.h"
#include "runtime/exact/graph.h"
#include "runtime/exact/placed_states.h"
#include "runtime/exact/places.h"

namespace drillbook::exact {

/// Whether the loop with this counted turn is such a one, and has no loop within that might be a cycle.
bool repeats_itself(const sample::Code& code, const Place& turn, Budget& budget);

template <class Number>
class Repetition {
 public:
  using Visit = std::function<void(const Place& place, WordSpan state, const Mass<Number>& mass)>;
  /// Visits each place and state that can come after the one given, with its chance.
  using Expand = std::function<void(const Place& place, WordSpan state, const Visit& visit)>;

  Repetition(const Places& places, const Place& turn, const Limits& limits, Budget& budget);

  /// Whether these states at the turn have enough turns left.
  bool would_pay(const Crowd<Number>& crowd) const;

  /// Gives the states as they are at the last turn, or at an earlier one if they prove to recur too seldom. Those that
  /// go out of the loop before that are given to `leave`.
  Crowd<Number> run(const Crowd<Number>& crowd, const Expand& expand, const Visit& leave);

  bool has_paid() const { return has_paid_; }

 private:
  /// Where a node's edges lie, once they are known.
  struct Ways {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<Node>* queue = nullptr;  // That of its place.
    bool is_waiting = false;
  };

  struct Earlier {
    bool operator()(const Place* left, const Place* right) const { return *left < *right; }
  };

  ir::Word turns_left(WordSpan state) const;
  Node node_of(const Place& place, WordSpan state);
  void send(Node node, const Mass<Number>& mass, const Mass<Number>& chance);
  void move_on(Node node, const Mass<Number>* mass, const Expand& expand);
  void take_turn(const Expand& expand);
  bool is_paying(std::size_t turns_taken) const;

  const Place& turn_;
  const Limits& limits_;
  std::size_t counter_;  // These two are positions in a state at the turn.
  std::size_t last_;
  Holding memory_;
  PlacedStates nodes_;  // Those at the turn have one more turn to go.
  std::vector<Ways> ways_;
  std::vector<Mass<Number>> masses_;   // By node.
  std::vector<Node> targets_;          // By edge.
  std::vector<Mass<Number>> chances_;  // By edge.
  std::map<const Place*, std::vector<Node>, Earlier> queues_;
  std::vector<Node> starters_;
  std::vector<Mass<Number>> starting_masses_;
  Words words_;
  std::size_t moves_ = 0;
  bool has_paid_ = true;
};

}  // namespace drillbook::exact
