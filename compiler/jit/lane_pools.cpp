#include "compiler/jit/lane_pools.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "compiler/jit/lane_chance.h"
#include "compiler/jit/lane_lists.h"
#include "runtime/ir/dice.h"
#include "runtime/sample/steps.h"

namespace drillbook::jit {
namespace {

using ir::Operator;
using ir::Word;
using sample::Opcode;
using sample::Slot;
using StepKind = ir::Step::Kind;

constexpr Word most_lane_dice = longest_lane_list;

class SmallPool {
 public:
  SmallPool(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, Word list_room)
      : lanes_(lanes), ways_(ways), code_(code), list_room_(list_room) {}

  std::int64_t emit(sample::Address address) {
    const sample::Op& op = code_.ops[address];
    if (op.code == Opcode::draw) {
      draw(code_.source<ir::Draw>(address), code_.details[address].reads);
    } else {
      load(op.a);
      if (op.code == Opcode::join_pools) {
        join(read_short_list(lanes_, ways_, code_, op.b));
      }
      store(op.to);
    }
    return steps_;
  }

 private:
  using Score = std::function<Lanes(const Lanes& face)>;

  Lanes work_out(Operator op, Lanes left, Lanes right) { return lanes_.compute(op, left, right); }
  Lanes number(Word word) const { return lanes_.constant(word); }
  Lanes is_there(const Lanes& face) { return work_out(Operator::less, number(0), face); }

  /// Past the slots of all the lists' items.
  Slot die_slot(Slot pool) const { return static_cast<Slot>(code_.initial_words.size() * (1 + most_list_room) + pool); }

  void load(Slot pool) {
    dice_ = read_short_list(lanes_, ways_, code_, pool);
    die_ = ways_.read(die_slot(pool));
  }

  void store(Slot to) {
    write_short_list(lanes_, ways_, code_, list_room_, to, dice_);
    ways_.write(die_slot(to), die_);
    steps_ += sample::steps_for_copying(2 * longest_lane_list);
  }

  void draw(const ir::Draw& draw, std::span<const Slot> unread) {
    if (draw.input) {
      load(ir::take_operands(unread, 1).front());
    }
    for (const ir::Step& step : draw.steps) {
      const Lanes amount = ways_.read(ir::take_operands(unread, 2).front());
      apply(step, amount, score_for(step.scoring, ir::take_operands(unread, step.scoring.operands.size())));
    }
    // All is read before anything is written, for a total may also be an operand.
    std::vector<Lanes> totals;
    totals.reserve(draw.totals.size());
    for (const ir::Total& total : draw.totals) {
      totals.push_back(total_of(score_for(total.scoring, ir::take_operands(unread, total.scoring.operands.size()))));
    }
    for (std::size_t i = 0; i < totals.size(); ++i) {
      ways_.write(sample::slot_of(draw.totals[i].to), totals[i]);
    }
    if (draw.output) {
      store(sample::slot_of(*draw.output));
    }
  }

  Score score_for(const ir::Scoring& scoring, std::span<const Slot> slots) {
    steps_ += sample::steps_for_scoring(longest_lane_list, scoring.faces.size());
    return [this, &scoring, slots](const Lanes& face) {
      if (scoring.kind == ir::Scoring::Kind::face) {
        return face;
      }
      if (scoring.kind == ir::Scoring::Kind::listed) {
        Lanes score = number(0);
        for (std::size_t i = slots.size(); i-- > 0;) {
          const Lanes worth = ways_.read(slots[i]);
          score = lanes_.choose(work_out(Operator::equal, face, number(scoring.faces[i])), worth, score);
        }
        return score;
      }
      const Lanes is_high_enough = work_out(Operator::less_equal, ways_.read(slots[0]), face);
      const Lanes is_within =
          work_out(Operator::both, is_high_enough, work_out(Operator::less_equal, face, ways_.read(slots[1])));
      return scoring.kind == ir::Scoring::Kind::within ? is_within : work_out(Operator::equal, is_within, number(0));
    };
  }

  Lanes total_of(const Score& score) {
    Lanes total = number(0);
    for (const Lanes& face : dice_.items) {
      const Lanes worth = score(face);
      total = work_out(Operator::add, total, lanes_.choose(is_there(face), worth, number(0)));
    }
    return total;
  }

  void apply(const ir::Step& step, const Lanes& amount, const Score& score) {
    switch (step.kind) {
      case StepKind::roll: roll(amount, step.die.literal()); break;
      case StepKind::chain: roll(total_of(score), step.die.literal()); break;
      case StepKind::highest:
      case StepKind::lowest: keep(step.kind, amount); break;
      default: pick_out(step.kind, amount, score);
    }
  }

  /// Gives `otherwise`, and leaves the stream alone, in the lanes that want no die.
  Lanes roll_if(const Lanes& is_wanted, const Lanes& otherwise) {
    Value wanted = lanes_.b.is_true(is_wanted.value);
    if (!die_.range.is_point() || die_.range.low <= 0) {
      lanes_.miss_if(wanted);
      return otherwise;
    }
    steps_ += sample::steps_for_rolling(1, die_.range.low);
    Value streams = ways_.present->streams;
    const Lanes face = roll_lone_dice(lanes_, streams, die_.range.low);
    ways_.present->streams = lanes_.b.select(wanted, streams, ways_.present->streams);
    return lanes_.choose(is_wanted, face, otherwise);
  }

  void roll(const Lanes& amount, Word sides) {
    die_ = number(sides);
    dice_ = {{}, work_out(Operator::maximum, amount, number(0))};
    lanes_.confine(dice_.size, {0, most_lane_dice});
    for (Word i = 0; i < dice_.size.range.high; ++i) {
      dice_.items.push_back(roll_if(work_out(Operator::less, number(i), dice_.size), number(0)));
    }
    sort();
  }

  void keep(StepKind kind, const Lanes& amount) {
    const Lanes kept = work_out(Operator::maximum, work_out(Operator::minimum, amount, dice_.size), number(0));
    const Lanes spare = work_out(Operator::subtract, dice_.size, kept);
    Word place = 0;
    for (Lanes& face : dice_.items) {
      const Lanes stays = kind == StepKind::highest ? work_out(Operator::less, number(place), kept)
                                                    : work_out(Operator::less_equal, spare, number(place));
      face = lanes_.choose(stays, face, number(0));
      ++place;
    }
    if (kind == StepKind::lowest) {
      sort();
    }
    resize(kept);
  }

  /// Rerolls or drops the dice that pass, lowest first.
  void pick_out(StepKind kind, const Lanes& amount, const Score& score) {
    Lanes picked = number(0);
    for (auto face = dice_.items.rbegin(); face != dice_.items.rend(); ++face) {
      const Lanes scores = work_out(Operator::not_equal, score(*face), number(0));
      const Lanes passes = work_out(Operator::both, is_there(*face), scores);
      const Lanes goes = work_out(Operator::both, passes, work_out(Operator::less, picked, amount));
      picked = work_out(Operator::add, picked, goes);
      *face = kind == StepKind::reroll ? roll_if(goes, *face) : lanes_.choose(goes, number(0), *face);
    }
    sort();
    if (kind == StepKind::drop) {
      resize(work_out(Operator::subtract, dice_.size, picked));
    }
  }

  void join(const ShortList& more) {
    steps_ += sample::steps_for_scoring(longest_lane_list, 0);
    dice_.items.insert(dice_.items.end(), more.items.begin(), more.items.end());
    sort();
    resize(work_out(Operator::add, dice_.size, more.size));
  }

  void resize(Lanes size) {
    lanes_.confine(size, {0, most_lane_dice});
    dice_.size = size;
    dice_.items.resize(std::min(dice_.items.size(), static_cast<std::size_t>(size.range.high)));
  }

  void sort() {
    std::vector<Lanes>& faces = dice_.items;
    for (std::size_t sorted = 1; sorted < faces.size(); ++sorted) {
      for (std::size_t i = sorted; i > 0; --i) {
        const Lanes higher = work_out(Operator::maximum, faces[i - 1], faces[i]);
        faces[i] = work_out(Operator::minimum, faces[i - 1], faces[i]);
        faces[i - 1] = higher;
      }
    }
  }

  LaneArithmetic& lanes_;
  Ways& ways_;
  const sample::Code& code_;
  Word list_room_;
  ShortList dice_;
  Lanes die_;
  std::int64_t steps_ = 0;
};

}  // namespace

bool is_small_pool_draw(const ir::Draw& draw) {
  return std::ranges::all_of(draw.steps, [](const ir::Step& step) {
    if (!ir::starts_pool(step.kind)) {
      return step.kind != StepKind::explode && step.kind != StepKind::compound;
    }
    const bool is_too_many = step.amount.is_literal() && step.amount.literal() > most_lane_dice;
    return !is_too_many && step.die.is_literal() && step.die.literal() > 0 && is_usual(step.die.literal());
  });
}

bool is_only_for_its_fault(const sample::Code& code, sample::Address address) {
  const auto& draw = code.source<ir::Draw>(address);
  const auto reads_pool = [&](const sample::Detail& detail) {
    return draw.output && std::ranges::count(detail.reads, sample::slot_of(*draw.output)) != 0;
  };
  return draw.totals.empty() && std::ranges::none_of(code.details, reads_pool);
}

std::int64_t emit_pool_op(LaneArithmetic& lanes, Ways& ways, const sample::Code& code, Word list_room,
                          sample::Address address) {
  return SmallPool(lanes, ways, code, list_room).emit(address);
}

}  // namespace drillbook::jit
