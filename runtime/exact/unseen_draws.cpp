#include "runtime/exact/unseen_draws.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "runtime/dice/pools.h"

namespace drillbook::exact {
namespace {

using ir::Word;
using StepKind = ir::Step::Kind;

constexpr std::size_t totals_like_a_hand = 4;
constexpr Word most_unseen_dice = 200;
constexpr Word most_unseen_faces = 256;
constexpr double unseen_face_work = 100;

Word sides_of(const ir::Program& program, ir::Die die) {
  const auto custom = static_cast<std::size_t>(-1 - die);
  return die >= 0 ? die : custom < program.custom_dice.size() ? std::ssize(program.custom_dice[custom]) : 0;
}

bool can_be_unseen(Word dice, Word sides, const Limits& limits) {
  return dice <= std::min(most_unseen_dice, limits.pool_dice) && sides > 0 && sides <= most_unseen_faces;
}

bool only_keeps(const ir::Step& step) { return step.kind == StepKind::highest || step.kind == StepKind::lowest; }

/// For a draw with no input and no totals. Nothing unless its steps treat each die alone.
std::optional<Roll> roll_of(const ir::Draw& draw, std::span<const Term> operands, const sample::Machine& machine,
                            dice::Budget& budget) {
  const auto works_on_dice = [](const ir::Step& step) {
    return step.kind == StepKind::reroll || step.kind == StepKind::compound;
  };
  if (!std::all_of(operands.begin(), operands.end(), [](Term term) { return term.is_constant(); }) ||
      !std::all_of(draw.steps.begin() + 1, draw.steps.end(), works_on_dice)) {
    return std::nullopt;
  }
  Words known(operands.size());
  std::transform(operands.begin(), operands.end(), known.begin(), [](Term term) { return term.offset; });
  dice::Recipe recipe(*machine.code.program, draw, known, nullptr, machine.limits);
  dice::Stage& stage = recipe.stages.front();
  Roll roll{std::exchange(recipe.count, 1)};
  const auto is_rationed = [&](const dice::Action& action) {
    return action.kind == StepKind::reroll && action.amount < roll.count;
  };
  if (!can_be_unseen(roll.count, sides_of(recipe.program, stage.die), machine.limits) ||
      std::any_of(stage.actions.begin(), stage.actions.end(), is_rationed)) {
    return std::nullopt;
  }
  stage.later_boundaries.reset();
  std::map<Word, mpq_class, std::greater<>> chances;
  dice::for_each_pool<mpq_class>(recipe, budget, [&](const dice::Pool& pool, const mpq_class& chance) {
    chances[pool.groups().front().face] += chance;
  });
  for (auto& [face, chance] : chances) {
    roll.faces.push_back(face);
    roll.chances.push_back(std::move(chance));
  }
  return std::ssize(chances) <= most_unseen_faces ? std::optional(std::move(roll)) : std::nullopt;
}

}  // namespace

bool keeps_hand(const ir::Draw& draw) {
  return !draw.input && (draw.output || draw.totals.size() >= totals_like_a_hand);
}

double count_hands(const ir::Draw& draw, Word dice, ir::Die die, const sample::Machine& machine, Views& views) {
  Word kinds = sides_of(*machine.code.program, die);
  if (!can_be_unseen(dice, kinds, machine.limits)) {
    return 0;
  }
  const auto is_sum = [](const ir::Total& total) { return total.scoring.kind == ir::Scoring::Kind::face; };
  if (!draw.output) {
    kinds = std::min(kinds, std::ssize(draw.totals) + 1 + std::ranges::count_if(draw.totals, is_sum));
  } else if (const Words* boundaries = views.boundaries(sample::slot_of(*draw.output), machine)) {
    Word told_apart = 1 + std::ssize(draw.totals);
    for (std::size_t i = 0; i < boundaries->size(); ++i) {
      told_apart += i == 0 || (*boundaries)[i] != (*boundaries)[i - 1] ? 1 : 0;
    }
    kinds = std::min(kinds, told_apart);
  }
  double hands = 1;
  for (Word i = 1; i <= std::min(dice, kinds - 1); ++i) {
    hands *= static_cast<double>(dice + kinds - i) / static_cast<double>(i);
  }
  return hands;
}

bool draw_unseen(Strand& strand, sample::Address address, const sample::Machine& machine, Diagrams& diagrams,
                 Rows& rows) {
  const auto& draw = machine.code.source<ir::Draw>(address);
  const auto keeping = std::find_if(draw.steps.begin(), draw.steps.end(), only_keeps);
  if (!std::all_of(draw.input ? draw.steps.begin() : keeping, draw.steps.end(), only_keeps)) {
    return false;
  }
  std::vector<Term> operands;
  for (const sample::Slot slot : std::span(machine.code.details[address].reads).subspan(draw.input ? 1 : 0)) {
    operands.push_back(strand.word(slot));
  }
  std::span<const Term> unread = operands;
  const auto take = [&](std::size_t count) { return std::exchange(unread, unread.subspan(count)).first(count); };
  const auto operands_of = [](const ir::Step& step) { return 2 + step.scoring.operands.size(); };

  Row pool;
  if (draw.input) {
    pool = *strand.row(sample::slot_of(*draw.input));
  } else {
    const ir::Draw rolling{.steps = {draw.steps.begin(), keeping}};
    std::size_t count = 0;
    for (const ir::Step& step : rolling.steps) {
      count += operands_of(step);
    }
    std::optional<Roll> roll = roll_of(rolling, take(count), machine, diagrams.budget());
    if (!roll) {
      return false;
    }
    diagrams.spend(unseen_face_work * static_cast<double>(roll->faces.size()));
    pool = {.size = {roll->count}, .die = operands[1]};
    pool.ranks = {diagrams.add_roll(std::move(*roll)), 0, pool.size.offset};
  }
  for (const ir::Step& step : std::span(keeping, draw.steps.end())) {
    pool = rows.kept(pool, step.kind, take(operands_of(step)).front());
  }
  for (const ir::Total& total : draw.totals) {
    strand.set({sample::slot_of(total.to), rows.total(pool, total.scoring, take(total.scoring.operands.size()))});
  }
  if (draw.output) {
    strand.set(sample::slot_of(*draw.output), std::move(pool));
  }
  return true;
}

}  // namespace drillbook::exact
