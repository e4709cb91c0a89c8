#include "tools/sweep/plan.h"

#include <algorithm>
#include <utility>

#include "compiler/lower/messages.h"
#include "tools/ask/interruption.h"
#include "tools/ask/prepare.h"
#include "tools/ask/trials.h"
#include "tools/sweep/binding.h"
#include "tools/sweep/crew.h"
#include "tools/sweep/inputs.h"

namespace drillbook::sweep {
namespace {

using Kind = ask::Method::Kind;

/// About what it costs to optimise the program again for one cell, after which that cell is solved much faster.
constexpr std::int64_t work_before_specialising = 4'000'000;

/// Of the trials that a single question would get.
std::uint64_t usual_cell_trials(std::uint64_t alone, std::size_t cells) {
  constexpr std::size_t many_cells = 1000;
  constexpr std::uint64_t fewest = 100;
  return std::max(fewest, alone / (cells > many_cells ? 100 : 10));
}

void sample_cells(const Plan& plan, const std::vector<std::size_t>& waiting, const ask::Method& method,
                  std::vector<Cell>& cells) {
  // The engine's name is known only afterwards.
  const auto run = [&](const sample::Engine& engine, sample::Job job) {
    const std::uint64_t trials = method.trials.value_or(usual_cell_trials(job.trials, cells.size()));
    const bool is_done = repeat_job(waiting.size(), job, [&](std::size_t task, sample::Job part) {
      part.trials = trials;
      part.inputs = inputs_of(plan.axes, waiting[task]);
      cells[waiting[task]] =
          cell_of(ask::read_trials(plan.lowered, plan.limits, method, {.samples = run_trials(engine, part)}));
    });
    return is_done ? sample::Samples{} : sample::Samples{.fault = Fault{Fault::Kind::interrupted}};
  };
  ask::Method watched = method;
  if (method.watcher) {
    watched.watcher = [&](const ask::Progress& trials) {
      const double share = static_cast<double>(trials.done) / static_cast<double>(trials.total);
      const auto done = static_cast<std::uint64_t>(share * static_cast<double>(waiting.size()));
      method.watcher({ask::Progress::Stage::solving, done, waiting.size()});
    };
  }
  const ask::Trials taken = ask::sample_optimised(plan.program, plan.limits, watched, run);
  for (const std::size_t cell : waiting) {
    if (!taken.refusal.empty()) {
      cells[cell] = {ask::read_trials(plan.lowered, plan.limits, method, taken)};
    } else if (auto* odds = std::get_if<ask::Odds>(&cells[cell].answer)) {
      odds->sampling->engine = taken.engine;
    }
  }
}

}  // namespace

std::optional<Plan> plan_grid(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query) {
  auto lowered = lower_grid(compilation, axes, query);
  if (!lowered) {
    return std::nullopt;
  }
  ir::Program program = ask::runnable(*lowered, compilation.limits);
  warn_of_idle_axes(program, axes, compilation.diagnostics);
  protect_inputs(program);
  return Plan{axes, compilation.limits, std::move(*lowered), std::move(program)};
}

std::optional<ask::Answer> solve_cell(const Plan& plan, std::size_t cell, const ask::Method& method) {
  const Lowered& lowered = plan.lowered;
  if (method.kind == Kind::sampled && !lowered.needs_interpreter) {
    return std::nullopt;
  }
  const Words inputs = inputs_of(plan.axes, cell);
  const ir::Program program = with_inputs(plan.program, inputs);
  if (lowered.needs_interpreter) {
    return ask::answer(lowered, program, plan.limits, method);
  }
  ask::Answer answer = ask::solve(lowered, program, plan.limits, method, work_before_specialising);
  if (ask::is_solver_limit(answer)) {
    answer =
        ask::solve(lowered, ask::optimised(with_inputs(lowered.program, inputs), plan.limits), plan.limits, method);
  }
  if (method.kind == Kind::exact_if_quick && ask::is_solver_limit(answer)) {
    return std::nullopt;
  }
  return answer;
}

std::vector<Cell> answer_plan(const Plan& plan, const ask::Method& method) {
  std::vector<Cell> cells(cell_count(plan.axes));
  const ask::Interruptible interruptible(method.heeds_ctrl_c);
  ask::Method unwatched = method;
  unwatched.watcher = nullptr;
  unwatched.heeds_ctrl_c = false;
  do_tasks(
      cells.size(), method.threads,
      [&](std::size_t cell) {
        if (auto answer = ask::interruption() ? std::nullopt : solve_cell(plan, cell, unwatched)) {
          cells[cell] = cell_of(std::move(*answer));
        }
      },
      [&](std::size_t done) {
        if (method.watcher) {
          method.watcher({ask::Progress::Stage::solving, done, cells.size()});
        }
      });
  std::vector<std::size_t> waiting;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const auto* odds = std::get_if<ask::Odds>(&cells[cell].answer);
    if (odds != nullptr && odds->outcomes.empty()) {
      waiting.push_back(cell);
      cells[cell] = {not_reached(plan.lowered, plan.limits)};
    }
  }
  if (!waiting.empty() && !ask::interruption()) {
    sample_cells(plan, waiting, method, cells);
  }
  return cells;
}

ask::Failure not_reached(const Lowered& lowered, const Limits& limits) {
  return {lowered.legend.explain({Fault::Kind::interrupted}, limits)};
}

Cell cell_of(ask::Answer answer) {
  const auto* failure = std::get_if<ask::Failure>(&answer);
  const auto says = [&](const Message& message) { return failure->diagnostic.code == message.code; };
  const bool is_refused =
      failure != nullptr && (says(drillbook::messages::requirement_failed) ||
                             says(drillbook::messages::rule_not_allowed) || says(drillbook::messages::lacks_profile));
  return {std::move(answer), is_refused};
}

}  // namespace drillbook::sweep
