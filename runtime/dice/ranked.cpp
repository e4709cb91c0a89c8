#include "runtime/dice/ranked.h"

#include <algorithm>
#include <utility>

#include "runtime/dice/kept.h"

// Every roll falls into exactly one case, by the rank of the last die picked and by how many dice rank before it.
// Those earlier dice are all in front, the dice of later ranks are all behind, and those of the rank itself are split.

namespace drillbook::dice {
namespace {

using ir::Word;

template <class Number>
class Powers {
 public:
  using Terms = Series<Number>;

  /// `base` to the powers from 0 up to but not including `count`.
  Powers(Algebra<Number>& algebra, const Terms& base, Word count) : memory_(algebra.budget()) {
    keep(algebra, Terms::certain(0));
    while (std::ssize(powers_) < count) {
      keep(algebra, algebra.product(powers_.back(), base));
    }
  }

  /// The powers of a sum, by the binomial theorem.
  Powers(Algebra<Number>& algebra, const Powers& left, const Terms& right) : memory_(algebra.budget()) {
    for (Word exponent = 0; exponent < std::ssize(left.powers_); ++exponent) {
      Terms power;
      Terms ways = Terms::certain(0);
      for (Word i = 0; i <= exponent; ++i) {
        power = algebra.sum(algebra.product(std::move(power), right), algebra.product(left[i], ways));
        ways = algebra.times(std::move(ways), exponent - i, i + 1);
      }
      keep(algebra, std::move(power));
    }
  }

  const Terms& operator[](Word exponent) const { return powers_[exponent]; }

 private:
  void keep(Algebra<Number>& algebra, Terms power) {
    memory_.add(algebra.bytes(power));
    powers_.push_back(std::move(power));
  }

  Holding memory_;
  std::vector<Terms> powers_;
};

/// The `unpicked` dice, each of this rank or of a later one, in every order among `tied` picked dice of this rank.
template <class Number>
Series<Number> dice_behind(Algebra<Number>& algebra, const Series<Number>& same, const Series<Number>& later,
                           Word unpicked, Word tied) {
  Series<Number> result;
  Series<Number> later_dice = Series<Number>::certain(0);
  for (Word i = 0; i <= unpicked; ++i) {
    result = algebra.sum(algebra.product(std::move(result), same), later_dice);
    if (i < unpicked) {
      later_dice = algebra.times(algebra.product(std::move(later_dice), later), unpicked + tied - i, i + 1);
    }
  }
  return result;
}

/// The rolls in which the last die picked has this rank.
template <class Number>
Series<Number> ending_at(Algebra<Number>& algebra, const Rank<Number>& rank, const Powers<Number>& earlier,
                         const Series<Number>& later, Word count, Word picked) {
  Series<Number> result;
  Series<Number> ways = Series<Number>::certain(0);
  for (Word before = 0; before < picked; ++before) {
    if (!earlier[before].empty()) {
      auto behind = dice_behind(algebra, rank.behind, later, count - picked, picked - before);
      result =
          algebra.sum(std::move(result), algebra.product(earlier[before], algebra.product(std::move(behind), ways)));
    }
    result = algebra.product(std::move(result), rank.in_front);
    ways = algebra.times(std::move(ways), count - before, before + 1);
  }
  return result;
}

}  // namespace

template <class Number>
Series<Number> ranked_totals(Algebra<Number>& algebra, const std::vector<Rank<Number>>& ranks, Word count,
                             Word picked) {
  picked = std::min(picked, count);
  if (auto kept = picked > 0 ? kept_totals(algebra, ranks, count, picked) : std::nullopt) {
    return std::move(*kept);
  }
  Holding memory(algebra.budget());
  std::vector<Series<Number>> from(ranks.size() + 1);  // A die behind, of this rank or a later one.
  for (std::size_t i = ranks.size(); i-- > 0;) {
    from[i] = algebra.sum(from[i + 1], ranks[i].behind);
    memory.add(algebra.bytes(from[i]));
  }
  if (picked == 0) {
    return algebra.power(from.front(), count);
  }
  algebra.budget().require_work(50 * static_cast<double>(ranks.size()) * static_cast<double>(picked) *
                                static_cast<double>(count - picked + 1));
  Series<Number> result;
  Series<Number> earlier_die;
  Powers<Number> earlier(algebra, earlier_die, picked);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    result = algebra.sum(std::move(result), ending_at(algebra, ranks[i], earlier, from[i + 1], count, picked));
    if (i + 1 < ranks.size()) {
      earlier_die = algebra.sum(std::move(earlier_die), ranks[i].in_front);
      const bool is_short = std::ssize(earlier_die.keys) < 4 * picked * std::ssize(ranks[i].in_front.keys);
      earlier = is_short ? Powers(algebra, earlier_die, picked) : Powers(algebra, earlier, ranks[i].in_front);
    }
  }
  return result;
}

template Series<double> ranked_totals(Algebra<double>&, const std::vector<Rank<double>>&, Word, Word);
template Series<mpq_class> ranked_totals(Algebra<mpq_class>&, const std::vector<Rank<mpq_class>>&, Word, Word);

}  // namespace drillbook::dice
