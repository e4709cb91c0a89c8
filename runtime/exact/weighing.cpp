// Goes down the faces. At each, the dice that are still unseen split into those that show it and those that show
// less, and hands merge when they leave the same dice unseen and the same question open.
#include "runtime/exact/weighing.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include "runtime/dice/cost.h"

namespace drillbook::exact {
namespace {

using ir::Operator;
using ir::Word;
__extension__ using Ways = unsigned __int128;

constexpr std::size_t ways_bits = 128;
constexpr double share_work = 5;
constexpr double long_share_work = 20;
/// Until its last face, a weight in doubles may be as much as 2 to the number of dice.
constexpr Word most_dice_weighed = 1000;

mpz_class common_denominator(const Roll& roll) {
  mpz_class denominator = 1;
  for (const mpq_class& chance : roll.chances) {
    denominator = lcm(denominator, chance.get_den());
  }
  return denominator;
}

mpz_class ways_to_fall(const Roll& roll) {
  if (!roll.forks.empty()) {
    return roll.forks.front()[roll.first_fork].ways;
  }
  mpz_class ways;
  mpz_pow_ui(ways.get_mpz_t(), common_denominator(roll).get_mpz_t(), static_cast<unsigned long>(roll.count));
  return ways;
}

/// What is unseen of a roll is a fork, or where its dice are independent a number of them.
Word kinds_of_rest(const Roll& roll) {
  Word kinds = roll.forks.empty() ? roll.count + 1 : 1;
  for (const auto& forks : roll.forks) {
    kinds = std::max(kinds, std::ssize(forks));
  }
  return kinds;
}

/// A weight is a probability if it is a double, and otherwise a number of ways.
template <class Weight>
Weight weight_of(const mpq_class& chance, const mpz_class& denominator) {
  if constexpr (std::is_same_v<Weight, double>) {
    return chance.get_d();
  } else {
    mpz_class ways = denominator / chance.get_den() * chance.get_num();
    if constexpr (std::is_same_v<Weight, Ways>) {
      Ways narrow = 0;
      mpz_export(&narrow, nullptr, 1, sizeof(narrow), 0, 0, ways.get_mpz_t());
      return narrow;
    } else {
      return ways;
    }
  }
}

mpz_class widened(const mpz_class& ways) { return ways; }

mpz_class widened(Ways ways) {
  mpz_class wide;
  mpz_import(wide.get_mpz_t(), 1, 1, sizeof(ways), 0, 0, &ways);
  return wide;
}

template <class Weight>
class Descent {
 public:
  /// The hands that are alike so far.
  struct Class {
    Term term;
    Word unseen;  // A digit for each roll.
    Weight weight;
  };

  /// `cost` is the work of one product of weights. Each weight is also charged ten times that in bytes.
  Descent(Diagrams& diagrams, double cost)
      : diagrams_(diagrams), cost_(cost), memory_(diagrams.budget()), numbers_(diagrams.budget()) {}

  /// Ends with one class for each value.
  const std::vector<Class>& run(Term term) {
    classes_.push_back({term, 0, Weight(1)});
    list_faces(term);
    for (const Face& face : faces_) {
      moves_.clear();
      starts_.assign(1, 0);
      rests_.clear();
      if (diagrams_.rolls()[face.roll]->forks.empty()) {
        tabulate_dice(face);
      } else {
        tabulate_forks(face);
      }
      numbers_.clear();
      std::swap(classes_, before_);
      classes_.clear();
      for (const Class& hands : before_) {
        divide(hands, face);
      }
    }
    return classes_;
  }

 private:
  struct Face {
    Diagrams::Level level;
    std::size_t roll;
    std::size_t position;
    Word unit;  // Of the roll's digit.
    Word base;
    Weight weight;   // For one independent die.
    Weight at_most;  // The same, of this face or a lower one.
  };

  struct Move {
    std::uint32_t count;
    std::uint32_t next;
    Weight weight;
  };

  void list_faces(Term term) {
    Word unit = 1;
    Word dice = 0;
    for (std::size_t number = 0; number < diagrams_.rolls().size(); ++number) {
      if (!asks_about(term, number)) {
        continue;
      }
      const Roll& roll = *diagrams_.rolls()[number];
      const Word base = kinds_of_rest(roll);
      dice += roll.count;
      if (unit > Diagrams::largest / base || dice > most_dice_weighed) {
        throw Abandoned{};
      }
      const mpz_class denominator = std::is_same_v<Weight, double> ? mpz_class() : common_denominator(roll);
      Weight at_most(0);
      for (std::size_t i = roll.faces.size(); i-- > 0;) {
        const Weight weight = roll.forks.empty() ? weight_of<Weight>(roll.chances[i], denominator) : Weight(0);
        at_most += weight;
        faces_.push_back({diagrams_.level_of(number, i), number, i, unit, base, weight, at_most});
      }
      classes_.front().unseen += unit * (roll.forks.empty() ? roll.count : Word{roll.first_fork});
      unit *= base;
    }
    std::ranges::sort(faces_, {}, &Face::level);
  }

  bool asks_about(Term term, std::size_t roll) const { return (diagrams_.question(term).rolls >> roll & 1) != 0; }

  /// By Pascal's triangle.
  void tabulate_dice(const Face& face) {
    diagrams_.spend(cost_ * static_cast<double>(face.base * face.base) / 4);
    for (std::uint32_t dice = 0; dice < face.base; ++dice) {
      moves_.push_back({0, dice, Weight(1)});
      for (std::uint32_t count = 1; count <= dice; ++count) {
        const std::size_t fewer = starts_[dice - 1] + count;
        Weight weight = moves_[fewer - 1].weight * face.weight;
        if (count < dice) {
          weight += moves_[fewer].weight;
        }
        moves_.push_back({count, dice - count, std::move(weight)});
      }
      starts_.push_back(moves_.size());
      rests_.push_back(dice == 0 ? Weight(1) : Weight(rests_.back() * face.at_most));
    }
  }

  void tabulate_forks(const Face& face) {
    const auto& forks = diagrams_.rolls()[face.roll]->forks;
    const auto& later = forks[std::min(face.position + 1, forks.size() - 1)];
    for (const Roll::Fork& fork : forks[face.position]) {
      diagrams_.spend(dice::tree_node_work * static_cast<double>(fork.moves.size()));
      for (const Roll::Move& move : fork.moves) {
        const bool is_chance = std::is_same_v<Weight, double>;
        const mpq_class weight =
            is_chance ? mpq_class(move.ways * later[move.next].ways) / fork.ways : mpq_class(move.ways);
        moves_.push_back({move.count, move.next, weight_of<Weight>(weight, 1)});
      }
      starts_.push_back(moves_.size());
      rests_.push_back(weight_of<Weight>(1, fork.ways));
    }
  }

  [[gnu::flatten]] void divide(const Class& hands, const Face& face) {
    const Word rest = hands.unseen / face.unit % face.base;
    const Word others = hands.unseen - rest * face.unit;
    if (!asks_about(hands.term, face.roll)) {
      diagrams_.spend(cost_);
      add(hands.term, others, hands.weight, rests_[rest]);
      return;
    }
    diagrams_.spend(cost_ * static_cast<double>(starts_[rest + 1] - starts_[rest]));
    for (std::size_t i = starts_[rest]; i < starts_[rest + 1]; ++i) {
      const Move& move = moves_[i];
      add(diagrams_.given(hands.term, face.level, move.count), others + move.next * face.unit, hands.weight,
          move.weight);
    }
  }

  void add(Term term, Word unseen, const Weight& weight, const Weight& factor) {
    const std::size_t number = numbers_.add({term.node, term.offset, unseen}, classes_.size());
    if (number < classes_.size()) {
      classes_[number].weight += weight * factor;
      return;
    }
    if (classes_.size() == most_classes_) {
      ++most_classes_;
      memory_.add(4 * sizeof(Class) + 10 * cost_);
    }
    classes_.push_back({term, unseen, weight * factor});
  }

  Diagrams& diagrams_;
  double cost_;
  Holding memory_;
  std::size_t most_classes_ = 0;
  std::vector<Face> faces_;
  std::vector<Class> before_;
  std::vector<Class> classes_;
  Memo<std::size_t> numbers_;

  // For the face in hand, by what is unseen of its roll.
  std::vector<Move> moves_;
  std::vector<std::size_t> starts_;  // Of the moves.
  std::vector<Weight> rests_;        // Of all the ways that it can fall.
};

template <class Visit>
void for_each_value(Diagrams& diagrams, Term term, double /*kind*/, const Visit& visit) {
  Descent<double> descent(diagrams, share_work);
  for (const auto& hands : descent.run(term)) {
    visit(hands.term.offset, hands.weight);
  }
}

template <class Visit>
void for_each_value(Diagrams& diagrams, Term term, const mpq_class& /*kind*/, const Visit& visit) {
  mpz_class all_ways = 1;
  for (std::size_t number = 0; number < diagrams.rolls().size(); ++number) {
    if ((diagrams.question(term).rolls >> number & 1) != 0) {
      all_ways *= ways_to_fall(*diagrams.rolls()[number]);
    }
  }
  const auto limbs = static_cast<double>(mpz_size(all_ways.get_mpz_t()));
  const auto finish = [&](auto descent) {
    for (const auto& hands : descent.run(term)) {
      diagrams.spend(dice::tree_node_work * limbs);
      mpq_class chance(widened(hands.weight), all_ways);
      chance.canonicalize();
      visit(hands.term.offset, chance);
    }
  };
  if (mpz_sizeinbase(all_ways.get_mpz_t(), 2) <= ways_bits) {
    finish(Descent<Ways>(diagrams, share_work));
  } else {
    finish(Descent<mpz_class>(diagrams, long_share_work + limbs * limbs / 8));
  }
}

}  // namespace

template <class Number>
Crowd<Number> weigh(Diagrams& diagrams, Term guard, std::span<const Term> terms) {
  // The terms become the digits of one, which is negative where the guard fails.
  const auto base_of = [&](Term term) { return diagrams.high(term) - diagrams.low(term) + 1; };
  Term digits;
  Word unit = 1;
  for (const Term term : terms) {
    const Term digit = diagrams.combine(Operator::subtract, term, {diagrams.low(term)});
    digits = diagrams.combine(Operator::add, digits, diagrams.combine(Operator::multiply, digit, {unit}));
    unit = diagrams.combine(Operator::multiply, {unit}, {base_of(term)}).offset;
  }
  Crowd<Number> outcomes(diagrams.budget());
  Words outcome;
  for_each_value(diagrams, diagrams.select(guard, digits, {-1}), Number(), [&](Word value, const Number& chance) {
    if (value < 0) {
      return;
    }
    outcome.clear();
    for (const Term term : terms) {
      outcome.push_back(diagrams.low(term) + value % base_of(term));
      value /= base_of(term);
    }
    outcomes.add(outcome, to_mass(chance), certainty<Number>());
  });
  outcomes.share_denominators();
  return outcomes;
}

template Crowd<double> weigh(Diagrams&, Term, std::span<const Term>);
template Crowd<mpq_class> weigh(Diagrams&, Term, std::span<const Term>);

}  // namespace drillbook::exact
