#include "runtime/dice/distribution.h"

#include "runtime/dice/independent.h"
#include "runtime/dice/mixture.h"
#include "runtime/dice/pools.h"

namespace drillbook::dice {
namespace {

template <class Number>
Distribution<Number> totals_of_pools(const Recipe& recipe, Budget& budget) {
  Mixture<Words, Number> outcomes(budget);
  Words totals;
  for_each_pool<Number>(recipe, budget, [&](const Pool& pool, const Number& probability) {
    budget.spend(pool.groups().size() * recipe.stages.back().totals.size());
    read_totals(recipe, pool, totals);
    outcomes.add(totals, totals.size(), probability);
  });
  Distribution<Number> distribution;
  for (const auto& [outcome, probability] : outcomes) {
    distribution.probabilities.push_back(probability);
    distribution.totals.insert(distribution.totals.end(), outcome.begin(), outcome.end());
  }
  return distribution;
}

}  // namespace

template <class Number>
Distribution<Number> totals_of(const Recipe& recipe, Budget& budget) {
  auto direct = independent_totals<Number>(recipe, budget);
  if (!direct) {
    return totals_of_pools<Number>(recipe, budget);
  }
  return {Algebra<Number>(budget).probabilities(direct->series), std::move(direct->totals)};
}

template <class Number>
std::optional<Distribution<Number>> distribution_of(const ir::Program& program, const ir::Draw& draw,
                                                    std::span<const ir::Word> operands, const Limits& limits,
                                                    std::int64_t budget) {
  try {
    Budget allowance(budget, limits.solver_bytes);
    return totals_of<Number>(Recipe(program, draw, operands, nullptr, limits), allowance);
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

template Distribution<double> totals_of(const Recipe&, Budget&);
template Distribution<mpq_class> totals_of(const Recipe&, Budget&);
template std::optional<Distribution<double>> distribution_of(const ir::Program&, const ir::Draw&,
                                                             std::span<const ir::Word>, const Limits&, std::int64_t);
template std::optional<Distribution<mpq_class>> distribution_of(const ir::Program&, const ir::Draw&,
                                                                std::span<const ir::Word>, const Limits&, std::int64_t);

}  // namespace drillbook::dice
