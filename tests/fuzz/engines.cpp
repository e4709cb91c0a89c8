// Rules that pass the checker, through lowering and the optimiser to every engine. The engines must agree.
#include <cmath>

#include "compiler/jit/jit.h"
#include "runtime/exact/enumerate.h"
#include "tests/fuzz/target.h"
#include "tools/ask/expectations.h"
#include "tools/ask/prepare.h"

namespace drillbook::fuzz {
namespace {

using Fractions = exact::Outcomes<mpq_class>;
using Solution = exact::Solution<mpq_class>;

constexpr std::size_t most_jobs = 3;
constexpr std::int64_t most_dice_enumerated = 300;
constexpr std::int64_t solver_work = 300'000;
constexpr unsigned inputs_per_jit = 16;  // LLVM takes longer than all the rest.

/// The optimiser changes what a run spends, so a limit that one method meets says nothing of another.
bool is_limit(const Fault& fault) {
  using enum Fault::Kind;
  return fault.kind == too_many_steps || fault.kind == too_many_dice || fault.kind == too_many_items ||
         fault.kind == too_many_states || fault.kind == too_much_memory;
}

template <class Number>
bool is_settled(const exact::Solution<Number>& solution) {
  return !std::holds_alternative<Fault>(solution) || !is_limit(std::get<Fault>(solution));
}

/// Where runs can fault in several ways, each method may come upon a different one first.
void require_same_odds(const Solution& one, const Solution& other, const std::string& methods) {
  if (is_settled(one) && is_settled(other)) {
    require(one.index() == other.index(), methods + " agree on whether a run can fault");
    require(one.index() == 1 || std::get<Fractions>(one) == std::get<Fractions>(other), methods + " agree");
  }
}

void require_doubles_near(const ir::Program& program, const Fractions& fractions) {
  auto solved = exact::solve<double>(program, tight_limits, {.work = solver_work});
  if (!is_settled(solved)) {
    return;
  }
  auto* doubles = std::get_if<exact::Outcomes<double>>(&solved);
  require(doubles != nullptr && doubles->size() == fractions.size(), "doubles and fractions have the same outcomes");
  mpq_class total;
  for (const auto& [outcome, fraction] : fractions) {
    require(std::abs((*doubles)[outcome] - fraction.get_d()) < 1e-9, "doubles are near to fractions");
    total += fraction;
  }
  require(total == 1, "the odds add up to one");
}

void require_jit_agrees(const ir::Program& program, const sample::Job& job, const sample::Samples& expected,
                        unsigned lanes) {
  const jit::Compiled compiled = jit::compile(program, tight_limits, {.most_lanes = lanes, .lanes_at_once = true});
  if (!compiled.engine) {
    return;
  }
  const sample::Samples samples = sample::run_trials(*compiled.engine, job);
  require(samples.outcomes == expected.outcomes && samples.faulting_trial == expected.faulting_trial,
          "the JIT and the interpreter count the same");
  require(
      !samples.fault || (samples.fault->kind == expected.fault->kind && samples.fault->site == expected.fault->site),
      "the JIT and the interpreter meet the same fault");
}

void compare_engines(const Lowered& lowered, const Sources& sources, std::string_view input) {
  const ir::Program& plain = lowered.program;
  const ir::Program program = ask::optimised(plain, tight_limits);
  const sample::Job job{.trials = 48, .threads = 1};
  const sample::Samples samples = sample::run_trials(*sample::interpreting_engine(program, tight_limits), job);
  if (is_one_in(inputs_per_jit, input)) {
    require_jit_agrees(program, job, samples, is_one_in(2 * inputs_per_jit, input) ? 16 : 0);
  }

  const Solution solved = exact::solve<mpq_class>(program, tight_limits, {.work = solver_work});
  if (const auto* odds = std::get_if<Fractions>(&solved)) {
    require(!samples.fault || is_limit(*samples.fault), "the solver meets any fault that a trial does");
    for (const auto& [outcome, count] : samples.outcomes) {
      require(odds->contains(outcome), "a sampled outcome has a chance");
      to_text(lowered.legend.read_outcome(outcome));
    }
    require_doubles_near(program, *odds);
  } else {
    rendered({lowered.legend.explain(std::get<Fault>(solved), tight_limits)}, sources);
  }
  if (!is_settled(solved)) {
    return;
  }
  const Solution listed = exact::enumerate(plain, tight_limits, {}, most_dice_enumerated);
  if (is_settled(listed)) {
    require_same_odds(solved, listed, "the solver and enumeration");
  } else {
    require_same_odds(solved, exact::solve<mpq_class>(plain, tight_limits, {.work = solver_work}),
                      "the optimised and the plain program");
  }
}

/// The interpreter alone can run scripted dice, `chance` and `mean`.
void run_once(const Lowered& lowered, const Sources& sources) {
  ask::require_sound(lowered.program);
  ask::Expectations expectations(lowered.program, tight_limits, {.work = solver_work});
  const sample::RunResult result = sample::Interpreter(lowered.program, tight_limits).run(expectations.run_options());
  if (result.fault) {
    rendered({lowered.legend.explain(*result.fault, tight_limits, expectations.lookup())}, sources);
  } else {
    to_text(lowered.legend.read_outcome(result.outcome, expectations.lookup()));
  }
}

}  // namespace

bool fuzz_engines(std::string_view input) {
  Compilation compilation;
  compilation.limits = tight_limits;
  if (!compilation.load(scratch_request(write_scratch("game.drill", input)))) {
    return false;
  }
  for (std::size_t i = 0; i < std::min(most_jobs, compilation.questions().size()); ++i) {
    const auto lowered = compilation.lower_question(i, Narration::off);
    require_told(lowered.has_value(), compilation);
    if (lowered && !lowered->needs_interpreter) {
      compare_engines(*lowered, compilation.sources, input);
    }
    if (lowered && (lowered->needs_interpreter || is_one_in(3, input))) {
      if (const auto narrated = compilation.lower_question(i, Narration::on)) {
        run_once(*narrated, compilation.sources);
      }
    }
  }
  for (std::size_t i = 0; i < std::min(most_jobs, compilation.examples().size()); ++i) {
    const auto lowered = compilation.lower_example(i);
    require_told(lowered.has_value(), compilation);
    if (lowered) {
      run_once(*lowered, compilation.sources);
    }
  }
  return true;
}

}  // namespace drillbook::fuzz
