// A Count whose trips are alike, and only add to running totals, is a pool with one die for each trip.
#include <map>
#include <utility>

#include "compiler/optimise/append.h"
#include "compiler/optimise/outcome_dice.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"
#include "runtime/ir/dice.h"

namespace drillbook::optimiser {
namespace {

constexpr double most_kinds_of_trip = 16;

/// Follows running totals through a loop's body, to see that nothing depends on where they stood.
class RunningTotals {
 public:
  RunningTotals(const Block& body, const Variables& totals) : body_(body) {
    for (const VariableId total : totals) {
      origins_[total] = total;
    }
    for (std::size_t known = 0; std::exchange(known, origins_.size()) != origins_.size();) {
      for_each_instruction(body, [&](const Instruction& instruction) {
        if (const auto origin = origin_of_result(instruction)) {
          for_each_write(instruction, [&](VariableId variable) { origins_.try_emplace(variable, *origin); });
        }
      });
    }
  }

  bool are_only_added_to() const {
    bool holds = true;
    for_each_instruction(body_, [&](const Instruction& instruction) {
      const auto result = origin_of_result(instruction);
      for_each_write(instruction, [&](VariableId variable) { holds &= origin_of(variable) == result; });
      for_each_variable_read(instruction, [&](VariableId variable) { holds &= result || !origin_of(variable); });
    });
    return holds;
  }

 private:
  std::optional<VariableId> origin_of(Operand word) const {
    const auto found = word.is_variable() ? origins_.find(word.variable()) : origins_.end();
    return found != origins_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// The running total, if the result is that plus something that owes nothing to any of them.
  std::optional<VariableId> origin_of_result(const Instruction& instruction) const {
    if (const auto* copy = std::get_if<Copy>(&instruction.op)) {
      return origin_of(copy->from);
    }
    if (const auto* select = std::get_if<Select>(&instruction.op)) {
      const auto origin = origin_of(select->if_true);
      return !origin_of(select->condition) && origin == origin_of(select->if_false) ? origin : std::nullopt;
    }
    const auto* sum = std::get_if<Compute>(&instruction.op);
    if (sum == nullptr || sum->checked || (sum->op != Operator::add && sum->op != Operator::subtract)) {
      return std::nullopt;
    }
    if (!origin_of(sum->right)) {
      return origin_of(sum->left);
    }
    return sum->op == Operator::add && !origin_of(sum->left) ? origin_of(sum->right) : std::nullopt;
  }

  const Block& body_;
  std::map<VariableId, VariableId> origins_;
};

/// Whether two such draws give the same total as one of twice the dice.
bool treats_each_die_alone(const Draw& draw) {
  const auto is_alone = [](const Step& step) {
    return step.kind == Step::Kind::roll || (step.kind == Step::Kind::chain && counts_dice(step.scoring)) ||
           (step.kind == Step::Kind::reroll && step.amount == Operand(largest_word));
  };
  return !draw.input && !draw.output && std::ranges::all_of(draw.steps, is_alone);
}

/// The draw, if the body does nothing but add its total to `total`.
const Draw* only_draw_of(const Block& body, VariableId total) {
  if (body.size() != 3 || !is_marked_safe(body[0])) {
    return nullptr;
  }
  const auto* draw = std::get_if<Draw>(&body.front().op);
  const auto* sum = std::get_if<Compute>(&body[1].op);
  const auto* copy = std::get_if<Copy>(&body[2].op);
  if (draw == nullptr || sum == nullptr || copy == nullptr || draw->totals.size() != 1) {
    return nullptr;
  }
  const Operand drawn = draw->totals.front().to;
  const bool adds_it = sum->op == Operator::add && (sum->left == drawn || sum->right == drawn);
  return adds_it && copy->to == total && copy->from == sum->to && treats_each_die_alone(*draw) ? draw : nullptr;
}

class TripPooler {
 public:
  explicit TripPooler(DiceMaker& maker) : maker_(maker), outline_(maker.program) {}

  /// Inner loops go first. One that holds a changed loop waits for the next round, when its ranges are known again.
  bool run() {
    Outline::Place last_changed = Outline::nowhere;
    for (Outline::Place place = outline_.size(); place-- > 0;) {
      const auto* count = outline_.get<Count>(place);
      if (count != nullptr && last_changed >= outline_[place].end && pool(*count, place)) {
        outline_[place].is_removed = true;
        last_changed = place;
      }
    }
    outline_.apply();
    return last_changed != Outline::nowhere;
  }

 private:
  bool pool(const Count& count, Outline::Place place) {
    const Footprint body = footprint_of(maker_.program, outline_, place + 1, outline_[place].end, maker_.ranges);
    const Estimate span =
        estimate(Operator::subtract, range_of(count.last, maker_.ranges), range_of(count.first, maker_.ranges));
    const Word allowed = std::min(most_pooled_dice, maker_.limits.pool_dice);
    if (!body.is_self_contained || !outline_.readers(count.counter).empty() || !span.is_safe || span.range.high < 0 ||
        span.range.high >= allowed) {
      return false;
    }
    Excerpt trip{count.body};
    for (const VariableId variable : body.needs) {
      (std::ranges::binary_search(body.writes, variable) ? trip.outputs : trip.inputs).push_back(variable);
    }
    const auto is_word = [&](VariableId variable) { return maker_.program[variable].storage == Storage::word; };
    const auto leaks = [&](VariableId variable) { return is_read_elsewhere(outline_, variable, body.reads); };
    if (trip.outputs.empty() || !std::ranges::all_of(trip.outputs, is_word) ||
        std::ranges::any_of(body.settles, leaks) || !RunningTotals(count.body, trip.outputs).are_only_added_to()) {
      return false;
    }

    const Site site = outline_[place].instruction->site;
    const Variables totals = trip.outputs;
    Block pooled;
    std::optional<Draw> draw;
    if (const Draw* only = only_draw_of(count.body, totals.front());
        only != nullptr &&
        range_of(only->steps.front().amount, maker_.ranges).high <= allowed / (span.range.high + 1)) {
      draw = *only;
    } else if (body.ways <= most_faces_of_a_die && maker_.cases_of(trip.inputs) <= most_kinds_of_trip) {
      for (const VariableId total : totals) {
        trip.statements.insert(trip.statements.begin(), {Copy{total, 0}});
      }
      draw = maker_.draw_for(std::move(trip), pooled, site);
    }
    if (draw) {
      roll_for_each_trip(count, std::move(*draw), totals, pooled, site);
      outline_[place].before = std::move(pooled);
    }
    return draw.has_value();
  }

  void roll_for_each_trip(const Count& count, Draw draw, const Variables& totals, Block& block, Site site) {
    const auto compute = [&](Operator op, Operand left, Operand right) {
      return append_compute(maker_.program, block, op, left, right, site);
    };
    const Operand trips = count.first == Operand(1)
                              ? count.last
                              : compute(Operator::add, compute(Operator::subtract, count.last, count.first), 1);
    Operand& dice = draw.steps.front().amount;
    const Operand real_trips = compute(Operator::maximum, trips, 0);
    dice = compute(Operator::multiply, real_trips, compute(Operator::maximum, dice, 0));
    for (Total& total : draw.totals) {
      total.to = maker_.program.add_variable(Storage::word);
    }
    block.push_back({draw, marked(site, true)});
    for (std::size_t i = 0; i < totals.size(); ++i) {
      block.push_back({Compute{totals[i], Operator::add, totals[i], draw.totals[i].to, false}, site});
    }
  }

  DiceMaker& maker_;
  Outline outline_;
};

}  // namespace

bool pool_trips(DiceMaker& maker) { return TripPooler(maker).run(); }

}  // namespace drillbook::optimiser
