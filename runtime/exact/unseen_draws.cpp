#include "runtime/exact/unseen_draws.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "runtime/dice/hands.h"
#include "runtime/ir/dice.h"

namespace drillbook::exact {
namespace {

using ir::Word;

constexpr std::size_t totals_like_a_hand = 4;

Word sides_of(const ir::Program& program, ir::Die die) {
  return die >= 0 ? die : std::ssize(ir::custom_faces(program, die));
}

/// Its amount, its die and those of its scoring.
std::size_t operands_of(const ir::Step& step) { return 2 + step.scoring.operands.size(); }

}  // namespace

bool keeps_hand(const ir::Draw& draw) {
  return !draw.input && (draw.output || draw.totals.size() >= totals_like_a_hand);
}

double count_hands(const ir::Draw& draw, Word dice, ir::Die die, const sample::Machine& machine, Views& views) {
  Word kinds = sides_of(*machine.code.program, die);
  if (dice > Roll::most_dice || kinds > Roll::most_faces) {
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
  return dice::count_hands(dice, kinds);
}

double UnseenDraws::hands_at(const Strand& strand, sample::Address address) {
  const sample::Machine& machine = walker_.machine;
  const auto& source = machine.code.source<ir::Draw>(address);
  if (!keeps_hand(source)) {
    return 1;
  }
  const sample::Op& op = machine.code.ops[address];
  return count_hands(source, diagrams_.high(strand.word(op.a)), diagrams_.high(strand.word(op.b)), machine,
                     walker_.views);
}

std::optional<double> UnseenDraws::draw(Strand& strand, sample::Address address) {
  const sample::Code& code = walker_.machine.code;
  const auto& source = code.source<ir::Draw>(address);
  const auto slots = code.draw_operands(address);
  const bool is_one_total = !source.input && !source.output && source.totals.size() == 1;

  // The steps that only keep dice, at the end, are done on diagrams. A roll is made of those before.
  std::size_t steps = source.steps.size();
  while (steps > 0 && ir::only_keeps(source.steps[steps - 1].kind)) {
    --steps;
  }
  if (source.input && steps > 0) {
    return std::nullopt;
  }
  std::size_t wanted = 0;
  for (const ir::Step& step : std::span(source.steps).first(steps)) {
    wanted += operands_of(step);
  }
  std::vector<Term> operands;
  Words known;  // As far as the first that is not.
  for (const sample::Slot slot : slots) {
    if (known.size() == operands.size() && strand.word(slot).is_constant()) {
      known.push_back(strand.word(slot).offset);
    }
    operands.push_back(strand.word(slot));
  }
  if (known.size() < wanted) {
    return draw_each_way(strand, address, slots[known.size()]);
  }
  if (is_one_total && known.size() == slots.size() && draw_total(strand, source, known)) {
    return 1;
  }
  known.resize(wanted);
  std::optional<Row> pool = source.input ? *strand.row(sample::slot_of(*source.input)) : roll(source, steps, known);
  if (!pool) {
    return std::nullopt;
  }
  const double hands = std::max(hands_at(strand, address), 1.0);
  std::span<const Term> unread = std::span(operands).subspan(wanted);
  for (const ir::Step& step : std::span(source.steps).subspan(steps)) {
    pool = rows_.kept(*pool, step.kind, ir::take_operands(unread, operands_of(step)).front());
  }
  for (const ir::Total& total : source.totals) {
    strand.set({sample::slot_of(total.to),
                rows_.total(*pool, total.scoring, ir::take_operands(unread, total.scoring.operands.size()))});
  }
  if (source.output) {
    strand.set(sample::slot_of(*source.output), std::move(*pool));
  }
  return hands;
}

/// A roll for each value of an operand. Unless that is settled first, the hands of all those rolls would multiply.
std::optional<double> UnseenDraws::draw_each_way(Strand& strand, sample::Address address, sample::Slot operand) {
  const Term word = strand.word(operand);
  const auto rolls_left = static_cast<Word>(Diagrams::most_rolls - diagrams_.rolls().size());
  if (!diagrams_.is_early(word) || diagrams_.high(word) - diagrams_.low(word) >= rolls_left) {
    return std::nullopt;
  }
  std::optional<Strand> all;
  double hands = 0;
  for (Word value = diagrams_.low(word); value <= diagrams_.high(word); ++value) {
    const Term has_value = diagrams_.combine(ir::Operator::equal, word, {value});
    if (!strand.guard.allows(diagrams_, has_value)) {
      continue;
    }
    Strand part = strand.passing(has_value);
    part.set({operand, {value}});
    const std::optional<double> more = draw(part, address);
    if (!more) {
      return std::nullopt;
    }
    hands += *more;
    if (all) {
      all->merge(part);
    } else {
      all = std::move(part);
    }
  }
  strand = std::move(all.value());
  return hands;
}

std::optional<Row> UnseenDraws::roll(const ir::Draw& draw, std::size_t steps, const Words& operands) {
  // The solver has quicker ways than whole hands with a pool that it need not see all of.
  const bool is_seen_whole =
      draw.output && walker_.views.boundaries(sample::slot_of(*draw.output), walker_.machine) == nullptr;
  const Roll* found =
      rolls_.find(draw, is_seen_whole ? Rolls::Reading::whole : Rolls::Reading::independent, steps, operands);
  if (found == nullptr) {
    return std::nullopt;
  }
  ir::Die die = 0;
  std::size_t first = 0;
  for (const ir::Step& step : std::span(draw.steps).first(steps)) {
    die = ir::starts_pool(step.kind) ? operands[first + 1] : die;
    first += operands_of(step);
  }
  return rows_.rolled(*found, Turn::together, {die});
}

bool UnseenDraws::draw_total(Strand& strand, const ir::Draw& draw, const Words& operands) {
  const Roll* found = rolls_.find(draw, Rolls::Reading::total, 0, operands);
  if (found != nullptr) {
    const Row total = rows_.rolled(*found, diagrams_.has_looked_at_hands() ? Turn::after : Turn::before, {});
    strand.set({sample::slot_of(draw.totals.front().to), rows_.at(total, {0})});
  }
  return found != nullptr;
}

}  // namespace drillbook::exact
