#include "runtime/exact/draws.h"

#include <algorithm>

#include "runtime/dice/cost.h"
#include "runtime/dice/independent.h"
#include "runtime/dice/pools.h"
#include "runtime/exact/walker.h"

// An outcome is a draw's totals, and then its pool if it has an output.

namespace drillbook::exact {
namespace {

/// What is remembered is all forgotten once it takes this part of the memory.
constexpr double remembered_share = 1.0 / 8;
constexpr double new_draw_work = 400;

void add_totals(const dice::WeightedTotals<double>& found, Crowd<double>& outcomes, Budget& budget) {
  const std::vector<double> chances = dice::Algebra<double>(budget).probabilities(found.series);
  for (std::size_t i = 0; i < chances.size(); ++i) {
    outcomes.add(found.totals_at(i), chances[i], 1);
  }
}

/// The weights stay over their one denominator, less what they all have in common with it.
void add_totals(const dice::WeightedTotals<mpq_class>& found, Crowd<mpq_class>& outcomes, Budget& budget) {
  mpz_class common = found.series.scale;
  for (auto weight = found.series.weights.begin(); weight != found.series.weights.end() && common != 1; ++weight) {
    budget.spend(dice::gcd_work(std::min(dice::limbs(common), dice::limbs(*weight))));
    common = gcd(common, *weight);
  }
  const Fraction unit{1, factorise(found.series.scale / common, budget)};
  Fraction whole;
  for (std::size_t i = 0; i < found.series.size(); ++i) {
    mpz_divexact(whole.numerator.get_mpz_t(), found.series.weights[i].get_mpz_t(), common.get_mpz_t());
    whole.reduced_limbs = dice::limbs(found.series.scale);
    outcomes.add(found.totals_at(i), whole, unit);
  }
}

}  // namespace

template <class Number>
const Crowd<Number>& Draws<Number>::outcomes(const sample::Machine& machine, Views& views) {
  if (known_bytes_ + keys_.bytes() > remembered_share * static_cast<double>(machine.limits.solver_bytes)) {
    keys_ = WordsTable(budget_);
    known_.clear();
    memory_.release();
    known_bytes_ = 0;
  }
  const auto& draw = machine.code.source<ir::Draw>(machine.address);
  key_.assign(1, machine.address);
  for (const sample::Slot slot : machine.code.draw_operands(machine.address)) {
    key_.push_back(machine.words[slot]);
  }
  if (draw.input) {
    append_pool(machine.pools[sample::slot_of(*draw.input)], key_);
  }
  const Words* boundaries = draw.output ? views.boundaries(sample::slot_of(*draw.output), machine) : nullptr;
  if (boundaries != nullptr) {
    key_.insert(key_.end(), boundaries->begin(), boundaries->end());
  }
  const auto [number, is_new] = keys_.insert(key_);
  if (is_new) {
    constexpr double overhead = sizeof(Crowd<Number>) + dice::tree_node_bytes;
    memory_.add(overhead);
    known_.push_back(work_out(machine, boundaries));
    known_bytes_ += overhead + known_.back().bytes();
  }
  return known_[number];
}

template <class Number>
Crowd<Number> Draws<Number>::work_out(const sample::Machine& machine, const Words* boundaries) {
  budget_.spend(new_draw_work);
  const auto& draw = machine.code.source<ir::Draw>(machine.address);
  dice::Recipe recipe(*machine.code.program, draw,
                      WordSpan(key_).subspan(1, machine.code.draw_operands(machine.address).size()),
                      draw.input ? &machine.pools[sample::slot_of(*draw.input)] : nullptr, machine.limits);
  if (boundaries != nullptr) {
    recipe.stages.back().later_boundaries = *boundaries;
  }
  Crowd<Number> outcomes(budget_);
  if (const auto found = draw.output ? std::nullopt : dice::independent_totals<Number>(recipe, budget_)) {
    add_totals(*found, outcomes, budget_);
    return outcomes;
  }
  Words outcome;
  dice::for_each_pool<Number>(recipe, budget_, [&](const sample::Pool& pool, const Number& probability) {
    budget_.spend(pool.groups().size() * draw.totals.size());
    dice::read_totals(recipe, pool, outcome);
    if (draw.output) {
      append_pool(pool, outcome);
    }
    outcomes.add(outcome, to_mass(probability), certainty<Number>());
  });
  outcomes.share_denominators();
  return outcomes;
}

void take_outcome(WordSpan outcome, sample::Machine& machine) {
  const auto& draw = machine.code.source<ir::Draw>(machine.address++);
  const ir::Word* next = outcome.data();
  for (const ir::Total& total : draw.totals) {
    machine.words[sample::slot_of(total.to)] = *next++;
  }
  if (draw.output) {
    read_pool(next, machine.pools[sample::slot_of(*draw.output)]);
  }
}

template class Draws<double>;
template class Draws<mpq_class>;

}  // namespace drillbook::exact
