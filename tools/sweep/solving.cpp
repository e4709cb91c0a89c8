#include "tools/sweep/solving.h"

#include "tools/ask/answer.h"
#include "tools/ask/crew.h"
#include "tools/ask/prepare.h"
#include "tools/sweep/inputs.h"

namespace drillbook::sweep {
namespace {

/// About what it costs to optimise the program again for one cell, after which that cell is solved much faster.
constexpr std::int64_t work_before_specialising = 4'000'000;

ask::Solved solve_for(const ask::Puzzle& puzzle, const Words& inputs) {
  const auto& [optimised, as_lowered, limits, kind] = puzzle;
  ask::Solved solved = ask::solve(with_inputs(optimised, inputs), limits, {kind}, work_before_specialising);
  if (!ask::is_solver_limit(solved)) {
    return solved;
  }
  return ask::solve(ask::optimised(with_inputs(as_lowered, inputs), limits), limits, {kind});
}

}  // namespace

void solve_parts(const ask::Puzzle& puzzle, const sample::Job& job, const ask::Parts<ask::Solved>& parts) {
  ask::do_tasks(
      parts.count, job.threads,
      [&](std::size_t part) {
        if (job.stop == nullptr || !*job.stop) {
          parts.take(part, solve_for(puzzle, parts.at(part).inputs));
        }
      },
      [&](std::size_t done) {
        if (job.progress) {
          job.progress(job.trials * done / parts.count);
        }
      });
}

}  // namespace drillbook::sweep
