// Goes down the faces. At each, the dice that are still unseen split binomially into those that show it and those
// that show less, and hands merge when they leave the same dice unseen and the same question open.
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

  /// `cost` is the work and a tenth of the bytes of one weight.
  Descent(Diagrams& diagrams, double cost)
      : diagrams_(diagrams), cost_(cost), memory_(diagrams.budget()), numbers_(diagrams.budget()) {}

  /// Ends with one class for each value.
  const std::vector<Class>& run(Term term) {
    classes_.push_back({term, 0, Weight(1)});
    list_faces(term);
    for (const Face& face : faces_) {
      tabulate(face);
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
    Word unit;  // Of the roll's digit.
    Weight weight;
    Weight at_most;  // Of this face or a lower one.
  };

  void list_faces(Term term) {
    Word unit = 1;
    Word dice = 0;
    for (std::size_t number = 0; number < diagrams_.rolls().size(); ++number) {
      const Roll& roll = diagrams_.rolls()[number];
      if (!asks_about(term, number)) {
        continue;
      }
      if (unit > Diagrams::largest / (roll.count + 1) || (dice += roll.count) > most_dice_weighed) {
        throw Abandoned{};
      }
      const mpz_class denominator = common_denominator(roll);
      Weight at_most(0);
      for (std::size_t i = roll.faces.size(); i-- > 0;) {
        const auto weight = weight_of<Weight>(roll.chances[i], denominator);
        at_most += weight;
        faces_.push_back({Diagrams::level_of(number, roll.faces[i]), number, unit, weight, at_most});
      }
      classes_.front().unseen += roll.count * unit;
      unit *= roll.count + 1;
    }
    std::sort(faces_.begin(), faces_.end(),
              [](const Face& left, const Face& right) { return left.level < right.level; });
  }

  bool asks_about(Term term, std::size_t roll) const { return (diagrams_.question(term).rolls >> roll & 1) != 0; }

  void tabulate(const Face& face) {
    const auto size = static_cast<std::size_t>(diagrams_.rolls()[face.roll].count + 1);
    diagrams_.spend(cost_ * static_cast<double>(size * size) / 4);
    showing_.resize(size * size);
    at_most_.resize(size);
    showing_[0] = at_most_[0] = Weight(1);
    for (std::size_t dice = 1; dice < size; ++dice) {
      at_most_[dice] = at_most_[dice - 1] * face.at_most;
      const Weight* fewer = &showing_[(dice - 1) * size];
      Weight* row = &showing_[dice * size];
      row[0] = Weight(1);
      for (std::size_t count = 1; count <= dice; ++count) {
        row[count] = fewer[count - 1] * face.weight;
        if (count < dice) {
          row[count] += fewer[count];
        }
      }
    }
  }

  void divide(const Class& hands, const Face& face) {
    const Word size = std::ssize(at_most_);
    const Word dice = hands.unseen / face.unit % size;
    if (!asks_about(hands.term, face.roll)) {
      diagrams_.spend(cost_);
      add(hands.term, hands.unseen - dice * face.unit, hands.weight, at_most_[dice]);
      return;
    }
    diagrams_.spend(cost_ * static_cast<double>(dice + 1));
    for (Word count = 0; count <= dice; ++count) {
      add(diagrams_.given(hands.term, face.level, static_cast<std::uint32_t>(count)), hands.unseen - count * face.unit,
          hands.weight, showing_[dice * size + count]);
    }
  }

  void add(Term term, Word unseen, const Weight& weight, const Weight& factor) {
    const Memo<std::size_t>::Key key{term.node, term.offset, unseen};
    if (const std::size_t* number = numbers_.find(key)) {
      classes_[*number].weight += weight * factor;
      return;
    }
    numbers_.add(key, classes_.size());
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

  // For the face in hand, by the number of dice unseen.
  std::vector<Weight> showing_;  // And then by how many of them show it.
  std::vector<Weight> at_most_;  // That none of them shows more.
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
      const Roll& roll = diagrams.rolls()[number];
      mpz_class ways;
      mpz_pow_ui(ways.get_mpz_t(), common_denominator(roll).get_mpz_t(), static_cast<unsigned long>(roll.count));
      all_ways *= ways;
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
