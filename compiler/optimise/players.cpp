#include "compiler/optimise/players.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "compiler/optimise/fold_opening.h"
#include "compiler/optimise/optimise.h"
#include "runtime/ir/search.h"
#include "runtime/ir/walk.h"

namespace drillbook {
namespace {

using namespace ir;

/// What takes the place of a side's decision.
using Seat = std::function<Block(const Choose&, Site)>;

/// Rolls a die with a side for each candidate.
Block choose_at_random(Program& program, const Choose& choose, Site site) {
  const VariableId face = program.add_variable(Storage::word);
  return {{Draw{.steps = {{Step::Kind::roll, 1, choose.count}}, .totals = {{face}}}, site},
          {Compute{choose.to, Operator::subtract, face, 1}, site}};
}

/// Writes the protocol of runtime/ir/search.h, around `imagine` in stdlib/battlefield/search.drill.
struct Searcher {
  Searcher(Program& program, FunctionId imagine, Word rollouts)
      : program(program),
        imagine(imagine),
        rollouts(rollouts),
        is_imagined(program.add_variable(Storage::word, Lifetime::global)) {}

  Block choose(const Choose& choose, Site site) const {
    const auto fresh = [&] { return program.add_variable(Storage::word); };
    const VariableId answers = fresh();
    const VariableId answer = fresh();
    const VariableId is_on_trial = fresh();
    Block begin_imagining{{Copy{is_imagined, 1}, site},
                          {Call{imagine, {choose.chooser}, {}}, site},
                          {Compute{answer, Operator::subtract, answer, choose.count}, site}};
    Block search{{Compute{answers, Operator::multiply, choose.count, 2}, site},
                 {Choose{answer, -rollouts, answers, choose.preferred}, site},
                 {Compute{is_on_trial, Operator::less_equal, choose.count, answer}, site},
                 {If{is_on_trial, std::move(begin_imagining), {}}, site},
                 {Copy{choose.to, answer}, site}};
    return {{If{is_imagined, {{Copy{choose.to, choose.preferred}, site}}, std::move(search)}, site}};
  }

  Program& program;
  FunctionId imagine;
  Word rollouts;
  VariableId is_imagined;
};

void seat_player(Program& program, Block& block, Word side, const Seat& seat) {
  Block seated;
  for (Instruction& instruction : block) {
    for_each_block(instruction, [&](Block& inner) { seat_player(program, inner, side, seat); });
    if (const auto* choose = std::get_if<Choose>(&instruction.op); choose != nullptr && !is_searched(*choose)) {
      const VariableId is_theirs = program.add_variable(Storage::word);
      seated.push_back({Compute{is_theirs, Operator::equal, choose->chooser, side}, instruction.site});
      seated.push_back({If{is_theirs, seat(*choose, instruction.site), {instruction}}, instruction.site});
    } else {
      seated.push_back(std::move(instruction));
    }
  }
  block = std::move(seated);
}

/// A decision that `imagine` itself reaches is left to doctrine: a call of `imagine` there would be a recursion.
void mark_reached(const Program& program, FunctionId function, std::vector<bool>& is_reached) {
  if (!is_reached[index(function)]) {
    is_reached[index(function)] = true;
    for_each_instruction(program[function].body, [&](const Instruction& instruction) {
      if (const auto* call = std::get_if<Call>(&instruction.op)) {
        mark_reached(program, call->function, is_reached);
      }
    });
  }
}

}  // namespace

Program optimise_battle(Program program, std::optional<FunctionId> imagine, const Players& players,
                        const Limits& limits) {
  std::optional<Searcher> searcher;
  std::vector<bool> is_part_of_imagining(program.functions.size());
  if (players.has(Player::search)) {
    mark_reached(program, searcher.emplace(program, imagine.value(), players.rollouts).imagine, is_part_of_imagining);
  }
  const Seat at_random = [&](const Choose& choose, Site site) { return choose_at_random(program, choose, site); };
  const Seat by_search = [&](const Choose& choose, Site site) { return searcher->choose(choose, site); };
  for (Word side = 0; side < std::ssize(players.sides); ++side) {
    const Player player = players.sides[side];
    for (std::size_t function = 0; function < program.functions.size(); ++function) {
      if (player == Player::random || (player == Player::search && !is_part_of_imagining[function])) {
        seat_player(program, program.functions[function].body, side, player == Player::random ? at_random : by_search);
      }
    }
  }
  optimiser::fold_opening(program, limits);
  return optimise(std::move(program), limits, Notes::keep);
}

}  // namespace drillbook
