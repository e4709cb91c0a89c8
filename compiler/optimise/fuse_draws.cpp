// The earlier draw always sinks to the later. Its operands still hold there, and dice do not care when they are rolled.
#include <algorithm>
#include <iterator>

#include "compiler/optimise/outline.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "runtime/ir/dice.h"

namespace drillbook::optimiser {
namespace {

using Place = Outline::Place;

/// The draw that writes `link` for the one at `user` alone, if it can sink there.
Place sole_supplier(Outline& outline, VariableId link, Place user) {
  const Place supplier = outline.definition(link);
  if (outline.get<Draw>(supplier) == nullptr || supplier > user || outline.readers(link).size() != 1) {
    return Outline::nowhere;
  }
  const Outline::Node& from = outline[supplier];
  const Outline::Node& to = outline[user];
  const bool is_straight = from.block == to.block && outline[supplier + 1].hazards == to.hazards;
  return from.loop == to.loop && (is_marked_safe(*from.instruction) || is_straight) ? supplier : Outline::nowhere;
}

void sink(Outline& outline, Place supplier, Place user) {
  Draw& first = *outline.get<Draw>(supplier);
  Draw& second = *outline.get<Draw>(user);
  std::move(second.steps.begin(), second.steps.end(), std::back_inserter(first.steps));
  second.steps = std::move(first.steps);
  second.input = first.input;
  if (is_marked_safe(*outline[user].instruction)) {
    outline[user].instruction->site = outline[supplier].instruction->site;
  }
  outline[supplier].is_removed = true;
}

void fuse_pool(Outline& outline, const Draw& draw, Place place) {
  const Place supplier = sole_supplier(outline, *draw.input, place);
  if (supplier != Outline::nowhere && outline.get<Draw>(supplier)->totals.empty()) {
    sink(outline, supplier, place);
  }
}

/// Hits less saves are the saves that fail. Counting those leaves the hits with one use, so they can be chained.
void count_failures(Outline& outline, Draw& draw) {
  const Operand dice = draw.steps.front().amount;
  const auto keeps_size = [](const Step& step) { return step.kind == Step::Kind::reroll; };
  if (dice.is_literal() || draw.totals.size() != 1 || !counts_dice(draw.totals.front().scoring) ||
      !std::all_of(draw.steps.begin() + 1, draw.steps.end(), keeps_size)) {
    return;
  }
  auto& [passed, scoring] = draw.totals.front();
  const auto& readers = outline.readers(passed);
  const auto* rest = readers.size() == 1 ? outline.get<Compute>(readers.front()) : nullptr;
  // A count is never negative, so it is the size of the pool.
  const auto* hits = outline.get<Draw>(outline.definition(dice.variable()));
  if (rest != nullptr && rest->op == Operator::subtract && rest->left == dice && rest->right == passed &&
      hits != nullptr && hits->totals.size() == 1 && counts_dice(hits->totals.front().scoring)) {
    scoring.kind = scoring.kind == Scoring::Kind::within ? Scoring::Kind::outside : Scoring::Kind::within;
    outline[readers.front()].instruction->op = Copy{rest->to, passed};
  }
}

void fuse_chain(Outline& outline, Draw& draw, Place place) {
  Step& roll = draw.steps.front();
  const Place supplier =
      roll.amount.is_variable() ? sole_supplier(outline, roll.amount.variable(), place) : Outline::nowhere;
  Draw* const first = outline.get<Draw>(supplier);
  if (first != nullptr && !first->input && !first->output && first->totals.size() == 1) {
    roll = {Step::Kind::chain, 0, roll.die, std::move(first->totals.front().scoring)};
    sink(outline, supplier, place);
  }
}

}  // namespace

void fuse_draws(Program& program) {
  Outline outline(program);
  for (Place place = 0; place < outline.size(); ++place) {
    auto* draw = outline.get<Draw>(place);
    if (draw != nullptr && draw->input) {
      fuse_pool(outline, *draw, place);
    }
    if (draw != nullptr && !draw->input && !draw->output) {
      count_failures(outline, *draw);
      fuse_chain(outline, *draw, place);
    }
  }
  outline.apply();
}

}  // namespace drillbook::optimiser
