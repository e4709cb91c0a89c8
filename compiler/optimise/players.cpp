#include "compiler/optimise/players.h"

#include "compiler/optimise/optimise.h"
#include "runtime/ir/walk.h"

namespace drillbook {
namespace {

using namespace ir;

/// Rolls a die with a side for each candidate.
Block choose_at_random(Program& program, const Choose& choose, Site site) {
  const VariableId face = program.add_variable(Storage::word);
  return {{Draw{.steps = {{Step::Kind::roll, 1, choose.count}}, .totals = {{face}}}, site},
          {Compute{choose.to, Operator::subtract, face, 1}, site}};
}

void seat_random_player(Program& program, Block& block, Word side) {
  Block seated;
  for (Instruction& instruction : block) {
    for_each_block(instruction, [&](Block& inner) { seat_random_player(program, inner, side); });
    if (const auto* choose = std::get_if<Choose>(&instruction.op)) {
      const VariableId is_theirs = program.add_variable(Storage::word);
      seated.push_back({Compute{is_theirs, Operator::equal, choose->chooser, side}, instruction.site});
      seated.push_back(
          {If{is_theirs, choose_at_random(program, *choose, instruction.site), {instruction}}, instruction.site});
    } else {
      seated.push_back(std::move(instruction));
    }
  }
  block = std::move(seated);
}

}  // namespace

Program optimise_battle(Program program, const std::array<Player, 2>& players, const Limits& limits) {
  for (Word side = 0; side < std::ssize(players); ++side) {
    for (Function& function : program.functions) {
      if (players[side] == Player::random) {
        seat_random_player(program, function.body, side);
      }
    }
  }
  return optimise(std::move(program), limits, Notes::keep);
}

}  // namespace drillbook
