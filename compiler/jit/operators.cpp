#include "compiler/jit/operators.h"

#include <array>
#include <bit>

#include "runtime/ir/arithmetic.h"

namespace drillbook::jit {
namespace {

using ir::Operator;

Value overflowing(Builder& b, LLVMOpcode plain, const char* checked, Value left, Value right, BasicBlock fault) {
  if (fault == nullptr) {
    Value result = b.binary(plain, left, right);
    if (LLVMIsAInstruction(result) != nullptr) {
      LLVMSetNSW(result, 1);
    }
    return result;
  }
  Value result = b.intrinsic(checked, left, right);
  b.escape_if(b.part(result, 1), fault);
  return b.part(result, 0);
}

/// For a negative n, floor(n / d) is ~(~n / d). That leaves an unsigned division, which LLVM makes a multiplication.
Value divide_by_positive(Builder& b, Value left, std::uint64_t divisor) {
  if (std::has_single_bit(divisor)) {
    return b.binary(LLVMAShr, left, b.word(std::countr_zero(divisor)));
  }
  Value sign = b.binary(LLVMAShr, left, b.word(63));
  return b.binary(LLVMXor, b.binary(LLVMUDiv, b.binary(LLVMXor, left, sign), b.word(divisor)), sign);
}

Value divide(Builder& b, Operator op, Value left, Value right, BasicBlock fault) {
  const bool wants_quotient = op == Operator::floor_divide;
  if (LLVMIsAConstantInt(right) != nullptr && LLVMConstIntGetSExtValue(right) > 0) {
    Value quotient = divide_by_positive(b, left, LLVMConstIntGetZExtValue(right));
    return wants_quotient ? quotient : b.binary(LLVMSub, left, b.multiply(quotient, right));
  }

  Value overflows =
      b.binary(LLVMAnd, b.compare(LLVMIntEQ, left, b.word(ir::smallest_word)), b.compare(LLVMIntEQ, right, b.word(-1)));
  if (fault != nullptr) {
    b.escape_if(wants_quotient ? b.binary(LLVMOr, b.is_zero(right), overflows) : b.is_zero(right), fault);
  }
  // The processor would trap on that one division even though its remainder, zero, fits.
  Value dividend = wants_quotient ? left : b.select(overflows, b.word(0), left);
  Value remainder = b.binary(LLVMSRem, dividend, right);
  Value rounded_up = b.binary(LLVMAnd, b.compare(LLVMIntNE, remainder, b.word(0)),
                              b.compare(LLVMIntSLT, b.binary(LLVMXor, remainder, right), b.word(0)));
  return wants_quotient ? b.binary(LLVMSub, b.binary(LLVMSDiv, dividend, right), b.to_word(rounded_up))
                        : b.add(remainder, b.select(rounded_up, right, b.word(0)));
}

Value magnitude(Builder& b, Value word) { return b.intrinsic("llvm.smax", word, b.binary(LLVMSub, b.word(0), word)); }

/// Euclid's method, which ends at once in the usual case that one divides the other.
Value gcd(Builder& b, Value left, Value right, BasicBlock fault) {
  const std::array first{magnitude(b, left), magnitude(b, right)};
  BasicBlock before = b.block();
  BasicBlock done = b.add_block();
  BasicBlock turn = b.add_block();
  BasicBlock test = b.add_block();
  b.jump(test);

  b.move_to(test);
  Value dividend = b.add_phi(first[0], before);
  Value divisor = b.add_phi(first[1], before);
  b.branch(b.is_zero(divisor), done, turn);

  b.move_to(turn);
  Builder::extend_phi(dividend, divisor, turn);
  Builder::extend_phi(divisor, b.binary(LLVMURem, dividend, divisor), turn);
  b.jump(test);

  b.move_to(done);
  if (fault != nullptr) {
    b.escape_if(b.compare(LLVMIntSLT, dividend, b.word(0)), fault);
  }
  return dividend;
}

/// Going by way of one-bit values lets LLVM see that the operands are conditions.
Value logical(Builder& b, LLVMOpcode code, Value left, Value right) {
  return b.to_word(b.binary(code, b.compare(LLVMIntNE, left, b.word(0)), b.compare(LLVMIntNE, right, b.word(0))));
}

}  // namespace

Value emit_operator(Builder& b, Operator op, Value left, Value right, BasicBlock fault) {
  switch (op) {
    case Operator::add: return overflowing(b, LLVMAdd, "llvm.sadd.with.overflow", left, right, fault);
    case Operator::subtract: return overflowing(b, LLVMSub, "llvm.ssub.with.overflow", left, right, fault);
    case Operator::multiply: return overflowing(b, LLVMMul, "llvm.smul.with.overflow", left, right, fault);
    case Operator::gcd: return gcd(b, left, right, fault);
    case Operator::minimum: return b.intrinsic("llvm.smin", left, right);
    case Operator::maximum: return b.intrinsic("llvm.smax", left, right);
    case Operator::equal: return b.to_word(b.compare(LLVMIntEQ, left, right));
    case Operator::not_equal: return b.to_word(b.compare(LLVMIntNE, left, right));
    case Operator::less: return b.to_word(b.compare(LLVMIntSLT, left, right));
    case Operator::less_equal: return b.to_word(b.compare(LLVMIntSLE, left, right));
    case Operator::both: return logical(b, LLVMAnd, left, right);
    case Operator::either: return logical(b, LLVMOr, left, right);
    default: return divide(b, op, left, right, fault);
  }
}

}  // namespace drillbook::jit
