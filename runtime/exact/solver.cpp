#include "runtime/exact/solver.h"

#include <memory>
#include <optional>
#include <queue>
#include <type_traits>

#include "runtime/dice/cost.h"
#include "runtime/exact/chain.h"
#include "runtime/exact/endless.h"
#include "runtime/exact/lone_draw.h"
#include "runtime/exact/placed_states.h"
#include "runtime/exact/repetition.h"
#include "runtime/exact/revisits.h"
#include "runtime/exact/workshop.h"

// States wait at places, and the earliest place always goes next. So every state that can come to a place is there
// before any of them is expanded, a loop goes turn by turn, and nothing is kept once it has moved on. That would never
// end for a loop that revisits its states. When one is seen to, all the rest of it is solved as a Markov chain.

namespace drillbook::exact {
namespace {

/// The solver's quarters of Limits::solver_bytes. The last is for the machine's own lists and pools.
constexpr std::int64_t solver_quarters = 3;
constexpr double place_work = 30;
/// A crowd's storage is used again unless it is larger than this.
constexpr double spare_bytes = 1 << 20;

/// Thrown when a passage has taken more work than it was allowed.
struct Overdue {};

template <class Number>
class Solver {
 public:
  /// Only a solver of a passage has a deadline, which is an amount of work spent.
  explicit Solver(Workshop<Number>& shop, std::optional<std::int64_t> deadline = {})
      : shop_(shop), budget_(shop.budget), walker_(shop.walker), deadline_(deadline) {}

  Outcomes<Number> run() {
    const Place& first = walker_.walk();
    const auto [finish, crowd] = run_from(first, walker_.save(first));
    return outcomes(*finish, *crowd);
  }

 private:
  struct Later {
    bool operator()(const Place* left, const Place* right) const { return *right < *left; }
  };

  using Shortcut = typename Shortcuts<Number>::Shortcut;

  std::pair<const Place*, std::unique_ptr<Crowd<Number>>> run_from(const Place& first, WordSpan state) {
    deliver(first, state, certainty<Number>(), certainty<Number>());
    for (;;) {
      const Place& place = *order_.top();
      order_.pop();
      std::unique_ptr<Crowd<Number>> crowd = std::move(waiting_[place.number]);
      if (place.kind == Place::Kind::finish) {
        return {&place, std::move(crowd)};
      }
      budget_.spend(place_work + static_cast<double>(place.path.size()));
      crowd->tidy_masses();
      if (revisits_.found(place, crowd->members())) {
        solve_loop(place, *crowd);
      } else if (place.kind != Place::Kind::counted_turn || !repeat(place, *crowd)) {
        move_on(place, *crowd);
      }
      recycle(std::move(crowd));
    }
  }

  /// Visits each place and state that can come next, with its chance.
  template <class Visit>
  void expand(const Place& place, WordSpan state, const Visit& visit) {
    if (deadline_ && budget_.spent() > *deadline_) {
      throw Overdue{};
    }
    if (place.kind == Place::Kind::open_turn && budget_.spent() > shop_.next_probe) {
      refuse_if_endless(place, state);
    }
    ++shop_.progress.states;
    shop_.site = place.site;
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
    const Shortcut* shortcut = deadline_ ? nullptr : shortcut_for(place, state);
    if (shortcut == nullptr && shop_.face_by_face.suits(place)) {
      // Its first use surveys the code, which must not then have the end of a passage marked in it.
      if (deadline_ && !shop_.has_gone_face_by_face) {
        throw Overdue{};
      }
      shop_.has_gone_face_by_face = true;
      if (shop_.face_by_face.expand(place, state, visit)) {
        return;
      }
    }
    const Crowd<Number>& ways = shortcut ? *shortcut->ends : shop_.draws.outcomes(walker_.machine, walker_.views);
    for (std::size_t i = 0; i < ways.size(); ++i) {
      if (i > 0) {
        walker_.load(place, state);
      }
      if (shortcut) {
        shop_.shortcuts.take(*shortcut, i);
      } else {
        take_outcome(ways.members()[i], walker_.machine);
      }
      walk_on(ways.mass(i));
    }
  }

  /// The state is loaded, and is left so.
  const Shortcut* shortcut_for(const Place& place, WordSpan state) {
    Shortcut* shortcut = shop_.shortcuts.find(place);
    if (shortcut != nullptr && !shortcut->is_settled) {
      const auto follow = [&](const Place& end, std::int64_t deadline) -> std::unique_ptr<Crowd<Number>> {
        const Places::Ending ending(walker_.places, end);
        try {
          return Solver(shop_, deadline).run_from(place, state).second;
        } catch (const Overdue&) {
          return nullptr;
        }
      };
      const std::size_t draw_outcomes = shop_.face_by_face.suits(place)
                                            ? static_cast<std::size_t>(many_hands)
                                            : shop_.draws.outcomes(walker_.machine, walker_.views).size();
      shop_.shortcuts.learn(*shortcut, draw_outcomes, follow);
      walker_.load(place, state);
    }
    return shortcut != nullptr && shortcut->ends ? shortcut : nullptr;
  }

  void refuse_if_endless(const Place& turn, WordSpan state) {
    const Expand follow = [&](const Place& place, WordSpan from, const VisitState& visit) {
      expand(place, from, [&](const Place& next, const Words& to, const Mass<Number>&) { visit(next, to); });
    };
    const std::int64_t before = budget_.spent();
    const std::int64_t deadline = before + before / work_per_probe_work;
    shop_.next_probe = 2 * deadline;
    if (has_endless_states(walker_.places, turn, state, follow, budget_, deadline)) {
      shop_.site = turn.site;
      throw Stopped{Fault::Kind::too_many_states};
    }
    shop_.next_probe = budget_.spent() + work_between_probes + (budget_.spent() - before) * work_per_probe_work;
  }

  void move_on(const Place& place, const Crowd<Number>& crowd) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      expand(place, crowd.members()[i], [&](const Place& next, const Words& state, const Mass<Number>& chance) {
        deliver(next, state, crowd.mass(i), chance);
      });
    }
  }

  /// Takes the states through many turns at once, or does nothing and gives false.
  bool repeat(const Place& turn, const Crowd<Number>& crowd) {
    const auto [repeats, is_new] = shop_.repeats.try_emplace(&turn);
    if (is_new) {
      repeats->second = repeats_itself(walker_.places.code(), turn, budget_);
    }
    if (!repeats->second) {
      return false;
    }
    Repetition<Number> repetition(walker_.places, turn, walker_.machine.limits, budget_);
    if (!repetition.would_pay(crowd)) {
      return false;
    }
    const Crowd<Number> rest = repetition.run(
        crowd, [&](const Place& place, WordSpan state, const auto& visit) { expand(place, state, visit); },
        [&](const Place& place, WordSpan state, const Mass<Number>& mass) {
          deliver(place, state, mass, certainty<Number>());
        });
    repeats->second = repetition.has_paid();
    move_on(turn, rest);
    return true;
  }

  /// Takes the states at a loop's turn all the way out of the loop.
  void solve_loop(const Place& turn, const Crowd<Number>& crowd) {
    PlacedStates nodes(walker_.places, budget_);
    const auto node_of = [&](const Place& place, Words& state) {
      check_states(nodes.size());
      return nodes.insert(place, state).first;
    };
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
      if (!(turn < nodes.place(node))) {
        expand(nodes.place(node), copy_of(nodes.state(node)),
               [&](const Place& next, Words& state, const Mass<Number>& chance) {
                 chain.add_edge(node_of(next, state), chance);
               });
      }
      chain.end_node(node < crowd.size() ? crowd.mass(node) : nothing,
                     nodes.place(node).kind == Place::Kind::open_turn);
    }

    shop_.site = turn.site;
    if (const std::vector<Node> trap = chain.settle(); !trap.empty()) {
      const auto is_earlier = [&](Node left, Node right) { return nodes.place(left) < nodes.place(right); };
      throw Fault{Fault::Kind::never_ends, nodes.place(*std::max_element(trap.begin(), trap.end(), is_earlier)).site};
    }
    for (Node node = 0; node < nodes.size(); ++node) {
      if (chain.absorbs(node)) {
        deliver(nodes.place(node), nodes.state(node), chain.mass(node), certainty<Number>());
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
    if (static_cast<std::int64_t>(states_held_ + more) > walker_.machine.limits.solver_states) {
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
      Number chance = to_number(crowd.mass(i), memory);
      // Outcomes mostly come in order.
      Number& sum = outcomes.try_emplace(outcomes.end(), outcome)->second;
      sum = sum == 0 ? std::move(chance) : Number(sum + chance);
    }
    return outcomes;
  }

  Workshop<Number>& shop_;
  Budget& budget_;
  Walker& walker_;
  std::optional<std::int64_t> deadline_;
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
    if constexpr (std::is_same_v<Number, double>) {
      if (std::optional<Outcomes<double>> outcomes = solve_lone_draw(program, limits, budget, site)) {
        return std::move(*outcomes);
      }
    }
    const LongBases bases;
    Workshop<Number> shop(program, limits, budget, progress, site);
    return Solver<Number>(shop).run();
  } catch (const Stopped& stopped) {
    return Fault{stopped.kind, site};
  } catch (const Fault& fault) {
    return fault;
  }
}

template Solution<double> solve(const ir::Program&, const Limits&, const Options&);
template Solution<mpq_class> solve(const ir::Program&, const Limits&, const Options&);

}  // namespace drillbook::exact
