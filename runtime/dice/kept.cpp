#include "runtime/dice/kept.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "runtime/dice/cost.h"
#include "runtime/dice/weights.h"

namespace drillbook::dice {
namespace {

using ir::Word;

constexpr Word most_ranked_in_place = 128;
/// A product of weights must stay above 2 to minus this power. Doubles underflow below 2^-1022.
constexpr double most_bits_lost = 900;

/// Each rank's weight, if they have one scale. For doubles that is 1.
std::optional<std::vector<double>> plain_weights(const std::vector<Rank<double>>& ranks, Word count) {
  std::vector<double> weights;
  for (const Rank<double>& rank : ranks) {
    const double bits = -std::logb(rank.behind.weights.front()) - static_cast<double>(rank.behind.scale);
    if (bits * static_cast<double>(count) > most_bits_lost) {
      return std::nullopt;
    }
    weights.push_back(std::ldexp(rank.behind.weights.front(), static_cast<int>(rank.behind.scale)));
  }
  return weights;
}

std::optional<std::vector<mpz_class>> plain_weights(const std::vector<Rank<mpq_class>>& ranks, Word /*count*/) {
  std::vector<mpz_class> weights;
  for (const Rank<mpq_class>& rank : ranks) {
    if (rank.behind.scale != ranks.front().behind.scale) {
      return std::nullopt;
    }
    weights.push_back(rank.behind.weights.front());
  }
  return weights;
}

/// Goes down the ranks, by the same cases as ranked.cpp. Totals are counted from the least that a die adds.
template <class Weight>
class Keeper {
 public:
  /// No die adds more than `spread`.
  Keeper(std::size_t count, std::size_t picked, std::size_t spread)
      : totals(picked * spread + 1),
        count_(count),
        picked_(picked),
        ways_(row(count + 1), Weight(1)),
        earlier_(picked),
        same_(count + 1, Weight(1)),
        later_(count - picked + 1, Weight(1)),
        lowest_(spread) {
    for (std::size_t dice = 2; dice <= count; ++dice) {
      for (std::size_t some = 1; some < dice; ++some) {
        ways_[row(dice) + some] = ways(dice - 1, some - 1) + ways(dice - 1, some);
      }
    }
    for (std::size_t dice = 0; dice < picked; ++dice) {
      earlier_[dice].resize(dice * spread + 1);
    }
    earlier_[0][0] = 1;
  }

  /// `later` is the weight of all the ranks after this one.
  void add_rank(std::size_t adds, const Weight& weight, const Weight& later) {
    fill_powers(same_, weight);
    fill_powers(later_, later);
    for (std::size_t before = 0; before < picked_; ++before) {
      const std::size_t rest = count_ - before;
      factor_ = 0;
      for (std::size_t behind = 0; behind <= count_ - picked_; ++behind) {
        part_ = ways(rest, behind) * later_[behind];
        add_product(factor_, part_, same_[rest - behind]);
      }
      factor_ *= ways(count_, before);
      add_earlier(totals, before, (picked_ - before) * adds);
    }
    for (std::size_t dice = picked_; later != 0 && dice-- > 1;) {
      for (std::size_t before = 0; before < dice; ++before) {
        factor_ = ways(dice, before) * same_[dice - before];
        add_earlier(earlier_[dice], before, (dice - before) * adds);
      }
    }
    lowest_ = std::min(lowest_, adds);
    highest_ = std::max(highest_, adds);
  }

  std::vector<Weight> totals;

 private:
  static std::size_t row(std::size_t dice) { return dice * (dice + 1) / 2; }
  const Weight& ways(std::size_t dice, std::size_t some) const { return ways_[row(dice) + some]; }

  static void fill_powers(std::vector<Weight>& powers, const Weight& base) {
    for (std::size_t i = 1; i < powers.size(); ++i) {
      powers[i] = powers[i - 1] * base;
    }
  }

  void add_earlier(std::vector<Weight>& sums, std::size_t dice, std::size_t shift) const {
    if (const std::size_t first = dice * lowest_; first <= dice * highest_) {
      add_multiple(&sums[first + shift], &earlier_[dice][first], dice * highest_ - first + 1, factor_);
    }
  }

  std::size_t count_;
  std::size_t picked_;
  std::vector<Weight> ways_;                  // Pascal's triangle.
  std::vector<std::vector<Weight>> earlier_;  // The totals of each number of dice that all show an earlier rank.
  std::vector<Weight> same_;                  // These two are powers.
  std::vector<Weight> later_;
  std::size_t lowest_;  // Of what the earlier ranks add.
  std::size_t highest_ = 0;
  Weight factor_{};
  Weight part_{};
};

}  // namespace

template <class Number>
std::optional<Series<Number>> kept_totals(Algebra<Number>& algebra, const std::vector<Rank<Number>>& ranks, Word count,
                                          Word picked) {
  using Weight = typename Series<Number>::Weight;
  const auto is_plain = [](const Rank<Number>& rank) {
    return rank.in_front.size() == 1 && rank.behind.size() == 1 && rank.behind.keys.front() == 0;
  };
  if (count > most_ranked_in_place || !std::ranges::all_of(ranks, is_plain)) {
    return std::nullopt;
  }
  const auto adds = [](const Rank<Number>& rank) { return rank.in_front.keys.front(); };
  const Word least = adds(*std::ranges::min_element(ranks, {}, adds));
  const Word spread = adds(*std::ranges::max_element(ranks, {}, adds)) - least;
  const std::optional<std::vector<Weight>> weights = plain_weights(ranks, count);
  if (!weights || spread > 4 * std::ssize(ranks)) {
    return std::nullopt;
  }

  Series<Number> result;
  double each = 0.25;
  double bytes = sizeof(double);
  if constexpr (is_exact<Number>) {
    const mpz_class& scale = ranks.front().behind.scale;
    const double length =
        static_cast<double>(mpz_sizeinbase(scale.get_mpz_t(), 2) * static_cast<std::size_t>(count)) / 64;
    each = multiplication_work(length / 3 + 1, length / 3 + 1);
    bytes = integer_bytes(length);
    mpz_pow_ui(result.scale.get_mpz_t(), scale.get_mpz_t(), static_cast<unsigned long>(count));
  }
  const auto width = static_cast<double>(picked * spread + 1);
  const auto rows = static_cast<double>(picked);
  algebra.budget().require_room(rows * width * bytes / 2);
  algebra.budget().spend(static_cast<double>(ranks.size()) * rows * each *
                         (width * (rows + 3) / 12 + 4 * static_cast<double>(count)));

  Keeper<Weight> keeper(count, picked, spread);
  std::vector<Weight> later(ranks.size());
  std::exclusive_scan(weights->rbegin(), weights->rend(), later.rbegin(), Weight(0));
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    keeper.add_rank(adds(ranks[i]) - least, (*weights)[i], later[i]);
  }
  for (Word key = 0; key < std::ssize(keeper.totals); ++key) {
    if (keeper.totals[key] != 0) {
      result.keys.push_back(key + picked * least);
      result.weights.push_back(std::move(keeper.totals[key]));
    }
  }
  return result;
}

template std::optional<Series<double>> kept_totals(Algebra<double>&, const std::vector<Rank<double>>&, Word, Word);
template std::optional<Series<mpq_class>> kept_totals(Algebra<mpq_class>&, const std::vector<Rank<mpq_class>>&, Word,
                                                      Word);

}  // namespace drillbook::dice
