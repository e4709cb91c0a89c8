#include "compiler/optimise/optimise.h"

#include <utility>

#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/specialise.h"
#include "compiler/optimise/survey.h"

namespace drillbook {
namespace {

using namespace optimiser;

// Inlining everything is kept if it leaves no more instructions than this, or than there were.
constexpr std::size_t inlining_budget = 8'000;
constexpr int most_rounds = 6;
// Each round of a battle takes half a second, and later ones gain it next to nothing.
constexpr int rounds_for_a_battle = 2;

void clean(Program& program) {
  remove_dead_code(program);
  tidy_control(program);
  compact(program);
}

/// Each round may open the way for another: flattened branches make algebra possible, and fusion leaves dead code.
std::optional<Program> improve(const Program& program, const Limits& limits, Inlining inlining) {
  auto improved = specialise(program, limits, inlining);
  if (improved) {
    clean(*improved);
    flatten_branches(*improved);
    distribute_totals(*improved);
    gather_totals(*improved);
    fuse_draws(*improved);
    rank_dice(*improved);
  }
  return improved;
}

std::size_t count_copies(const Program& program) {
  std::size_t copies = 0;
  for_each_in_program(program, [&](const Instruction& instruction) { copies += is<Copy>(instruction) ? 1 : 0; });
  return copies;
}

Program improve_until_settled(Program program, const Limits& limits, Inlining inlining) {
  const std::size_t allowed =
      std::max(count_instructions(program), std::min(inlining_budget, static_cast<std::size_t>(limits.instructions)));

  std::pair<std::size_t, std::size_t> shape;
  const int rounds = inlining == Inlining::thrifty ? rounds_for_a_battle : most_rounds;
  for (int round = 0; round < rounds;) {
    auto improved = improve(program, limits, inlining);
    const std::size_t new_size = improved ? count_instructions(*improved) : SIZE_MAX;
    if (new_size > allowed && inlining == Inlining::everything) {
      inlining = Inlining::thrifty;
      continue;
    }
    if (!improved || new_size > std::max(allowed, static_cast<std::size_t>(limits.instructions))) {
      break;
    }
    program = std::move(*improved);
    // A copy that a pass has left behind is a sign that the next round has something to do.
    if (const auto new_shape = std::pair(new_size, count_copies(program));
        std::exchange(shape, new_shape) == new_shape) {
      break;
    }
    ++round;
  }
  return program;
}

bool is_for_interpreter_only(const Program& program) {
  bool found = false;
  for_each_in_program(program, [&](const Instruction& instruction) {
    found = found || is<ScriptDice>(instruction) || is<Expectation>(instruction) || is<ComputeFraction>(instruction);
  });
  return found;
}

}  // namespace

Program optimise(Program program, const Limits& limits, Notes notes) {
  if (is_for_interpreter_only(program)) {
    return program;
  }
  run_unattended(program, notes == Notes::keep);
  tidy_control(program);
  compact(program);
  // A program that keeps its notes is a whole battle, which is never small enough to be worth inlining whole.
  program = improve_until_settled(std::move(program), limits,
                                  notes == Notes::keep ? Inlining::thrifty : Inlining::everything);
  clean(program);
  coalesce_copies(program);
  localise_globals(program);
  compact(program);
  for_each_in_program(program, [](Instruction& instruction) { instruction.site = marked(instruction.site, false); });
  return program;
}

}  // namespace drillbook
