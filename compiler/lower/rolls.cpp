// Named rolls. Every face is scored before the dice fall, so that the roll can still be drawn from a table.
#include <algorithm>

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::lower {
namespace {

using check::Reroll;
using check::RollPart;
using Scores = ir::Scoring::Kind;
using StepKind = ir::Step::Kind;

class Roller {
 public:
  Roller(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments)
      : l_(l),
        build_(l.build),
        routine_(routine),
        roll_(*routine.roll),
        face_(routine.result.item()),
        arguments_(arguments) {
    for (const Reroll& reroll : roll_.rerolls) {
      if (is_in_play(l, reroll.guard.rule)) {
        rerolls_.push_back(&reroll);
      }
    }
  }

  Value roll() {
    dice_ = call_routine(l_, roll_.dice, arguments_).word();
    needed_ = roll_.needed == no_id ? zero(l_, face_) : call_routine(l_, roll_.needed, arguments_);
    bonus_ = roll_.bonus == no_id ? 0 : call_routine(l_, roll_.bonus, arguments_).word();
    die_ = roll_.die.is(Does::custom_die) ? custom_die(l_, roll_.die.id) : roll_.die.numerator;
    score_faces();
    Value result = fresh(l_, routine_.result);
    build_.when(
        needs_to_see_dice(), [&] { assign(l_, result, roll_and_look()); }, [&] { assign(l_, result, roll_blind()); });
    tell_score(result);
    return result;
  }

 private:
  bool is_modified(int part) const { return has_modifiers_in_play(l_, l_.model.routines[part]); }

  /// What a test of one die sees: natural, modified, and what is needed.
  std::vector<Value> facts_of(ir::Word face) const {
    std::vector<Value> facts{word_value(face_, face), word_value(face_, build_.add(face, bonus_))};
    if (roll_.needing) {
      facts.push_back(needed_);
    }
    return facts;
  }

  /// Whether a die with this face succeeds, and what it scores.
  std::pair<Operand, Operand> judge_face(ir::Word face) const {
    std::vector<Value> given = arguments_;
    for (Value& fact : facts_of(face)) {
      given.push_back(std::move(fact));
    }
    given.push_back(call_routine(l_, roll_.succeeds, given));
    return {given.back().word(), call_routine(l_, roll_.score, given).word()};
  }

  /// A modifier of one die has fired only if a die really shows the face.
  void probe_faces(const Value& pool) const {
    if (l_.probes == nullptr || (l_.model.routines[roll_.succeeds].modifiers.empty() &&
                                 l_.model.routines[roll_.score].modifiers.empty() && !roll_.has_scoring)) {
      return;
    }
    for (const ir::Word face : roll_.faces) {
      build_.when(build_.less(0, total_of(l_, pool, {Scores::within, {face, face}})), [&] { judge_face(face); });
    }
  }

  bool scores_plainly() const {
    return !is_modified(roll_.succeeds) && !is_modified(roll_.score) && !roll_.has_scoring;
  }

  void score_faces() {
    const Unprobed quiet(l_);
    const bool is_plain = scores_plainly();
    if (!is_plain || !rerolls_.empty()) {
      success_ = score_ = {Scores::listed, {}, roll_.faces};
      for (const ir::Word face : roll_.faces) {
        const auto [succeeds, score] = judge_face(face);
        success_.operands.push_back(succeeds);
        score_.operands.push_back(score);
      }
      succeeded_ = success_.operands;
    }
    if (is_plain) {
      success_ = roll_.needing
                     ? faces_passing(l_, *roll_.needing, word_value(face_, build_.subtract(needed_.word(), bonus_)))
                     : every_face();
      score_ = roll_.needing || face_.is(Is::choice) ? success_ : ir::Scoring();
    }
  }

  Value summarise(const Value& pool) const {
    const Operand score = build_.add(total_of(l_, pool, score_), roll_.needing ? 0 : bonus_);
    return {
        routine_.result,
        {pool.word(), score, total_of(l_, pool, success_), total_of(l_, pool, every_face()), bonus_, needed_.word()}};
  }

  ir::Scoring faces_matching(const Reroll& reroll) const {
    ir::Scoring matching{Scores::listed, {}, roll_.faces};
    for (std::size_t i = 0; i < roll_.faces.size(); ++i) {
      const std::vector<Value> facts = facts_of(roll_.faces[i]);
      const Bind natural(l_, roll_.natural_local, facts[0]);
      const Bind modified(l_, roll_.modified_local, facts[1]);
      const Bind needed(l_, roll_.needed_local, needed_);
      const Bind succeeded(l_, roll_.succeeded_local, word_value(Is::truth, succeeded_[i]));
      matching.operands.push_back(evaluate_word(l_, reroll.test));
    }
    return matching;
  }

  /// Whether the reroll can be settled before the dice fall, together with others like it.
  bool is_blind(const Reroll& reroll) const {
    const check::Guard& guard = reroll.guard;
    const auto looks = [&](const std::optional<Node>& node) {
      return node && check::reads_local(*node, routine_.result_local);
    };
    const bool is_alone = rerolls_.size() == 1 && occasions_of(guard) == 1;
    return !guard.is_optional && guard.used_field == no_id && reroll.body.children.empty() && !reroll.again &&
           (!reroll.up_to || is_alone) && !looks(guard.when) && !looks(reroll.up_to) && !looks(reroll.test);
  }

  /// A narrated or probed roll tells each reroll apart.
  Operand needs_to_see_dice() const {
    const bool is_watched = l_.narrates || l_.probes != nullptr;
    if (is_watched ||
        std::all_of(rerolls_.begin(), rerolls_.end(), [&](const Reroll* each) { return is_blind(*each); })) {
      return is_watched ? 1 : 0;
    }
    const ir::VariableId needs = build_.hold(0);
    for (const Reroll* reroll : rerolls_) {
      if (!is_blind(*reroll)) {
        const bool looks = reroll->guard.when && check::reads_local(*reroll->guard.when, routine_.result_local);
        under_guard(l_, reroll->guard, [&](std::size_t /*occasion*/) { build_.copy(needs, 1); },
                    {.only_asks = true, .ignores_when = looks});
      }
    }
    return needs;
  }

  Value roll_blind() const {
    ir::Step step{StepKind::reroll, build_.hold(ir::largest_word), 0, {Scores::listed, {}, roll_.faces}};
    for (std::size_t i = 0; i < roll_.faces.size() && !rerolls_.empty(); ++i) {
      step.scoring.operands.emplace_back(build_.hold(0));
    }
    for (const Reroll* reroll : rerolls_) {
      if (is_blind(*reroll)) {
        under_guard(l_, reroll->guard, [&](std::size_t /*occasion*/) { widen(step, *reroll); });
      }
    }
    const Value pool = roll_dice(l_, face_, dice_, die_);
    return summarise(rerolls_.empty() ? pool : step_pool(l_, pool, std::move(step)));
  }

  void widen(const ir::Step& step, const Reroll& reroll) const {
    const ir::Scoring matching = faces_matching(reroll);
    for (std::size_t i = 0; i < matching.operands.size(); ++i) {
      build_.copy(step.scoring.operands[i], build_.either(step.scoring.operands[i], matching.operands[i]));
    }
    if (reroll.up_to) {
      build_.copy(step.amount, evaluate_word(l_, *reroll.up_to));
    }
  }

  Value joined(const Value& left, const Value& right) const {
    Value both = fresh(l_, left.type);
    build_.emit(ir::JoinPools{both.word().variable(), left.word().variable(), right.word().variable()});
    return both;
  }

  Value roll_and_look() const {
    const Value first = hold(l_, roll_dice(l_, face_, dice_, die_));
    probe_faces(first);
    if (rerolls_.empty()) {
      return summarise(first);
    }
    const Value rerolled = hold(l_, roll_dice(l_, face_, 0, die_));
    for (const Reroll* reroll : rerolls_) {
      reroll_seen(*reroll, first, rerolled);
    }
    probe_faces(rerolled);
    return summarise(joined(first, rerolled));
  }

  /// Moves the dice that it rerolls from `first` to `rerolled`.
  void reroll_seen(const Reroll& reroll, const Value& first, const Value& rerolled) const {
    const Bind result(l_, routine_.result_local, summarise(joined(first, rerolled)));
    ir::Scoring matching;
    Operand from_first;
    Operand from_rerolled;
    const auto finds_dice = [&] {
      matching = faces_matching(reroll);
      const Operand most = reroll.up_to ? evaluate_word(l_, *reroll.up_to) : ir::largest_word;
      from_first = build_.compute(ir::Operator::minimum, total_of(l_, first, matching), most);
      from_rerolled = reroll.again ? build_.compute(ir::Operator::minimum, total_of(l_, rerolled, matching),
                                                    build_.subtract(most, from_first))
                                   : 0;
      return skip_unless(l_, build_.less(0, build_.add(from_first, from_rerolled)), reroll.guard, Why::no_dice);
    };
    const auto take = [&](const Value& pool, Operand count) {
      assign(l_, pool, step_pool(l_, pool, {StepKind::drop, count, 0, matching}));
    };
    under_guard(l_, reroll.guard,
                [&](std::size_t /*occasion*/) {
                  const Value count = word_value(Is::integer, build_.add(from_first, from_rerolled));
                  note(l_, Remark::Kind::cited, reroll.guard.span,
                       {"rerolls ", count, " for " + l_.model.rules[reroll.guard.rule].title});
                  probe(l_, {Probe::Kind::fires, &reroll.guard}, {count});
                  take(first, from_first);
                  if (reroll.again) {
                    take(rerolled, from_rerolled);
                  }
                  assign(l_, rerolled, joined(rerolled, roll_dice(l_, face_, count.word(), die_)));
                  run_body(l_, reroll.body, {});
                },
                {.also = finds_dice});
  }

  void tell_score(const Value& result) const {
    // Symbols have no total, and their plain score is only the number of dice.
    if (!l_.narrates || (face_.is(Is::choice) && !roll_.needing && scores_plainly())) {
      return;
    }
    const auto part = [&](RollPart which) { return part_of(l_.model, result, static_cast<int>(which)); };
    Phrase phrase{"that makes ", part(RollPart::score)};
    if (roll_.needing) {
      phrase = phrase_of_test(*roll_.needing, needed_);
      phrase.insert(phrase.begin(), "needing ");
      phrase.insert(phrase.end(), {", that scores ", part(RollPart::score)});
    }
    const auto say = [&](Phrase opening) {
      opening.insert(opening.end(), phrase.begin(), phrase.end());
      note(l_, Remark::Kind::line, routine_.span, opening);
    };
    build_.when(build_.less(0, dice_), [&] {
      build_.when(build_.equal(bonus_, 0), [&] { say({}); });
      build_.when(build_.less(0, bonus_), [&] { say({"with +", part(RollPart::bonus), ", "}); });
      build_.when(build_.less(bonus_, 0), [&] { say({"with ", part(RollPart::bonus), ", "}); });
    });
  }

  Lowering& l_;
  Builder& build_;
  const check::Routine& routine_;
  const check::Roll& roll_;
  const Type& face_;
  const std::vector<Value>& arguments_;
  std::vector<const Reroll*> rerolls_;
  Operand dice_;
  Operand bonus_;
  Value needed_;
  ir::Die die_ = 0;
  std::vector<Operand> succeeded_;  // By face.
  ir::Scoring success_;
  ir::Scoring score_;
};

}  // namespace

Value make_roll(Lowering& l, const check::Routine& routine, const std::vector<Value>& arguments) {
  return Roller(l, routine, arguments).roll();
}

}  // namespace drillbook::lower
