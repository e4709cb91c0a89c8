// A Loop that first compares a word with a fixed bound, and then always moves it one nearer, has known trips.
#include <utility>

#include "compiler/optimise/append.h"
#include "compiler/optimise/outcome_dice.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

class LoopCounter {
 public:
  explicit LoopCounter(DiceMaker& maker) : maker_(maker), outline_(maker.program) {}

  bool run() {
    bool has_changed = false;
    for (Outline::Place place = 0; place < outline_.size();) {
      const auto* loop = outline_.get<Loop>(place);
      const bool is_counted = loop != nullptr && count(*loop, place);
      has_changed |= is_counted;
      place = is_counted ? outline_[place].end : place + 1;
    }
    outline_.apply();
    return has_changed;
  }

 private:
  /// The comparison on which the loop is left, if that is all that its first two statements do.
  const Compute* opening_test(const Loop& loop) {
    const auto* test = loop.body.size() > 2 ? std::get_if<Compute>(&loop.body.front().op) : nullptr;
    const auto* branch = test != nullptr ? std::get_if<If>(&loop.body[1].op) : nullptr;
    if (branch == nullptr || branch->condition != test->to || branch->then.size() != 1 || !branch->otherwise.empty()) {
      return nullptr;
    }
    const auto* leave = std::get_if<Leave>(&branch->then.front().op);
    const bool compares = test->op == Operator::less || test->op == Operator::less_equal;
    const bool is_alone = outline_.readers(test->to).size() == 1;
    return compares && is_alone && leave != nullptr && leave->label == loop.label ? test : nullptr;
  }

  /// What each trip adds to the word, if that is a literal.
  std::optional<Word> stride_of(Operand word, Outline::Place loop) {
    if (word.is_literal() || !any_between(outline_.writers(word.variable()), loop, outline_[loop].end)) {
      return 0;
    }
    const auto& writers = outline_.writers(word.variable());
    const Outline::Place writer = *std::ranges::lower_bound(writers, loop);
    const auto* copy = outline_.get<Copy>(writer);
    if (copy == nullptr || copy->from.is_literal() || outline_[writer].parent != loop ||
        any_between(writers, writer + 1, outline_[loop].end)) {
      return std::nullopt;
    }
    const Outline::Place step = outline_.definition(copy->from.variable());
    const auto* sum = outline_.get<Compute>(step);
    if (sum == nullptr || outline_[step].parent != loop || step > writer || sum->left != word ||
        (sum->right != Operand(1) && sum->right != Operand(-1))) {
      return std::nullopt;
    }
    if (sum->op == Operator::add) {
      return sum->right.literal();
    }
    return sum->op == Operator::subtract ? std::optional(-sum->right.literal()) : std::nullopt;
  }

  bool count(const Loop& loop, Outline::Place place) {
    const Compute* test = opening_test(loop);
    if (test == nullptr) {
      return false;
    }
    const auto left = stride_of(test->left, place);
    const auto right = stride_of(test->right, place);
    const Estimate gap =
        estimate(Operator::subtract, range_of(test->left, maker_.ranges), range_of(test->right, maker_.ranges));
    constexpr Outline::Place past_the_test = 4;
    if (!left || !right || *right - *left != 1 || !gap.is_safe || gap.range.high >= most_pooled_dice ||
        !footprint_of(maker_.program, outline_, place + past_the_test, outline_[place].end, maker_.ranges)
             .is_self_contained) {
      return false;
    }
    Outline::Node& node = outline_[place];
    const Site site = node.instruction->site;
    const Operand last = append_compute(maker_.program, node.before, Operator::subtract, test->left, test->right, site);
    node.before.push_back(
        {Count{loop.label, maker_.program.add_variable(Storage::word), test->op == Operator::less ? 0 : 1, last,
               Block(loop.body.begin() + 2, loop.body.end())},
         site});
    node.is_removed = true;
    return true;
  }

  DiceMaker& maker_;
  Outline outline_;
};

}  // namespace

bool count_loops(DiceMaker& maker) { return LoopCounter(maker).run(); }

}  // namespace drillbook::optimiser
