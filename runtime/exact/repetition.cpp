#include "runtime/exact/repetition.h"

#include <algorithm>
#include <utility>

#include "runtime/exact/footprint.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::exact {
namespace {

constexpr ir::Word fewest_repeated_turns = 5;
constexpr std::size_t most_starting_states = 20'000;
constexpr std::size_t turns_on_trial = 8;
/// What it remembers may take this part of the memory and of the states.
constexpr std::int64_t repetition_share = 32;

std::size_t position_in(const Place& place, sample::Slot slot) {
  return static_cast<std::size_t>(std::ranges::find(place.words, slot) - place.words.begin());
}

}  // namespace

bool repeats_itself(const sample::Code& code, const Place& turn, Budget& budget) {
  const sample::Address tail = turn.path.back();
  const sample::Slot counter = code.ops[tail].a;
  budget.spend(code.ops.size());
  for (sample::Address address = 0; address < code.ops.size(); ++address) {
    const sample::Detail& detail = code.details[address];
    if (detail.source != code.details[tail].source && std::ranges::count(detail.reads, counter) > 0) {
      return false;
    }
  }
  Footprint body(code, budget);
  for (sample::Address address = turn.pause; address < tail; ++address) {
    body.add(address);
  }
  return !body.has_open_loop();
}

template <class Number>
Repetition<Number>::Repetition(const Places& places, const Place& turn, const Limits& limits, Budget& budget)
    : turn_(turn),
      limits_(limits),
      counter_(position_in(turn, places.code().ops[turn.path.back()].a)),
      last_(position_in(turn, places.code().ops[turn.path.back()].b)),
      memory_(budget),
      nodes_(places, budget) {}

/// Not counting the one that is about to start. Negative if there are too many to count.
template <class Number>
ir::Word Repetition<Number>::turns_left(WordSpan state) const {
  return ir::apply(ir::Operator::subtract, state[last_], state[counter_]).value_or(-1);
}

template <class Number>
bool Repetition<Number>::would_pay(const Crowd<Number>& crowd) const {
  // In a loop whose every way leads out, the bounds are dead.
  if (std::max(counter_, last_) >= turn_.words.size() || crowd.size() > most_starting_states) {
    return false;
  }
  ir::Word least = ir::largest_word;
  ir::Word most = 0;
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    least = std::min(least, turns_left(crowd.members()[i]));
    most = std::max(most, turns_left(crowd.members()[i]));
  }
  return least >= 0 && most >= fewest_repeated_turns;
}

template <class Number>
Node Repetition<Number>::node_of(const Place& place, WordSpan state) {
  words_.assign(state.begin(), state.end());
  if (&place == &turn_) {
    words_[counter_] = 0;
    words_[last_] = 1;
  }
  const auto [node, is_new] = nodes_.insert(place, words_);
  if (is_new) {
    memory_.push(ways_, {.queue = &queues_[&place]});
    memory_.push(masses_, {});
  }
  return node;
}

template <class Number>
void Repetition<Number>::send(Node node, const Mass<Number>& mass, const Mass<Number>& chance) {
  if (!std::exchange(ways_[node].is_waiting, true)) {
    ways_[node].queue->push_back(node);
    set_to_zero(masses_[node]);
  }
  add_product(masses_[node], mass, chance, memory_);
}

/// `mass` is the node's own, or null if that is still in `masses_`, which may move as the node is expanded.
template <class Number>
void Repetition<Number>::move_on(Node node, const Mass<Number>* mass, const Expand& expand) {
  if (ways_[node].end == 0) {
    const std::size_t begin = targets_.size();
    const Words state(nodes_.state(node).begin(), nodes_.state(node).end());
    expand(nodes_.place(node), state, [&](const Place& next, WordSpan reached, const Mass<Number>& chance) {
      const Node target = node_of(next, reached);
      if (targets_.size() == begin || targets_.back() != target) {
        memory_.push(targets_, target);
        memory_.push(chances_, {});
      }
      add_product(chances_.back(), chance, certainty<Number>(), memory_);
    });
    ways_[node].begin = begin;
    ways_[node].end = targets_.size();
  }
  ++moves_;
  memory_.budget().spend(2 + ways_[node].end - ways_[node].begin);
  const Mass<Number>& moving = mass != nullptr ? *mass : masses_[node];
  for (std::size_t edge = ways_[node].begin; edge < ways_[node].end; ++edge) {
    send(targets_[edge], moving, chances_[edge]);
  }
}

template <class Number>
void Repetition<Number>::take_turn(const Expand& expand) {
  // These are set aside, because a state at the turn may lead straight to another.
  starters_.clear();
  std::swap(starters_, queues_[&turn_]);
  starting_masses_.resize(std::max(starting_masses_.size(), starters_.size()));
  for (std::size_t i = 0; i < starters_.size(); ++i) {
    std::swap(starting_masses_[i], masses_[starters_[i]]);
    tidy(starting_masses_[i], memory_);
    ways_[starters_[i]].is_waiting = false;
  }
  for (std::size_t i = 0; i < starters_.size(); ++i) {
    move_on(starters_[i], &starting_masses_[i], expand);
  }
  // An inner loop sends states back to earlier places, so the search starts afresh each time.
  std::vector<Node>& moving = starters_;
  for (auto queue = queues_.begin(); queue->first != &turn_;) {
    memory_.budget().spend(2);
    if (queue->second.empty()) {
      ++queue;
      continue;
    }
    moving.clear();
    std::swap(moving, queue->second);
    for (const Node node : moving) {
      move_on(node, nullptr, expand);
      ways_[node].is_waiting = false;
    }
    queue = queue->first->kind == Place::Kind::draw ? queue : queues_.begin();
  }
}

template <class Number>
bool Repetition<Number>::is_paying(std::size_t turns_taken) const {
  return (turns_taken < turns_on_trial || 3 * nodes_.size() < 2 * moves_) &&
         static_cast<std::int64_t>(nodes_.size()) <= limits_.solver_states / repetition_share &&
         static_cast<std::int64_t>(memory_.bytes() + nodes_.bytes()) <= limits_.solver_bytes / repetition_share;
}

template <class Number>
Crowd<Number> Repetition<Number>::run(const Crowd<Number>& crowd, const Expand& expand, const Visit& leave) {
  // Each state joins in when as many turns are left as it has.
  std::vector<std::pair<ir::Word, std::size_t>> joining;
  joining.reserve(crowd.size());
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    joining.emplace_back(turns_left(crowd.members()[i]), i);
  }
  std::ranges::sort(joining);
  const std::vector<Node>& at_turn = queues_[&turn_];
  ir::Word left = 0;
  for (std::size_t taken = 0; has_paid_ && (!at_turn.empty() || !joining.empty()); has_paid_ = is_paying(++taken)) {
    left = at_turn.empty() ? joining.back().first : left;
    for (; !joining.empty() && joining.back().first == left; joining.pop_back()) {
      const std::size_t member = joining.back().second;
      send(node_of(turn_, crowd.members()[member]), crowd.mass(member), certainty<Number>());
    }
    if (left == 0) {
      break;
    }
    take_turn(expand);
    --left;
  }

  for (auto queue = queues_.upper_bound(&turn_); queue != queues_.end(); ++queue) {
    for (const Node node : queue->second) {
      leave(*queue->first, nodes_.state(node), masses_[node]);
    }
  }
  Crowd<Number> rest(memory_.budget());
  for (const Node node : at_turn) {
    words_.assign(nodes_.state(node).begin(), nodes_.state(node).end());
    words_[last_] = left;
    rest.add(words_, masses_[node], certainty<Number>());
  }
  for (const auto& [turns, member] : joining) {
    rest.add(crowd.members()[member], crowd.mass(member), certainty<Number>());
  }
  return rest;
}

template class Repetition<double>;
template class Repetition<mpq_class>;

}  // namespace drillbook::exact
