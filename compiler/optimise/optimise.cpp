#include "compiler/optimise/optimise.h"

#include <array>
#include <utility>
#include <vector>

#include "compiler/optimise/outcome_dice.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/specialise.h"
#include "compiler/optimise/survey.h"

namespace drillbook {
namespace {

using namespace optimiser;

// Inlining everything is kept if it leaves no more instructions than this, or than there were.
constexpr std::size_t inlining_budget = 8'000;
// Past both, it is not even tried. A fight inlines to about 10,000, a battle to over 100,000, and a grid grows little.
constexpr double sprawling_size = 60'000;
constexpr double sprawling_growth = 8;
constexpr int most_rounds = 6;
// Later rounds gain a battle next to nothing.
constexpr int rounds_for_a_battle = 2;

constexpr std::array<Word, 2> rooms_for_lists{4, 16};
// In selects, of which one slice or join takes the square of the room.
constexpr Word most_list_work = 4'000;
constexpr std::size_t largest_with_lists = 1'000;
constexpr std::size_t allowance_for_items = 150;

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
  const int rounds = inlining == Inlining::hasty ? rounds_for_a_battle : most_rounds;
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

/// Puts words in the place of all its lists, if they prove short enough.
Program dissolve_lists(Program program, const Limits& limits) {
  const auto list_work = static_cast<Word>(count_list_work(program));
  const std::size_t size = count_instructions(program);
  for (const Word room : rooms_for_lists) {
    if (list_work == 0 || list_work * room * room > most_list_work || size > largest_with_lists ||
        room > limits.list_items) {
      break;
    }
    Program padded = program;
    auto followed = fix_list_lengths(padded, room) ? improve(padded, limits, Inlining::everything) : std::nullopt;
    if (followed && !may_outgrow_room(*followed)) {
      padded = improve_until_settled(std::move(*followed), limits, Inlining::everything);
      clean(padded);
      const bool is_better =
          count_list_work(padded) == 0 && count_instructions(padded) <= 2 * size + allowance_for_items;
      return is_better ? padded : program;
    }
  }
  return program;
}

/// Loops become pools from the inside out, a level each round. Only then are draws merged, for a merged draw is final.
Program make_dice(Program program, const Limits& limits) {
  for (int round = 0; round < most_rounds; ++round) {
    Ranges ranges;
    auto changed = specialise(program, limits, Inlining::everything, &ranges);
    if (!changed) {
      break;
    }
    remove_dead_code(*changed);
    tidy_control(*changed);
    DiceMaker maker(*changed, ranges, limits);
    const bool has_pooled = pool_trips(maker) || count_loops(maker);
    if (has_pooled || merge_draws(maker)) {
      compact(*changed);
      program = improve_until_settled(std::move(*changed), limits, Inlining::everything);
    }
    if (!has_pooled) {
      break;
    }
  }
  return program;
}

/// As it would be with every call inlined and nothing folded. `sizes` remembers each function's.
double inlined_size(const Program& program, FunctionId function, std::vector<double>& sizes) {
  double& size = sizes[index(function)];
  if (size == 0) {
    size = 1;
    for_each_instruction(program[function].body, [&](const Instruction& instruction) {
      const auto* call = std::get_if<Call>(&instruction.op);
      size += call != nullptr ? inlined_size(program, call->function, sizes) : 1;
    });
  }
  return size;
}

Inlining inlining_for(const Program& program) {
  std::vector<double> sizes(program.functions.size());
  const double inlined = inlined_size(program, program.entry, sizes);
  const bool is_sprawling =
      inlined > sprawling_size && inlined > sprawling_growth * static_cast<double>(count_instructions(program));
  return is_sprawling ? Inlining::hasty : Inlining::everything;
}

bool is_for_interpreter_only(const Program& program) {
  bool found = false;
  for_each_in_program(program, [&](const Instruction& instruction) {
    found = found || is<ScriptDice>(instruction) || is<Expectation>(instruction) || is<ComputeFraction>(instruction);
  });
  return found;
}

}  // namespace

Program optimise(Program program, const Limits& limits, Notes notes, Reshaping reshaping) {
  if (is_for_interpreter_only(program)) {
    return program;
  }
  run_unattended(program, notes == Notes::keep);
  tidy_control(program);
  compact(program);
  const Inlining inlining = inlining_for(program);
  program = improve_until_settled(std::move(program), limits, inlining);
  clean(program);
  if (reshaping == Reshaping::allowed && program.functions.size() == 1 &&
      count_instructions(program) <= inlining_budget) {
    program = make_dice(dissolve_lists(std::move(program), limits), limits);
    clean(program);
  }
  coalesce_copies(program);
  localise_globals(program);
  compact(program);
  for_each_in_program(program, [](Instruction& instruction) { instruction.site = marked(instruction.site, false); });
  return program;
}

}  // namespace drillbook
