// Unrolls a short Count where that makes positions in lists literal or costs next to nothing, and a small Loop that is
// sure to end within a few trips, which can then go if nothing needs it.
#include <utility>

#include "compiler/optimise/context.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

constexpr Wide most_trips = 100;
constexpr Word most_loop_trips = 5;

// In instructions emitted, many of which will prove dead.
constexpr std::size_t allowance_for_lists = 3000;
constexpr std::size_t allowance_for_loops = 100;
constexpr std::size_t plain_allowance = 12;

/// Whether the body grows a list, or reaches into one at a place that depends on the counter.
bool steps_through_list(Context& context, const Count& count) {
  std::unordered_set<VariableId> dependent{count.counter};
  bool found = false;
  for_each_instruction(count.body, [&](const Instruction& instruction) {
    context.spend(1);
    const auto depends = [&](Operand word) { return word.is_variable() && dependent.contains(word.variable()); };
    std::visit(
        [&]<class Op>(const Op& op) {
          if constexpr (is_one_of<Op, Get, Set>) {
            found |= depends(op.position);
          } else if constexpr (is_one_of<Op, Slice>) {
            found |= depends(op.begin) || depends(op.end);
          } else if constexpr (is_one_of<Op, Append>) {
            found = true;
          } else if constexpr (is_one_of<Op, Copy, Compute, Select>) {
            for_each_variable_read(instruction, [&](VariableId read) {
              if (depends(read)) {
                dependent.insert(op.to);
              }
            });
          }
        },
        instruction.op);
  });
  return found;
}

void walk_trip(Context& context, const Block& body, Word trip) {
  // What the first trip learns of inner loops still serves if this is not unrolled after all.
  const std::uint64_t outer_path = trip == 0 ? context.call_path : context.enter_copy(static_cast<std::uint64_t>(trip));
  walk(context, body);
  context.call_path = outer_path;
}

}  // namespace

std::optional<Block> try_to_unroll(Context& context, const Loop& loop) {
  if (!context.is_patient() || context.too_long_to_unroll.contains(&loop.body)) {
    return std::nullopt;
  }
  const Checkpoint start = context.checkpoint();
  const auto is_small = [&] { return context.emitted - start.emitted <= allowance_for_loops; };
  Block unrolled;
  Block* const outer = std::exchange(context.block, &unrolled);
  for (Word trip = 0; trip < most_loop_trips && context.is_reachable && is_small() && context.is_patient(); ++trip) {
    walk_trip(context, loop.body, trip);
  }
  context.block = outer;
  if (!context.is_reachable) {
    return unrolled;
  }
  context.too_long_to_unroll.insert(&loop.body);
  context.roll_back(start);
  return std::nullopt;
}

bool try_to_unroll(Context& context, const Count& count, Word first, Word last) {
  const Wide trips = Wide{last} - first + 1;
  if (trips > 1 && (trips > most_trips || !context.is_patient() || context.too_long_to_unroll.contains(&count.body))) {
    return false;
  }
  const Checkpoint start = context.checkpoint();
  std::optional<bool> is_for_lists;
  for (Word trip = 0; trip < trips && context.is_reachable; ++trip) {
    context.bind(count.counter, first + trip);
    walk_trip(context, count.body, trip);
    const Wide expected = (context.emitted - start.emitted) * trips / (trip + 1);
    if (trips == 1 || (expected <= plain_allowance && context.is_patient())) {
      continue;
    }
    if (!is_for_lists) {
      is_for_lists = context.is_patient() && steps_through_list(context, count);
    }
    if (!*is_for_lists || expected > allowance_for_lists || !context.is_patient()) {
      context.too_long_to_unroll.insert(&count.body);
      context.block->clear();
      context.roll_back(start);
      return false;
    }
  }
  return true;
}

}  // namespace drillbook::optimiser
