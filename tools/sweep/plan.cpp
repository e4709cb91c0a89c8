#include "tools/sweep/plan.h"

#include <algorithm>
#include <utility>

#include "compiler/lower/messages.h"
#include "tools/ask/crew.h"
#include "tools/ask/interruption.h"
#include "tools/ask/trials.h"
#include "tools/sweep/binding.h"
#include "tools/sweep/inputs.h"
#include "tools/sweep/solving.h"

namespace drillbook::sweep {
namespace {

using Kind = ask::Method::Kind;

/// Of the trials that a single question would get.
std::uint64_t usual_cell_trials(std::uint64_t alone, std::size_t cells) {
  constexpr std::size_t many_cells = 1000;
  constexpr std::uint64_t fewest = 100;
  return std::max(fewest, alone / (cells > many_cells ? 100 : 10));
}

void sample_cells(const Plan& plan, const std::vector<std::size_t>& waiting, const ask::Method& method,
                  std::vector<Cell>& cells) {
  // The engine's name is known only afterwards.
  const auto run = [&](const ask::Rig& rig, const sample::Job& job) {
    const std::uint64_t trials = method.trials.value_or(usual_cell_trials(job.trials, cells.size()));
    rig.run(job, {waiting.size(),
                  [&](std::size_t part) { return ask::Part{inputs_of(plan.axes, waiting[part]), 0, trials}; },
                  [&](std::size_t part, sample::Samples samples) {
                    cells[waiting[part]] =
                        cell_of(ask::read_trials(plan.lowered, plan.limits, method, {.samples = std::move(samples)}));
                    return true;
                  }});
    return sample::Samples();
  };
  ask::Method watched = method;
  if (method.watcher) {
    watched.watcher = [&](const ask::Progress& trials) {
      const double share = static_cast<double>(trials.done) / static_cast<double>(trials.total);
      const auto done = static_cast<std::uint64_t>(share * static_cast<double>(waiting.size()));
      method.watcher({ask::Progress::Stage::solving, done, waiting.size()});
    };
  }
  const ask::Trials taken =
      ask::sample_optimised(plan.program, plan.limits, watched, run, ask::Keep::whole, waiting.size());
  for (const std::size_t cell : waiting) {
    if (!taken.refusal.empty()) {
      cells[cell] = {ask::read_trials(plan.lowered, plan.limits, method, taken)};
    } else if (auto* odds = std::get_if<ask::Odds>(&cells[cell].answer)) {
      odds->sampling->engine = taken.engine;
    }
  }
}

void tell_cells_done(const ask::Method& method, std::size_t done, std::size_t cells) {
  if (method.watcher) {
    method.watcher({ask::Progress::Stage::solving, done, cells});
  }
}

/// Leaves alone the cells that are to be sampled.
void solve_cells(const Plan& plan, const ask::Method& method, std::vector<Cell>& cells) {
  const ask::Puzzle puzzle{plan.program, plan.lowered.program, plan.limits, method.kind};
  const sample::Job job{.trials = cells.size(),
                        .threads = method.threads,
                        .progress = [&](std::uint64_t done) { tell_cells_done(method, done, cells.size()); },
                        .stop = &ask::interruption()};
  const ask::Parts<ask::Solved> parts{
      cells.size(), [&](std::size_t cell) { return ask::Part{inputs_of(plan.axes, cell)}; },
      [&](std::size_t cell, const ask::Solved& solved) {
        if (method.kind != Kind::exact_if_quick || !ask::is_solver_limit(solved)) {
          cells[cell] = cell_of(ask::read_solved(plan.lowered, plan.limits, method, solved));
        }
        return true;
      }};
  if (method.dispatcher) {
    method.dispatcher->solve(puzzle, job, parts);
  } else {
    solve_parts(puzzle, job, parts);
  }
}

/// For `chance` and `mean`, whose fractions are handles that mean nothing to another process.
void interpret_cells(const Plan& plan, const ask::Method& method, std::vector<Cell>& cells) {
  ask::Method unwatched = method;
  unwatched.watcher = nullptr;
  unwatched.heeds_ctrl_c = false;
  ask::do_tasks(
      cells.size(), method.threads,
      [&](std::size_t cell) {
        if (!ask::interruption()) {
          const ir::Program program = with_inputs(plan.program, inputs_of(plan.axes, cell));
          cells[cell] = cell_of(ask::answer(plan.lowered, program, plan.limits, unwatched));
        }
      },
      [&](std::size_t done) { tell_cells_done(method, done, cells.size()); });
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

std::vector<Cell> answer_plan(const Plan& plan, const ask::Method& method) {
  std::vector<Cell> cells(cell_count(plan.axes));
  const ask::Interruptible interruptible(method.heeds_ctrl_c);
  if (plan.lowered.needs_interpreter) {
    interpret_cells(plan, method, cells);
  } else if (method.kind != Kind::sampled) {
    solve_cells(plan, method, cells);
  }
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
