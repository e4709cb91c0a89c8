// The word operators in LLVM's terms. runtime/ir/arithmetic.h says what they mean.
#pragma once

#include "compiler/jit/builder.h"

namespace drillbook::jit {

/// Goes to `fault` on overflow or a zero divisor; pass null where neither can happen.
Value emit_operator(Builder& builder, ir::Operator op, Value left, Value right, BasicBlock fault);

}  // namespace drillbook::jit
