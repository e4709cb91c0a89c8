#include "tools/ask/play.h"

#include <chrono>

#include "tools/ask/expectations.h"
#include "tools/ask/prepare.h"

namespace drillbook::ask {
namespace {

// The search yields only a hint, so it may be bounded in time.
constexpr std::uint64_t most_seeds_tried = 1'000'000;
constexpr auto longest_search = std::chrono::seconds(1);

Expectations expectations_of(const Lowered& lowered, const Limits& limits, const Watcher& watcher) {
  require_sound(lowered.program);
  return {lowered.program, limits, solver_options(Method::Kind::fractions, limits, watcher)};
}

/// Not so for the solver's own limits, nor for a run so long that to repeat it would tell nothing.
bool is_worth_replaying(Fault::Kind kind) {
  return kind != Fault::Kind::too_many_states && kind != Fault::Kind::too_much_memory &&
         kind != Fault::Kind::never_ends && kind != Fault::Kind::too_many_steps && kind != Fault::Kind::interrupted;
}

}  // namespace

Played play(const Lowered& lowered, const Sources& sources, const Limits& limits, const Dice& dice,
            const Telling& telling) {
  Expectations expectations = expectations_of(lowered, limits, telling.watcher);
  Narrator narrator(lowered.legend, sources, expectations.lookup(), telling.most_lines);
  sample::RunOptions options = expectations.run_options();
  options.seed = dice.seed;
  options.script = dice.script;
  options.listener = &narrator;
  const sample::RunResult run = sample::Interpreter(lowered.program, limits).run(options);
  if (run.fault) {
    return {narrator.story(), Failure{lowered.legend.explain(*run.fault, limits, expectations.lookup()), run.fault}};
  }
  return {narrator.story(), lowered.legend.read_outcome(run.outcome, expectations.lookup())};
}

Played play_example(const Lowered& lowered, const Sources& sources, const Limits& limits, const Telling& telling) {
  return play(lowered, sources, limits, {.script = Words{}}, telling);
}

std::optional<std::uint64_t> find_seed(const Lowered& lowered, const Sources& sources, const Limits& limits,
                                       const Failure& failure) {
  if (!failure.fault || !is_worth_replaying(failure.fault->kind)) {
    return std::nullopt;
  }
  Expectations expectations = expectations_of(lowered, limits, {});
  sample::Interpreter interpreter(lowered.program, limits);
  sample::RunOptions options = expectations.run_options();
  const auto deadline = std::chrono::steady_clock::now() + longest_search;
  for (options.seed = 1; options.seed <= most_seeds_tried && std::chrono::steady_clock::now() < deadline;
       ++options.seed) {
    if (const auto fault = interpreter.run(options).fault) {
      const Diagnostic met = lowered.legend.explain(*fault, limits, expectations.lookup());
      // A query is a new file each time that it is lowered, so its spans cannot be compared.
      if (met.code == failure.diagnostic.code && sources.text(met.span) == sources.text(failure.diagnostic.span)) {
        return options.seed;
      }
    }
  }
  return std::nullopt;
}

}  // namespace drillbook::ask
