#include "runtime/sample/roller.h"

#include <algorithm>
#include <utility>

#include "runtime/ir/dice.h"
#include "runtime/sample/steps.h"

namespace drillbook::sample {
namespace {

using ir::Word;
using Kind = Fault::Kind;
using StepKind = ir::Step::Kind;

/// The dice of `whole` that are not in `part`, lowest first.
Words faces_lacking(const Pool& whole, const Pool& part) {
  Words faces;
  auto kept = part.groups().begin();
  for (const Pool::Group& group : whole.groups()) {
    const Word left = kept != part.groups().end() && kept->face == group.face ? kept++->count : 0;
    faces.insert(faces.end(), static_cast<std::size_t>(group.count - left), group.face);
  }
  return faces;
}

}  // namespace

std::optional<Fault> Script::check_used_up() const {
  if (used == faces.size()) {
    return std::nullopt;
  }
  return Fault{Kind::dice_left_over, site, Words(faces.begin() + static_cast<std::ptrdiff_t>(used), faces.end())};
}

std::optional<Fault> Roller::draw() {
  const auto& draw = machine_.code.source<ir::Draw>(machine_.address);
  operands_.clear();
  for (const Slot slot : machine_.code.draw_operands(machine_.address)) {
    operands_.push_back(machine_.words[slot]);
  }
  if (!apply_steps_and_totals(draw)) {
    return std::exchange(fault_, std::nullopt);
  }
  return std::nullopt;
}

bool Roller::apply_steps_and_totals(const ir::Draw& draw) {
  std::span<const Word> unread = operands_;

  // A pool that is only being totalled is read where it lies.
  const Pool* pool = draw.input ? &machine_.pools[slot_of(*draw.input)] : &pool_;
  if (draw.input && !draw.steps.empty()) {
    pool_ = *std::exchange(pool, &pool_);
  } else if (!draw.input) {
    pool_.reset(0);
  }
  for (const ir::Step& step : draw.steps) {
    const std::span<const Word> amount_and_die = ir::take_operands(unread, 2);
    const Score score{step.scoring, ir::take_operands(unread, step.scoring.operands.size())};
    if (!pay_for(pool_, score) ||
        !apply_and_tell(step.kind, std::max<Word>(amount_and_die[0], 0), amount_and_die[1], score)) {
      return false;
    }
  }
  for (const ir::Total& total : draw.totals) {
    const Score score{total.scoring, ir::take_operands(unread, total.scoring.operands.size())};
    if (!pay_for(*pool, score)) {
      return false;
    }
    const std::optional<Word> sum = pool->total(score);
    if (!sum) {
      return refuse(Kind::overflow);
    }
    machine_.words[slot_of(total.to)] = *sum;
  }
  const std::optional<Kind> refusal = draw.output ? machine_.store(slot_of(*draw.output), *pool) : std::nullopt;
  return !refusal || refuse(*refusal);
}

bool Roller::apply_and_tell(StepKind kind, Word amount, ir::Die die, const Score& score) {
  if (listener == nullptr) {
    return apply(kind, amount, die, score);
  }
  const Pool before = pool_;
  rolled_.clear();
  if (!apply(kind, amount, die, score)) {
    return false;
  }
  Words removed;
  if (kind == StepKind::reroll) {
    Pool kept = before;
    kept.remove(score, amount);
    removed = faces_lacking(before, kept);
  } else if (kind == StepKind::drop || ir::only_keeps(kind)) {
    removed = faces_lacking(before, pool_);
  }
  listener->dice({machine_.detail().site(), kind, pool_.die(), rolled_, removed, pool_});
  return true;
}

bool Roller::apply(StepKind kind, Word amount, ir::Die die, const Score& score) {
  switch (kind) {
    case StepKind::roll: pool_.reset(die); return add_dice(amount);
    case StepKind::chain: {
      const std::optional<Word> total = pool_.total(score);
      pool_.reset(die);
      return total ? add_dice(*total) : refuse(Kind::overflow);
    }
    case StepKind::reroll: return add_dice(pool_.remove(score, amount));
    case StepKind::drop: pool_.remove(score, amount); break;
    case StepKind::explode: return explode(amount, score);
    case StepKind::compound: return compound(amount, score);
    case StepKind::highest: pool_.keep_highest(amount); break;
    case StepKind::lowest: pool_.keep_lowest(amount); break;
  }
  return true;
}

bool Roller::explode(Word waves, const Score& score) {
  for (Word earned = pool_.count_passing(score); waves > 0 && earned > 0; --waves) {
    if (!add_dice(earned) || !pay_for(pool_, score)) {
      return false;
    }
    earned = std::count_if(faces_.begin(), faces_.end(), [&](Word face) { return score(face) != 0; });
  }
  return true;
}

bool Roller::compound(Word depth, const Score& score) {
  compounded_.clear();
  for (const Pool::Group& group : pool_.groups()) {
    if (score(group.face) != 0) {
      compounded_.insert(compounded_.end(), static_cast<std::size_t>(group.count), group.face);
    }
  }
  pool_.remove(score, pool_.size());
  for (Word& sum : compounded_) {
    for (Word more = depth; more > 0; more = score(faces_[0]) != 0 ? more - 1 : 0) {
      if (!roll(1)) {
        return false;
      }
      if (__builtin_add_overflow(sum, faces_[0], &sum)) {
        return refuse(Kind::overflow);
      }
    }
  }
  pool_.add_faces(compounded_);
  return true;
}

bool Roller::add_dice(Word count) {
  if (count <= 0) {
    return true;
  }
  if (count > machine_.limits.pool_dice - pool_.size()) {
    return refuse(Kind::too_many_dice);
  }
  if (!roll(count)) {
    return false;
  }
  pool_.add_faces(faces_);
  return true;
}

bool Roller::roll(Word count) {
  const ir::Die die = pool_.die();
  std::span<const Word> custom_faces;
  if (die <= 0) {
    custom_faces = ir::custom_faces(*machine_.code.program, die);
    if (custom_faces.empty()) {
      return refuse(Kind::outside_list);
    }
  }
  const Word sides = die > 0 ? die : std::ssize(custom_faces);
  if (!machine_.spend(steps_for_rolling(count, sides))) {
    return refuse(Kind::too_many_steps);
  }

  faces_.resize(static_cast<std::size_t>(count));
  const auto face_on = [&](Word side) { return die > 0 ? side + 1 : custom_faces[static_cast<std::size_t>(side)]; };
  if (script) {
    if (!follow_script(custom_faces)) {
      return false;
    }
  } else if (source != nullptr) {
    std::generate(faces_.begin(), faces_.end(), [&] { return face_on(source->pick(sides)); });
  } else {
    Stream local = stream;  // Which can stay in a register.
    for (Word& face : faces_) {
      face = face_on(static_cast<Word>(local.below(static_cast<std::uint64_t>(sides))));
    }
    stream = local;
  }
  if (listener != nullptr) {
    rolled_.insert(rolled_.end(), faces_.begin(), faces_.end());
  }
  return true;
}

bool Roller::follow_script(std::span<const Word> custom_faces) {
  const ir::Die die = pool_.die();
  for (Word& face : faces_) {
    if (script->used == script->faces.size()) {
      return refuse(Kind::dice_missing, {die});
    }
    face = script->faces[script->used++];
    const bool possible = die > 0 ? 1 <= face && face <= die
                                  : std::find(custom_faces.begin(), custom_faces.end(), face) != custom_faces.end();
    if (!possible) {
      return refuse(Kind::face_impossible, {face, die});
    }
  }
  return true;
}

bool Roller::pay_for(const Pool& pool, const Score& score) {
  return machine_.spend(steps_for_scoring(pool.groups().size(), score.scoring.faces.size())) ||
         refuse(Kind::too_many_steps);
}

bool Roller::refuse(Kind kind, Words details) {
  fault_ = machine_.fault(kind, std::move(details));
  return false;
}

}  // namespace drillbook::sample
