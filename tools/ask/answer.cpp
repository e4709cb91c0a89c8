#include "tools/ask/answer.h"

#include <algorithm>
#include <utility>

#include "runtime/exact/enumerate.h"
#include "tools/ask/expectations.h"
#include "tools/ask/interruption.h"
#include "tools/ask/messages.h"
#include "tools/ask/precision.h"
#include "tools/ask/prepare.h"
#include "tools/ask/trials.h"

namespace drillbook::ask {
namespace {

/// Enumeration counts dice, not the solver's units of work.
constexpr std::int64_t work_per_enumerated_die = 200;

template <class Number>
Solved solved_from(exact::Solution<Number> solution) {
  return std::visit([](auto& found) { return Solved(std::move(found)); }, solution);
}

class Answerer {
 public:
  Answerer(const Lowered& lowered, const ir::Program& program, const Limits& limits, const Method& method)
      : lowered_(lowered),
        limits_(limits),
        method_(method),
        program_(program),
        expectations_(program_, limits, solver_options(Method::Kind::fractions, limits, method.watcher)) {}

  Solved solve() {
    if (!lowered_.needs_interpreter) {
      return ask::solve(program_, limits_, method_);
    }
    const std::int64_t most_dice = solver_options(method_.kind, limits_, {}).work / work_per_enumerated_die;
    return solved_from<mpq_class>(exact::enumerate(program_, limits_, expectations_.run_options(), most_dice));
  }

  Answer read(const Solved& solved) const {
    if (const auto* fault = std::get_if<Fault>(&solved)) {
      return explain(*fault);
    }
    const auto to_chance = [&](const auto& weight) { return this->chance_of(weight); };
    const auto* fractions = std::get_if<exact::Outcomes<mpq_class>>(&solved);
    return fractions != nullptr ? gather(*fractions, to_chance)
                                : gather(std::get<exact::Outcomes<double>>(solved), to_chance);
  }

  Answer sample() {
    const auto margin_of = [&](const sample::Samples& samples) {
      return widest_margin(std::get<Odds>(read(Trials{.samples = samples})));
    };
    const JobRunner run = [&](const Rig& rig, const sample::Job& job) {
      return method_.within ? sample_within(*method_.within, rig, job, margin_of) : rig.run(job);
    };
    return read(lowered_.needs_interpreter ? sample_with_expectations(program_, limits_, method_, expectations_, run)
                                           : sample_optimised(program_, limits_, method_, run));
  }

  Answer read(const Trials& trials) const {
    const auto& [engine, samples, refusal] = trials;
    if (!refusal.empty()) {
      return Failure{make_diagnostic(messages::engine_refused, {}, {refusal})};
    }
    if (samples.fault && !is_cut_short(samples)) {
      return explain(*samples.fault);
    }
    Odds odds = gather(samples.outcomes, [](std::uint64_t count) { return Chance{.count = count}; });
    for (Outcome& outcome : odds.outcomes) {
      outcome.chance.probability = static_cast<double>(outcome.chance.count) / static_cast<double>(samples.trials);
    }
    odds.sampling = {engine, samples.trials, method_.seed, method_.kind != Method::Kind::sampled};
    return odds;
  }

 private:
  Failure explain(const Fault& fault) const {
    return {lowered_.legend.explain(fault, limits_, expectations_.lookup()), fault};
  }

  static Chance chance_of(double probability) { return {std::min(probability, 1.0)}; }

  Chance chance_of(const mpq_class& fraction) const {
    return {nearest_double(fraction), method_.kind == Method::Kind::fractions ? std::optional(fraction) : std::nullopt};
  }

  template <class Weighted, class ToChance>
  Odds gather(const Weighted& outcomes, const ToChance& to_chance) const {
    const Legend& legend = lowered_.legend;
    const FractionLookup fractions = expectations_.lookup();
    Odds odds{.measure = measure_of(legend), .assumptions = lowered_.assumptions};
    odds.outcomes.reserve(outcomes.size());
    for (const auto& [words, weight] : outcomes) {
      odds.outcomes.push_back({legend.read_outcome(words, fractions), to_chance(weight)});
    }
    merge_outcomes(odds.outcomes);
    return odds;
  }

  const Lowered& lowered_;
  const Limits& limits_;
  const Method& method_;
  const ir::Program& program_;
  Expectations expectations_;
};

}  // namespace

ir::Program runnable(const Lowered& lowered, const Limits& limits) {
  if (!lowered.needs_interpreter) {
    return optimised(lowered.program, limits);
  }
  require_sound(lowered.program);
  return lowered.program;
}

Answer answer(const Lowered& lowered, const Limits& limits, const Method& method) {
  return answer(lowered, runnable(lowered, limits), limits, method);
}

Answer answer(const Lowered& lowered, const ir::Program& program, const Limits& limits, const Method& method) {
  Answerer answerer(lowered, program, limits, method);
  if (method.kind != Method::Kind::sampled) {
    const Solved solved = answerer.solve();
    if (method.kind != Method::Kind::exact_if_quick || !is_solver_limit(solved)) {
      return answerer.read(solved);
    }
  }
  return answerer.sample();
}

Solved solve(const ir::Program& program, const Limits& limits, const Method& method,
             std::optional<std::int64_t> most_work) {
  exact::Options options = solver_options(method.kind, limits, method.watcher);
  options.work = std::min(options.work, most_work.value_or(options.work));
  if (method.kind == Method::Kind::fractions) {
    return solved_from<mpq_class>(exact::solve<mpq_class>(program, limits, options));
  }
  return solved_from<double>(exact::solve<double>(program, limits, options));
}

bool is_solver_limit(const Solved& solved) {
  const auto* fault = std::get_if<Fault>(&solved);
  return fault != nullptr &&
         (fault->kind == Fault::Kind::too_many_states || fault->kind == Fault::Kind::too_much_memory);
}

Answer read_solved(const Lowered& lowered, const Limits& limits, const Method& method, const Solved& solved) {
  return Answerer(lowered, lowered.program, limits, method).read(solved);
}

Answer read_trials(const Lowered& lowered, const Limits& limits, const Method& method, const Trials& trials) {
  return Answerer(lowered, lowered.program, limits, method).read(trials);
}

}  // namespace drillbook::ask
