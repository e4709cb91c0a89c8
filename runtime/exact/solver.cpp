#include "runtime/exact/solver.h"

#include <memory>
#include <queue>

#include "runtime/dice/cost.h"
#include "runtime/exact/chain.h"
#include "runtime/exact/draws.h"
#include "runtime/exact/revisits.h"
#include "runtime/exact/walker.h"

// States wait at places, and the earliest place always goes next. So every state that can come to a place is there
// before any of them is expanded, a loop goes turn by turn, and nothing is kept once it has moved on. That would never
// end for a loop that revisits its states. When one is seen to, all the rest of it is solved as a Markov chain.

namespace drillbook::exact {
namespace {

/// The rest is for the machine's own lists and pools.
constexpr std::int64_t solver_quarters = 3;
constexpr double place_work = 30;
/// A crowd's storage is used again unless it is larger than this.
constexpr double spare_bytes = 1 << 20;

template <class Number>
class Solver {
 public:
  Solver(const ir::Program& program, const Limits& limits, Budget& budget, Progress& progress, ir::Site& site)
      : limits_(limits),
        budget_(budget),
        progress_(progress),
        site_(site),
        walker_(program, limits, budget),
        draws_(budget) {}

  Outcomes<Number> run() {
    const Place& first = walker_.walk();
    deliver(first, walker_.save(first), certainty<Number>(), certainty<Number>());
    for (;;) {
      const Place& place = *order_.top();
      order_.pop();
      std::unique_ptr<Crowd<Number>> crowd = std::move(waiting_[place.number]);
      if (place.kind == Place::Kind::finish) {
        return outcomes(place, *crowd);
      }
      budget_.spend(place_work + static_cast<double>(place.path.size()));
      crowd->tidy_masses();
      if (revisits_.found(place, crowd->members())) {
        solve_loop(place, *crowd);
      } else {
        move_on(place, *crowd);
      }
      recycle(std::move(crowd));
    }
  }

 private:
  struct Later {
    bool operator()(const Place* left, const Place* right) const { return *right < *left; }
  };

  /// Visits each place and state that can come next, with its chance.
  template <class Visit>
  void expand(const Place& place, WordSpan state, const Visit& visit) {
    ++progress_.states;
    site_ = place.site;
    const auto walk_on = [&](const Mass<Number>& chance) {
      const Place& next = walker_.walk();
      visit(next, walker_.save(next), chance);
    };
    walker_.load(place, state);
    if (place.kind != Place::Kind::draw) {
      ++walker_.machine.address;
      walk_on(certainty<Number>());
      return;
    }
    const Crowd<Number>& outcomes = draws_.outcomes(walker_.machine, walker_.views);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (i > 0) {
        walker_.load(place, state);
      }
      take_outcome(outcomes.members()[i], walker_.machine);
      walk_on(outcomes.mass(i));
    }
  }

  void move_on(const Place& place, const Crowd<Number>& crowd) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      expand(place, crowd.members()[i], [&](const Place& next, const Words& state, const Mass<Number>& chance) {
        deliver(next, state, crowd.mass(i), chance);
      });
    }
  }

  /// Takes the states at a loop's turn all the way out of the loop.
  void solve_loop(const Place& turn, const Crowd<Number>& crowd) {
    WordsTable nodes(budget_);  // Each is a state, and then the number of its place.
    const auto node_of = [&](const Place& place, Words& state) {
      state.push_back(static_cast<ir::Word>(place.number));
      check_states(nodes.size());
      return nodes.insert(state).first;
    };
    const auto place_of = [&](Node node) -> const Place& { return walker_.places[nodes[node].back()]; };
    const auto state_of = [&](Node node) { return nodes[node].first(nodes[node].size() - 1); };
    Words copy;
    const auto copy_of = [&](WordSpan state) -> Words& {
      copy.assign(state.begin(), state.end());
      return copy;
    };

    for (std::size_t i = 0; i < crowd.size(); ++i) {
      node_of(turn, copy_of(crowd.members()[i]));
    }
    Chain<Number> chain(budget_);
    const Mass<Number> nothing{};
    for (Node node = 0; node < nodes.size(); ++node) {
      if (!(turn < place_of(node))) {
        expand(place_of(node), copy_of(state_of(node)),
               [&](const Place& next, Words& state, const Mass<Number>& chance) {
                 chain.add_edge(node_of(next, state), chance);
               });
      }
      chain.end_node(node < crowd.size() ? crowd.mass(node) : nothing);
    }

    site_ = turn.site;
    if (const std::vector<Node> trap = chain.settle(); !trap.empty()) {
      const auto is_earlier = [&](Node left, Node right) { return place_of(left) < place_of(right); };
      throw Fault{Fault::Kind::never_ends, place_of(*std::max_element(trap.begin(), trap.end(), is_earlier)).site};
    }
    for (Node node = 0; node < nodes.size(); ++node) {
      if (chain.absorbs(node)) {
        deliver(place_of(node), state_of(node), chain.mass(node), certainty<Number>());
      }
    }
  }

  void deliver(const Place& place, WordSpan state, const Mass<Number>& mass, const Mass<Number>& chance) {
    if (place.number >= waiting_.size()) {
      waiting_.resize(place.number + 1);
    }
    std::unique_ptr<Crowd<Number>>& crowd = waiting_[place.number];
    if (!crowd) {
      crowd = empty_crowd();
      order_.push(&place);
    }
    if (crowd->add(state, mass, chance)) {
      ++states_held_;
      check_states(0);
    }
  }

  void check_states(std::size_t more) const {
    if (static_cast<std::int64_t>(states_held_ + more) > limits_.solver_states) {
      throw Stopped{Fault::Kind::too_many_states};
    }
  }

  std::unique_ptr<Crowd<Number>> empty_crowd() {
    if (spares_.empty()) {
      return std::make_unique<Crowd<Number>>(budget_);
    }
    std::unique_ptr<Crowd<Number>> crowd = std::move(spares_.back());
    spares_.pop_back();
    return crowd;
  }

  void recycle(std::unique_ptr<Crowd<Number>> crowd) {
    states_held_ -= crowd->size();
    if (crowd->bytes() < spare_bytes) {
      crowd->clear();
      spares_.push_back(std::move(crowd));
    }
  }

  Outcomes<Number> outcomes(const Place& finish, const Crowd<Number>& crowd) {
    Holding memory(budget_);
    Outcomes<Number> outcomes;
    Words outcome;
    budget_.spend(dice::tree_node_work * static_cast<double>(crowd.size()));
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      walker_.load(finish, crowd.members()[i]);
      walker_.machine.read_operands(outcome);
      memory.add(dice::tree_node_bytes + static_cast<double>(outcome.size() * sizeof(ir::Word)));
      outcomes[outcome] += to_number(crowd.mass(i), memory);
    }
    return outcomes;
  }

  const Limits& limits_;
  Budget& budget_;
  Progress& progress_;
  ir::Site& site_;  // To blame if the budget runs out.
  Walker walker_;
  Draws<Number> draws_;
  Revisits revisits_;
  std::vector<std::unique_ptr<Crowd<Number>>> waiting_;  // By place.
  std::priority_queue<const Place*, std::vector<const Place*>, Later> order_;
  std::vector<std::unique_ptr<Crowd<Number>>> spares_;
  std::size_t states_held_ = 0;
};

}  // namespace

template <class Number>
Solution<Number> solve(const ir::Program& program, const Limits& limits, const Options& options) {
  Progress progress;
  Budget budget(options.work, limits.solver_bytes / 4 * solver_quarters, [&](std::int64_t work) {
    progress.work = work;
    if (options.progress) {
      options.progress(progress);
    }
    if (options.stop != nullptr && options.stop->load()) {
      throw Stopped{Fault::Kind::interrupted};
    }
  });
  ir::Site site{};
  try {
    return Solver<Number>(program, limits, budget, progress, site).run();
  } catch (const Stopped& stopped) {
    return Fault{stopped.kind, site};
  } catch (const Fault& fault) {
    return fault;
  }
}

template Solution<double> solve(const ir::Program&, const Limits&, const Options&);
template Solution<mpq_class> solve(const ir::Program&, const Limits&, const Options&);

}  // namespace drillbook::exact
