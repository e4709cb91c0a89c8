#include "compiler/optimise/outline.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

using Place = Outline::Place;

// Paths times totals, for any one pool.
constexpr std::size_t most_copies = 64;
// Each sweep goes back through one meeting of paths.
constexpr int most_sweeps = 8;

bool can_distribute(Outline& outline, VariableId pool) {
  const auto& writers = outline.writers(pool);
  const auto& readers = outline.readers(pool);
  if (writers.size() < 2 || readers.empty() || writers.size() * readers.size() > most_copies) {
    return false;
  }
  const auto is_copy = [&](Place writer) { return outline.get<Copy>(writer) != nullptr; };
  const auto can_move_back = [&](Place reader) {
    if (reader < writers.back() || !outline.takes_only_totals(reader)) {
      return false;
    }
    bool can = is_marked_safe(*outline[reader].instruction);
    for_each_variable_read(*outline[reader].instruction, [&](VariableId read) {
      can = can && (read == pool || !any_between(outline.writers(read), writers.front(), reader + 1));
    });
    return can;
  };
  return std::all_of(writers.begin(), writers.end(), is_copy) &&
         std::all_of(readers.begin(), readers.end(), can_move_back);
}

void distribute(Program& program, Outline& outline, VariableId pool) {
  for (const Place reader : outline.readers(pool)) {
    const Site site = outline[reader].instruction->site;
    for (const Total& total : outline.get<Draw>(reader)->totals) {
      const VariableId merged = program.add_variable(Storage::word);
      for (const Place writer : outline.writers(pool)) {
        const VariableId from = outline.get<Copy>(writer)->from.variable();
        const VariableId part = program.add_variable(Storage::word);
        outline[writer].before.push_back({Draw{.input = from, .totals = {{part, total.scoring}}}, site});
        outline[writer].before.push_back({Copy{merged, part}, site});
      }
      outline[reader].before.push_back({Copy{total.to, merged}, site});
    }
    outline[reader].is_removed = true;
  }
  for (const Place writer : outline.writers(pool)) {
    outline[writer].is_removed = true;
  }
}

bool sweep(Program& program) {
  Outline outline(program);
  bool has_changed = false;
  for (std::size_t number = program.variables.size(); number-- > 0;) {
    const auto pool = static_cast<VariableId>(number);
    if (program[pool].storage == Storage::pool && program[pool].lifetime == Lifetime::local &&
        can_distribute(outline, pool)) {
      distribute(program, outline, pool);
      has_changed = true;
    }
  }
  if (has_changed) {
    outline.apply();
  }
  return has_changed;
}

}  // namespace

void distribute_totals(Program& program) {
  for (int sweeps = 0; sweeps < most_sweeps && sweep(program); ++sweeps) {
  }
}

}  // namespace drillbook::optimiser
