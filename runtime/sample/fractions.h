// Fractions of any size, which a program knows by their handles.
#pragma once

#include <gmpxx.h>

#include <map>
#include <variant>
#include <vector>

#include "runtime/ir/run.h"

namespace drillbook::sample {

mpz_class floor_of(const mpq_class& fraction);

/// Equal fractions have equal handles, and handle 0 is zero. Several runs may share a table, one at a time.
class Fractions {
 public:
  Fractions() { intern(0); }
  Fractions(const Fractions&) = delete;
  Fractions& operator=(const Fractions&) = delete;

  ir::Word intern(const mpq_class& fraction);
  const mpq_class& operator[](ir::Word handle) const { return *by_handle_.at(static_cast<std::size_t>(handle)); }

  std::variant<ir::Word, Fault::Kind> compute(ir::ComputeFraction::Kind kind, ir::Word left, ir::Word right);
  /// How many words the operands of such a computation fill.
  std::size_t operand_size(ir::ComputeFraction::Kind kind, ir::Word left, ir::Word right) const;

 private:
  std::map<mpq_class, ir::Word> handles_;
  std::vector<const mpq_class*> by_handle_;
};

}  // namespace drillbook::sample
