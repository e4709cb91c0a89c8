#include "runtime/sample/fractions.h"

namespace drillbook::sample {
namespace {

using ir::Word;
using Operation = ir::ComputeFraction::Kind;
using Result = std::variant<Word, Fault::Kind>;

Result to_word(const mpz_class& number) {
  return number.fits_slong_p() ? Result(number.get_si()) : Result(Fault::Kind::overflow);
}

std::size_t size_of(const mpq_class& fraction) {
  return mpz_size(fraction.get_num_mpz_t()) + mpz_size(fraction.get_den_mpz_t());
}

}  // namespace

mpz_class floor_of(const mpq_class& fraction) {
  mpz_class result;
  mpz_fdiv_q(result.get_mpz_t(), fraction.get_num_mpz_t(), fraction.get_den_mpz_t());
  return result;
}

Word Fractions::intern(const mpq_class& fraction) {
  const auto [entry, is_new] = handles_.try_emplace(fraction, std::ssize(by_handle_));
  if (is_new) {
    by_handle_.push_back(&entry->first);
  }
  return entry->second;
}

Result Fractions::compute(Operation kind, Word left, Word right) {
  // Zero is zero both as a plain word and as a handle.
  if ((kind == Operation::make || kind == Operation::divide) && right == 0) {
    return Fault::Kind::division_by_zero;
  }
  const Fractions& of = *this;
  switch (kind) {
    case Operation::make: return intern(mpq_class(left) / right);
    case Operation::add: return intern(of[left] + of[right]);
    case Operation::subtract: return intern(of[left] - of[right]);
    case Operation::multiply: return intern(of[left] * of[right]);
    case Operation::divide: return intern(of[left] / of[right]);
    case Operation::compare: return Word{sgn(of[left] - of[right])};
    case Operation::floor: return to_word(floor_of(of[left]));
    case Operation::numerator: return to_word(of[left].get_num());
    case Operation::denominator: break;
  }
  return to_word(of[left].get_den());
}

std::size_t Fractions::operand_size(Operation kind, Word left, Word right) const {
  switch (kind) {
    case Operation::make: return 2;
    case Operation::floor:
    case Operation::numerator:
    case Operation::denominator: return size_of((*this)[left]);
    default: return size_of((*this)[left]) + size_of((*this)[right]);
  }
}

}  // namespace drillbook::sample
