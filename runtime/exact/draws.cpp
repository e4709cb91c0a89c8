#include "runtime/exact/draws.h"

#include "runtime/dice/cost.h"
#include "runtime/dice/distribution.h"
#include "runtime/dice/pools.h"
#include "runtime/exact/walker.h"

// An outcome is a draw's totals, and then its pool if it has an output.

namespace drillbook::exact {
namespace {

/// What is remembered is all forgotten once it takes this part of the memory.
constexpr double remembered_share = 1.0 / 8;
constexpr double new_draw_work = 400;

std::span<const sample::Slot> operand_slots(const sample::Machine& machine, const ir::Draw& draw) {
  return std::span(machine.detail().reads).subspan(draw.input ? 1 : 0);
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
  for (const sample::Slot slot : operand_slots(machine, draw)) {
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
  dice::Recipe recipe(*machine.code.program, draw, WordSpan(key_).subspan(1, operand_slots(machine, draw).size()),
                      draw.input ? &machine.pools[sample::slot_of(*draw.input)] : nullptr, machine.limits);
  if (boundaries != nullptr) {
    recipe.stages.back().later_boundaries = *boundaries;
  }
  Crowd<Number> outcomes(budget_);
  if (draw.output) {
    Words outcome;
    dice::for_each_pool<Number>(recipe, budget_, [&](const sample::Pool& pool, const Number& probability) {
      dice::read_totals(recipe, pool, outcome);
      append_pool(pool, outcome);
      outcomes.add(outcome, to_mass(probability), certainty<Number>());
    });
  } else {
    const dice::Distribution<Number> totals = dice::totals_of<Number>(recipe, budget_);
    for (std::size_t i = 0; i < totals.probabilities.size(); ++i) {
      outcomes.add(WordSpan(totals.totals).subspan(i * draw.totals.size(), draw.totals.size()),
                   to_mass(totals.probabilities[i]), certainty<Number>());
    }
  }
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
