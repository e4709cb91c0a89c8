#include "runtime/dice/independent.h"

#include <algorithm>

#include "runtime/dice/packing.h"
#include "runtime/dice/ranked.h"

namespace drillbook::dice {
namespace {

using ir::Word;
using Kind = ir::Step::Kind;

template <class Number>
std::pair<Series<Number>, Series<Number>> passes_and_failures(const Series<Number>& faces, const Action& action) {
  return {faces.where([&](Word face) { return action.passes(face); }),
          faces.where([&](Word face) { return !action.passes(face); })};
}

/// A die that goes on for at most `depth` rolls, by `go_on`, until one brings it to a `stop`.
template <class Number>
Series<Number> chained(Algebra<Number>& algebra, const Series<Number>& go_on, const Series<Number>& stop, Word depth) {
  depth = go_on.empty() ? std::min<Word>(depth, 1) : depth;
  algebra.budget().require_work(50 * static_cast<double>(depth));
  Series<Number> result = Series<Number>::certain(0);
  for (Word i = 0; i < depth; ++i) {
    result = algebra.sum(algebra.product(go_on, result), stop);
  }
  return result;
}

/// A stage whose dice each go their own way, but for at most one action that picks dice by rank.
struct Plan {
  Sides sides;
  std::vector<Action> actions;  // Without those that keep every die.
  std::optional<std::size_t> ranking;
  Packing packing;
};

/// `size` is the most dice that the stage can start with.
std::optional<Plan> plan_stage(const Recipe& recipe, const Stage& stage, double size, Budget& budget) {
  Plan plan{recipe.sides(stage, budget)};
  const auto lowest_side = static_cast<double>(std::min<Word>(plan.sides.faces.front(), 0));
  const auto highest_side = static_cast<double>(std::max<Word>(plan.sides.faces.back(), 0));
  double rolls_in_a_die = 1;
  double most_dice = size;
  bool size_is_fixed = true;
  for (const Action& action : stage.actions) {
    const auto amount = static_cast<double>(action.amount);
    if (action.kind == Kind::explode) {
      size *= amount + 1;
      most_dice = std::max(most_dice, size);
    } else if (action.kind == Kind::compound) {
      rolls_in_a_die += amount;
    } else if (amount < size) {
      if (plan.ranking || !size_is_fixed) {
        return std::nullopt;
      }
      plan.ranking = plan.actions.size();
      size = action.keeps() ? amount : size;
    } else if (action.keeps()) {
      continue;
    }
    size_is_fixed = size_is_fixed && action.kind != Kind::explode && action.kind != Kind::drop;
    plan.actions.push_back(action);
  }
  if (most_dice > static_cast<double>(recipe.limits.pool_dice)) {
    return std::nullopt;
  }
  auto packing = Packing::fit(stage, size, lowest_side * rolls_in_a_die, highest_side * rolls_in_a_die);
  if (!packing) {
    return std::nullopt;
  }
  plan.packing = std::move(*packing);
  return plan;
}

/// Follows single dice through a stage. A series of faces need not be certain, so a die's cases can be taken apart.
template <class Number>
class DieFollower {
 public:
  using Terms = Series<Number>;

  DieFollower(Algebra<Number>& algebra, const Plan& plan)
      : algebra_(algebra),
        plan_(plan),
        fresh_(algebra.proportional(plan.sides.faces, plan.sides.counts)),
        memory_(algebra.budget()) {}

  /// What one die adds to the totals, in a stage without a ranking.
  Terms each_die() { return totals_from(0, fresh_); }

  std::vector<Rank<Number>> ranks() {
    const std::size_t position = *plan_.ranking;
    const Action& action = plan_.actions[position];
    Terms faces = fresh_;
    for (std::size_t i = 0; i < position; ++i) {
      faces = faces_after(plan_.actions[i], faces);
    }
    algebra_.budget().require_work(static_cast<double>(faces.size()) * static_cast<double>(faces.size()));
    std::vector<Rank<Number>> ranks;
    for (std::size_t i = 0; i < faces.size(); ++i) {
      const Terms face = faces.term(i, faces.keys[i]);
      if (action.keeps()) {
        ranks.push_back(kept({totals_from(position + 1, face), faces.term(i, 0)}));
      } else if (action.passes(faces.keys[i])) {
        ranks.push_back(kept({totals_from(position, face), totals_from(position + 1, face)}));
      }
    }
    if (action.kind == Kind::highest) {
      std::reverse(ranks.begin(), ranks.end());
    } else if (!action.keeps()) {
      const Terms untouched = totals_from(position + 1, passes_and_failures(faces, action).second);
      ranks.push_back(kept({untouched, untouched}));
    }
    return ranks;
  }

 private:
  Rank<Number> kept(Rank<Number> rank) {
    memory_.add(algebra_.bytes(rank.in_front) + algebra_.bytes(rank.behind));
    return rank;
  }

  /// For a reroll or a compound, which leave one die for one.
  Terms faces_after(const Action& action, const Terms& faces) {
    auto [passes, failures] = passes_and_failures(faces, action);
    return algebra_.sum(std::move(failures),
                        action.kind == Kind::reroll
                            ? algebra_.product(algebra_.mass(passes), fresh_)
                            : algebra_.product(passes, compounded_extra(algebra_, fresh_, action)));
  }

  /// What a die adds to the totals, if it shows `faces` as it comes to the action at `position`.
  Terms totals_from(std::size_t position, const Terms& faces) {
    if (position == plan_.actions.size() || faces.empty()) {
      Words keys = faces.keys;
      for (Word& key : keys) {
        key = plan_.packing.key(key);
      }
      return algebra_.rekeyed(faces, keys);
    }
    Holding passing(algebra_.budget());
    passing.add(4 * algebra_.bytes(faces));
    const Action& action = plan_.actions[position];
    if (action.kind == Kind::reroll || action.kind == Kind::compound) {
      return totals_from(position + 1, faces_after(action, faces));
    }
    const auto [passes, failures] = passes_and_failures(faces, action);
    Terms passed = action.kind == Kind::drop ? algebra_.mass(passes) : exploded(position, passes);
    return algebra_.sum(totals_from(position + 1, failures), std::move(passed));
  }

  Terms exploded(std::size_t position, const Terms& passes) {
    const Action& action = plan_.actions[position];
    const auto [go_on, stop] = passes_and_failures(fresh_, action);
    const Terms go_on_totals = totals_from(position + 1, go_on);
    const Terms extra = chained(algebra_, go_on_totals, totals_from(position + 1, stop), action.amount);
    return algebra_.product(totals_from(position + 1, passes), extra);
  }

  Algebra<Number>& algebra_;
  const Plan& plan_;
  Terms fresh_;
  Holding memory_;
};

/// A total that is the sum of `number` independent copies of `each`. Chains are worked out on `each` for as long as
/// they can be, so that a hit and then a save costs no more than one roll.
template <class Number>
struct Sum {
  Series<Number> number;
  Series<Number> each = Series<Number>::certain(1);

  Series<Number> worked_out(Algebra<Number>& algebra) const { return algebra.compose(number, each); }
};

template <class Number>
Sum<Number> through_stage(Algebra<Number>& algebra, Sum<Number> dice, const Plan& plan) {
  if (dice.each.keys.front() < 0) {
    const Series<Number> total = dice.worked_out(algebra);
    Words counts = total.keys;
    std::replace_if(counts.begin(), counts.end(), [](Word count) { return count < 0; }, 0);
    dice = {algebra.rekeyed(total, counts)};
  }
  DieFollower<Number> follower(algebra, plan);
  if (!plan.ranking) {
    return {std::move(dice.number), algebra.compose(dice.each, follower.each_die())};
  }
  const std::vector<Rank<Number>> ranks = follower.ranks();
  const Series<Number> counts = dice.worked_out(algebra);
  Series<Number> totals;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto given = ranked_totals(algebra, ranks, counts.keys[i], plan.actions[*plan.ranking].amount);
    totals = algebra.sum(std::move(totals), algebra.product(counts.term(i, 0), given));
  }
  return {Series<Number>::certain(1), std::move(totals)};
}

}  // namespace

template <class Number>
Series<Number> compounded_extra(Algebra<Number>& algebra, const Series<Number>& fresh, const Action& action) {
  const auto [go_on, stop] = passes_and_failures(fresh, action);
  return chained(algebra, go_on, stop, action.amount);
}

template <class Number>
std::optional<WeightedTotals<Number>> independent_totals(const Recipe& recipe, Budget& budget) {
  if (recipe.count == 0) {
    return std::nullopt;
  }
  Algebra<Number> algebra(budget);
  Sum<Number> sum{Series<Number>::certain(recipe.count)};
  std::optional<Plan> plan;
  for (const Stage& stage : recipe.stages) {
    plan = plan_stage(recipe, stage, static_cast<double>(plan ? plan->packing.greatest() : recipe.count), budget);
    if (!plan) {
      return std::nullopt;
    }
    sum = through_stage(algebra, std::move(sum), *plan);
  }
  WeightedTotals<Number> found{sum.worked_out(algebra), {}};
  const std::size_t words = found.series.size() * recipe.stages.back().totals.size();
  budget.require_room(static_cast<double>(words * sizeof(Word)));
  budget.spend(4 * words);
  found.totals.reserve(words);
  for (const Word key : found.series.keys) {
    plan->packing.unpack(key, found.totals);
  }
  return found;
}

template Series<double> compounded_extra(Algebra<double>&, const Series<double>&, const Action&);
template Series<mpq_class> compounded_extra(Algebra<mpq_class>&, const Series<mpq_class>&, const Action&);
template std::optional<WeightedTotals<double>> independent_totals(const Recipe&, Budget&);
template std::optional<WeightedTotals<mpq_class>> independent_totals(const Recipe&, Budget&);

}  // namespace drillbook::dice
