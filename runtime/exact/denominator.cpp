#include "runtime/exact/denominator.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "runtime/dice/cost.h"

namespace drillbook::exact {
namespace {

using dice::limbs;
using dice::multiplication_work;

constexpr std::uint64_t first_long_base = std::uint64_t{1} << 63;
constexpr std::uint64_t trial_divisors_end = 256;
constexpr std::uint64_t any_exponent = std::numeric_limits<std::uint64_t>::max();

struct Numbering {
  using Numbers = std::map<mpz_class, std::uint64_t>;
  Numbers numbers;
  std::vector<Numbers::const_iterator> by_number;
};

Numbering& numbering() {
  thread_local Numbering known;
  return known;
}

const mpz_class& long_value(std::uint64_t base) { return numbering().by_number[base - first_long_base]->first; }

std::uint64_t base_for(const mpz_class& value) {
  if (value < first_long_base) {
    return value.get_ui();
  }
  Numbering& known = numbering();
  const auto [entry, is_new] = known.numbers.try_emplace(value, first_long_base + known.by_number.size());
  if (is_new) {
    known.by_number.emplace_back(entry);
  }
  return entry->second;
}

/// The highest power of the base that fits a word, up to this one.
Power word_part(Power power) {
  Power part{power.base, 1};
  for (std::uint64_t more = 0;
       part.exponent < power.exponent && !__builtin_mul_overflow(part.base, power.base, &more);) {
    part = {more, part.exponent + 1};
  }
  return part;
}

/// Divides by as much of the power as goes, and gives its exponent.
std::uint64_t take_out(mpz_class& number, Power power, dice::Budget& budget) {
  mpz_ptr value = number.get_mpz_t();
  std::uint64_t taken = 0;
  if (power.base == 2) {
    taken = std::min<std::uint64_t>(mpz_scan1(value, 0), power.exponent);
    mpz_tdiv_q_2exp(value, value, taken);
    return taken;
  }
  if (power.base >= first_long_base) {
    const mpz_class& divisor = long_value(power.base);
    for (; taken < power.exponent; ++taken) {
      budget.spend(4 * multiplication_work(limbs(number), limbs(divisor)));
      if (mpz_divisible_p(value, divisor.get_mpz_t()) == 0) {
        break;
      }
      mpz_divexact(value, value, divisor.get_mpz_t());
    }
    return taken;
  }
  // One division of the long number tells how often the base goes into it, up to a word's worth.
  while (taken < power.exponent && mpz_divisible_ui_p(value, power.base) != 0) {
    budget.spend(20 + 2 * limbs(number));
    const Power part = word_part({power.base, power.exponent - taken});
    std::uint64_t divisor = part.base;
    if (std::uint64_t rest = mpz_tdiv_ui(value, part.base); rest == 0) {
      taken += part.exponent;
    } else {
      for (divisor = 1; rest % power.base == 0; rest /= power.base, ++taken) {
        divisor *= power.base;
      }
    }
    mpz_divexact_ui(value, value, divisor);
  }
  budget.spend(2 + limbs(number) / 2);
  return taken;
}

}  // namespace

LongBases::LongBases() : kept_(numbering().by_number.size()) {}

LongBases::~LongBases() {
  for (Numbering& known = numbering(); known.by_number.size() > kept_; known.by_number.pop_back()) {
    known.numbers.erase(known.by_number.back());
  }
}

Denominator factorise(mpz_class number, dice::Budget& budget) {
  Denominator powers;
  // A divisor that is not prime never goes, since its factors have gone.
  for (std::uint64_t divisor = 2; divisor < trial_divisors_end && number >= divisor * divisor;
       divisor += divisor == 2 ? 1 : 2) {
    if (const std::uint64_t exponent = take_out(number, {divisor, any_exponent}, budget); exponent > 0) {
      powers.push_back({divisor, exponent});
    }
  }
  if (number != 1) {
    powers.push_back({base_for(number), 1});
  }
  return powers;
}

void cancel(mpz_class& numerator, Denominator& denominator, dice::Budget& budget) {
  for (Power& power : denominator) {
    power.exponent -= take_out(numerator, power, budget);
  }
  std::erase_if(denominator, [](const Power& power) { return power.exponent == 0; });
}

bool has_only_primes(const Denominator& denominator) {
  return denominator.empty() || denominator.back().base < trial_divisors_end * trial_divisors_end;
}

void multiply(mpz_class& number, Power power, dice::Budget& budget) {
  const bool is_long = power.base >= first_long_base;
  const double bits = is_long ? 64 * limbs(long_value(power.base)) : static_cast<double>(std::bit_width(power.base));
  const double length = bits * static_cast<double>(power.exponent) / 64;
  if (power.base == 2) {
    budget.spend(4 + (limbs(number) + length) / 2);
    number <<= power.exponent;
    return;
  }
  budget.spend(multiplication_work(limbs(number) + length, length + 1));
  if (!is_long && length <= 2) {
    for (Power part{}; power.exponent > 0; power.exponent -= part.exponent) {
      part = word_part(power);
      number *= part.base;
    }
    return;
  }
  thread_local mpz_class whole;
  if (is_long) {
    mpz_pow_ui(whole.get_mpz_t(), long_value(power.base).get_mpz_t(), power.exponent);
  } else {
    mpz_ui_pow_ui(whole.get_mpz_t(), power.base, power.exponent);
  }
  number *= whole;
}

}  // namespace drillbook::exact
