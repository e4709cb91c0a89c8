#include "runtime/dice/pools.h"

#include <iterator>
#include <optional>

#include "runtime/dice/independent.h"
#include "runtime/dice/mixture.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::dice {
namespace {

using ir::Word;
using Kind = ir::Step::Kind;

Word unless_overflow(std::optional<Word> word) {
  if (!word) {
    throw Stopped{Fault::Kind::overflow};
  }
  return *word;
}

/// A pool in the middle of an action.
struct Unsettled {
  Pool pool;
  Word to_roll = 0;
  Pool to_compound;

  auto operator<=>(const Unsettled&) const = default;
};

void apply_keep(const Action& keep, Pool& pool) {
  if (keep.kind == Kind::highest) {
    pool.keep_highest(keep.amount);
  } else {
    pool.keep_lowest(keep.amount);
  }
}

template <class Number>
class Cases : public Mixture<Unsettled, Number> {
 public:
  using Mixture<Unsettled, Number>::Mixture;

  void add(const Unsettled& state, const Number& probability) {
    const std::size_t groups = state.pool.groups().size() + state.to_compound.groups().size();
    Mixture<Unsettled, Number>::add(state, 2 * groups, probability);
  }
};

/// Takes one stage's pools from action to action. Dice are rolled as late as can be, since pools that differ only in
/// the dice just taken out have merged by then.
template <class Number>
class StageRunner {
 public:
  StageRunner(const Recipe& recipe, const Stage& stage, Budget& budget)
      : recipe_(recipe), stage_(stage), budget_(budget), algebra_(budget) {}

  void run(Cases<Number> cases, const VisitPool<Number>& visit) {
    for (const Action& action : stage_.actions) {
      Cases<Number> next(budget_);
      keeping_lister_.reset();
      settle(cases, action.keeps() ? &action : nullptr, [&](const Pool& pool, const Number& probability) {
        next.add(trimmed(begin(action, pool), action), probability);
      });
      cases = std::move(next);
      if (action.kind == Kind::explode) {
        cases = explode(action, std::move(cases));
      } else if (action.kind == Kind::compound) {
        cases = compound(action, std::move(cases));
      }
    }
    settle(cases, nullptr, visit);
  }

 private:
  /// If a keep comes next, it may as well start now, and many more cases will merge. But a pool that could still grow
  /// past the limit must stay whole, so that it does.
  Unsettled trimmed(Unsettled state, const Action& action) const {
    const double waves = action.kind == Kind::explode ? static_cast<double>(action.amount) : 1;
    const auto room = static_cast<double>(recipe_.limits.pool_dice - state.pool.size());
    if (&action != &stage_.actions.back() && std::next(&action)->keeps() &&
        waves * static_cast<double>(state.to_roll) <= room) {
      apply_keep(*std::next(&action), state.pool);
    }
    return state;
  }

  /// All that an action does before it rolls.
  static Unsettled begin(const Action& action, const Pool& pool) {
    Unsettled state{pool};
    switch (action.kind) {
      case Kind::reroll: state.to_roll = state.pool.remove(action.score, action.amount); break;
      case Kind::drop: state.pool.remove(action.score, action.amount); break;
      case Kind::explode: state.to_roll = action.amount > 0 ? pool.count_passing(action.score) : 0; break;
      case Kind::compound:
        state.pool.remove(action.score, ir::largest_word);
        for (const Pool::Group& group : pool.groups()) {
          if (action.passes(group.face)) {
            state.to_compound.add(group.face, group.count);
          }
        }
        break;
      default: apply_keep(action, state.pool); break;
    }
    return state;
  }

  /// Visits each way for the dice still to be rolled, with the whole pool and with the new dice alone.
  template <class Visit>
  void roll(const Unsettled& state, const Number& probability, const Action* keep, const Visit& visit) {
    if (state.to_roll > recipe_.limits.pool_dice - state.pool.size()) {
      throw Stopped{Fault::Kind::too_many_dice};
    }
    if (state.to_roll == 0) {
      visit(state.pool, Pool(), probability);
      return;
    }
    std::optional<HandLister<Number>>& lister = keep != nullptr ? keeping_lister_ : lister_;
    if (!lister) {
      lister.emplace(algebra_, recipe_.sides(stage_, budget_), stage_.die, keep);
    }
    Pool whole;
    lister->list(state.to_roll, probability, [&](const Pool& fallen, const Number& share) {
      budget_.spend(4 * state.pool.groups().size());
      whole = fallen;
      whole.join(state.pool);
      visit(whole, fallen, share);
    });
  }

  void settle(const Cases<Number>& cases, const Action* keep, const VisitPool<Number>& visit) {
    for (const auto& [state, probability] : cases) {
      roll(state, probability, keep, [&](const Pool& whole, const Pool&, const Number& share) { visit(whole, share); });
    }
  }

  /// Leaves the last wave to be rolled.
  Cases<Number> explode(const Action& action, Cases<Number> open) {
    Cases<Number> done(budget_);
    for (Word wave = 1; !open.empty(); ++wave) {
      Cases<Number> next(budget_);
      for (const auto& [state, probability] : open) {
        if (state.to_roll == 0 || wave == action.amount) {
          done.add(state, probability);
          continue;
        }
        roll(state, probability, nullptr, [&](const Pool& whole, const Pool& fallen, const Number& share) {
          next.add(trimmed({whole, fallen.count_passing(action.score)}, action), share);
        });
      }
      open = std::move(next);
    }
    return done;
  }

  Cases<Number> compound(const Action& action, Cases<Number> open) {
    Cases<Number> done(budget_);
    Words extras;
    std::vector<Number> chances;
    while (!open.empty()) {
      Cases<Number> next(budget_);
      for (const auto& [state, probability] : open) {
        if (state.to_compound.size() == 0) {
          done.add(state, probability);
          continue;
        }
        if (extras.empty()) {
          const Sides sides = recipe_.sides(stage_, budget_);
          const auto extra = compounded_extra(algebra_, algebra_.proportional(sides.faces, sides.counts), action);
          extras = extra.keys;
          chances = algebra_.probabilities(extra);
        }
        const Word face = state.to_compound.groups().front().face;
        for (std::size_t i = 0; i < extras.size(); ++i) {
          Unsettled after = state;
          after.to_compound.keep_highest(state.to_compound.size() - 1);
          after.pool.add(unless_overflow(ir::apply(ir::Operator::add, face, extras[i])), 1);
          next.add(trimmed(std::move(after), action), probability * chances[i]);
        }
      }
      open = std::move(next);
    }
    return done;
  }

  const Recipe& recipe_;
  const Stage& stage_;
  Budget& budget_;
  Algebra<Number> algebra_;
  std::optional<HandLister<Number>> lister_;
  std::optional<HandLister<Number>> keeping_lister_;
};

}  // namespace

template <class Number>
void for_each_pool(const Recipe& recipe, Budget& budget, const VisitPool<Number>& visit) {
  Cases<Number> cases(budget);
  cases.add({recipe.start, recipe.count}, Number(1));
  for (std::size_t i = 0; i + 1 < recipe.stages.size(); ++i) {
    const Stage& stage = recipe.stages[i];
    Cases<Number> next(budget);
    Unsettled chained;
    chained.pool.reset(recipe.stages[i + 1].die);
    StageRunner<Number>(recipe, stage, budget).run(std::move(cases), [&](const Pool& pool, const Number& probability) {
      chained.to_roll = std::max<Word>(unless_overflow(pool.total(stage.totals.front())), 0);
      next.add(chained, probability);
    });
    cases = std::move(next);
  }
  StageRunner<Number>(recipe, recipe.stages.back(), budget).run(std::move(cases), visit);
}

void read_totals(const Recipe& recipe, const Pool& pool, Words& totals) {
  totals.clear();
  for (const Score& score : recipe.stages.back().totals) {
    totals.push_back(unless_overflow(pool.total(score)));
  }
}

template void for_each_pool(const Recipe&, Budget&, const VisitPool<double>&);
template void for_each_pool(const Recipe&, Budget&, const VisitPool<mpq_class>&);

}  // namespace drillbook::dice
