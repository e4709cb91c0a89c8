// Words that depend on dice that have not been looked at, as decision diagrams.
//
// A node asks how many of one roll's dice show one face. Faces are asked about from the highest down, every roll's
// sixes before any roll's fives, and a word is the sum of the offsets along the way. No node is stored twice and none
// asks a question that makes no difference. So however the rules work a word out, its diagram tells hands apart only
// as far as the word does, and is no larger than a solution written face by face by hand.
//
// Answers that add up to more dice than were rolled are read as if the dice had run out. So where dice fall
// independently, every path is a hand that can fall. Otherwise a few cannot, and weigh nothing.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/exact/memo.h"
#include "runtime/exact/rolls.h"

namespace drillbook::exact {

/// Thrown when diagrams cannot do a job, or would cost too much. The hands are then gone through one by one.
struct Abandoned {};

/// An offset plus a node's word. Node 0 asks nothing and is zero.
struct Term {
  ir::Word offset = 0;
  std::uint32_t node = 0;

  bool is_constant() const { return node == 0; }
  auto operator<=>(const Term&) const = default;
};

/// When a roll is asked about. Hands go face by face together, and other rolls before or after them, one by one.
enum class Turn : std::uint8_t { before, together, after };

/// A roll's dice from one rank up to but not including another. The highest die has rank 0.
struct Ranks {
  std::size_t roll;
  ir::Word begin;
  ir::Word end;
};

class Diagrams {
 public:
  /// A face and a roll. Questions are asked in ascending order of these.
  using Level = std::int32_t;

  struct Question {
    Level level = std::numeric_limits<Level>::max();
    std::uint32_t rolls = 0;  // A bit for each that is asked about, here or further on.
    std::uint32_t first_answer = 0;
    std::uint32_t last_count = 0;  // Higher counts lead where this one does.
    ir::Word low = 0;
    ir::Word high = 0;
  };

  static constexpr std::size_t most_rolls = 32;
  /// No word that varies is larger, which leaves room to add offsets unchecked.
  static constexpr ir::Word largest = ir::Word{1} << 58;

  explicit Diagrams(dice::Budget& budget);

  /// Gives its number. The roll must outlive the diagrams.
  std::size_t add_roll(const Roll& roll, Turn turn);
  const std::vector<const Roll*>& rolls() const { return rolls_; }
  /// For the face at a position in the roll's list.
  Level level_of(std::size_t roll, std::size_t face) const;
  /// Whether the term asks only about rolls that come before the hands.
  bool is_early(Term term) const { return (question(term).rolls & ~early_rolls_) == 0; }
  bool has_looked_at_hands() const { return has_looked_at_hands_; }

  /// The sum over some dice of a score, which is given for each of their roll's faces.
  Term total(const Ranks& ranks, std::span<const ir::Word> scores);
  /// Abandons if the operator faults for any hand.
  Term combine(ir::Operator op, Term left, Term right);
  Term select(Term condition, Term if_true, Term if_false);

  ir::Word low(Term term) const { return term.offset + questions_[term.node].low; }
  ir::Word high(Term term) const { return term.offset + questions_[term.node].high; }
  const Question& question(Term term) const { return questions_[term.node]; }

  /// What is left of a term once the count at a level is known. It must not ask about any earlier level.
  Term given(Term term, Level level, std::uint32_t count) const {
    const Question& asked = question(term);
    if (asked.level != level) {
      return term;
    }
    const Term& answer = answers_[asked.first_answer + std::min(count, asked.last_count)];
    return {term.offset + answer.offset, answer.node};
  }

  void spend(double work) {
    budget().spend(work);
    if ((spent_ += work) > allowance) [[unlikely]] {
      throw Abandoned{};
    }
  }

  dice::Budget& budget() const { return memory_.budget(); }

  double allowance = 0;  // Of work, in all.

 private:
  /// Free if its node is zero.
  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t node = 0;
  };

  template <ir::Operator op>
  std::optional<Term> obvious(Term left, Term right) const;
  template <ir::Operator op>
  Term combined(Term left, Term right);
  Term combined(ir::Operator op, Term left, Term right);
  Term selected(Term condition, Term if_true, Term if_false);
  template <class Work, class... Terms>
  Term split(const Memo<Term>::Key& key, const Work& work, Terms... terms);
  template <class Work>
  Term remembered(ir::Word operation, const std::array<Term, 3>& operands, const Work& work);

  /// Makes room on the stack, and gives the position of the first.
  std::size_t expect_answers(std::size_t count) {
    if ((pending_size_ += count) > pending_.size()) [[unlikely]] {
      pending_.resize(2 * pending_size_);
    }
    return pending_size_ - count;
  }

  Term ask(Level level, std::size_t first_pending);
  void grow_buckets();
  std::span<const Term> answers_to(const Question& question) const;
  void add_question(Level level, std::span<const Term> answers);

  dice::Holding memory_;
  double spent_ = 0;
  std::vector<const Roll*> rolls_;
  std::vector<Turn> turns_;  // By roll.
  std::uint32_t early_rolls_ = 0;
  bool has_looked_at_hands_ = false;
  std::vector<Question> questions_;  // By node.
  std::vector<Term> answers_;
  std::vector<Bucket> buckets_;
  std::vector<Term> pending_;  // A stack of answers to the questions being put together.
  std::size_t pending_size_ = 0;
  Memo<Term> parts_;  // Of the operation in hand.
  std::map<std::pair<ir::Word, std::array<Term, 3>>, Term> results_;
};

}  // namespace drillbook::exact
