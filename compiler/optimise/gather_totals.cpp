// The totals of a pool move up to the first statement that takes any of them, along with the arithmetic that gives
// their operands. That leaves the pool with one use, for `fuse_draws`.
#include <iterator>
#include <set>
#include <unordered_map>

#include "compiler/optimise/outline.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

using Place = Outline::Place;

// For any one pool, which keeps the pass linear.
constexpr std::size_t most_moved = 400;

class Gatherer {
 public:
  explicit Gatherer(Program& program) : outline_(program) {
    for (Place place = 0; place < outline_.size(); ++place) {
      statements_[outline_[place].block].push_back(place);
    }
  }

  void run() {
    for (Place place = 0; place < outline_.size(); ++place) {
      const auto* draw = outline_.get<Draw>(place);
      if (draw != nullptr && draw->output && outline_.definition(*draw->output) == place) {
        gather(place, *draw->output);
      }
    }
    outline_.apply();
  }

 private:
  /// The statement of `block` that is, or holds, the instruction at `place`.
  Place statement_around(const Block* block, Place place) {
    const auto& statements = statements_.at(block);
    const auto after = std::upper_bound(statements.begin(), statements.end(), place);
    return after != statements.begin() && place < outline_[*(after - 1)].end ? *(after - 1) : Outline::nowhere;
  }

  void gather(Place roll, VariableId pool) {
    const auto& users = outline_.readers(pool);
    const auto only_totals = [&](Place user) { return outline_.takes_only_totals(user); };
    if (users.empty() || users.front() < roll || !std::all_of(users.begin(), users.end(), only_totals) ||
        (users.size() == 1 && outline_[users.front()].loop == outline_[roll].loop)) {
      return;
    }
    // The first total's own block will do if it holds the others, and then the roll can sink into it.
    const Block* block = outline_[users.front()].block;
    if (outline_[users.front()].loop != outline_[roll].loop ||
        statement_around(block, users.back()) == Outline::nowhere) {
      block = outline_[roll].block;
    }
    target_ = statement_around(block, users.front());
    const Place last = statement_around(block, users.back());
    if (target_ == Outline::nowhere || last == Outline::nowhere) {
      return;
    }
    end_ = outline_[last].end;
    moved_.clear();
    const auto can_move = [&](Place user) {
      return (user == target_ || is_marked_safe(*outline_[user].instruction)) && can_supply_operands(user);
    };
    if (std::all_of(users.begin(), users.end(), can_move)) {
      move_up(users, pool);
    }
  }

  bool can_supply_operands(Place user) {
    bool can = true;
    for_each_variable_read(*outline_[user].instruction, [&](VariableId read) { can = can && can_supply(read); });
    return can;
  }

  /// Whether the variable has its value at the target, or will once `moved_` has been moved there.
  bool can_supply(VariableId variable) {
    const auto& writers = outline_.writers(variable);
    const auto next = std::lower_bound(writers.begin(), writers.end(), target_);
    if (next == writers.end() || *next >= end_ || moved_.contains(*next)) {
      return true;
    }
    const Outline::Node& node = outline_[*next];
    if (outline_.definition(variable) != *next || node.is_removed || !can_run_early(*node.instruction) ||
        moved_.size() == most_moved) {
      return false;
    }
    moved_.insert(*next);
    return can_supply_operands(*next);
  }

  void move_up(const std::vector<Place>& users, VariableId pool) {
    Block& before = outline_[target_].before;
    for (const Place place : moved_) {
      before.push_back(*outline_[place].instruction);
      outline_[place].is_removed = true;
    }
    Draw gathered{pool};
    for (const Place user : users) {
      auto& totals = outline_.get<Draw>(user)->totals;
      std::move(totals.begin(), totals.end(), std::back_inserter(gathered.totals));
      outline_[user].is_removed = true;
    }
    before.push_back({std::move(gathered), outline_[users.front()].instruction->site});
  }

  Outline outline_;
  std::unordered_map<const Block*, std::vector<Place>> statements_;

  // For the pool in hand.
  Place target_ = 0;
  Place end_ = 0;  // Just past the statement of its last total.
  std::set<Place> moved_;
};

}  // namespace

void gather_totals(Program& program) { Gatherer(program).run(); }

}  // namespace drillbook::optimiser
