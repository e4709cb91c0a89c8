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

class Answerer {
 public:
  Answerer(const Lowered& lowered, const ir::Program& program, const Limits& limits, const Method& method)
      : lowered_(lowered),
        limits_(limits),
        method_(method),
        program_(program),
        expectations_(program_, limits, solver_options(Method::Kind::fractions, limits, method.watcher)) {}

  Answer solve(std::optional<std::int64_t> most_work = {}) {
    exact::Options options = solver_options(method_.kind, limits_, method_.watcher);
    options.work = std::min(options.work, most_work.value_or(options.work));
    if (lowered_.needs_interpreter) {
      const std::int64_t most_dice = options.work / work_per_enumerated_die;
      return read(exact::enumerate(program_, limits_, expectations_.run_options(), most_dice));
    }
    if (method_.kind == Method::Kind::fractions) {
      return read(exact::solve<mpq_class>(program_, limits_, options));
    }
    return read(exact::solve<double>(program_, limits_, options));
  }

  Answer sample() {
    const auto margin_of = [&](const sample::Samples& samples) {
      return widest_margin(std::get<Odds>(read({.samples = samples})));
    };
    const JobRunner run = [&](const sample::Engine& engine, const sample::Job& job) {
      return method_.within ? sample_within(*method_.within, engine, job, margin_of) : run_trials(engine, job);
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

  template <class Number>
  Answer read(const exact::Solution<Number>& solution) const {
    if (const auto* fault = std::get_if<Fault>(&solution)) {
      return explain(*fault);
    }
    return gather(std::get<exact::Outcomes<Number>>(solution), [&](const Number& weight) { return chance_of(weight); });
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
    Answer solved = answerer.solve();
    if (method.kind != Method::Kind::exact_if_quick || !is_solver_limit(solved)) {
      return solved;
    }
  }
  return answerer.sample();
}

Answer solve(const Lowered& lowered, const ir::Program& program, const Limits& limits, const Method& method,
             std::optional<std::int64_t> most_work) {
  return Answerer(lowered, program, limits, method).solve(most_work);
}

bool is_solver_limit(const Answer& answer) {
  const auto* failure = std::get_if<Failure>(&answer);
  return failure != nullptr && failure->fault &&
         (failure->fault->kind == Fault::Kind::too_many_states || failure->fault->kind == Fault::Kind::too_much_memory);
}

Answer read_trials(const Lowered& lowered, const Limits& limits, const Method& method, const Trials& trials) {
  return Answerer(lowered, lowered.program, limits, method).read(trials);
}

}  // namespace drillbook::ask
