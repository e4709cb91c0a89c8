// Words in 32-bit lanes. Each carries the range that it is known to lie in, so a check is made only where the range
// leaves a doubt. A lane that fails one has "missed": it runs on with nonsense, and scalar code does its trial again.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "compiler/jit/lane_builder.h"
#include "compiler/jit/lane_frame.h"
#include "compiler/optimise/range.h"

namespace drillbook::jit {

using optimiser::Range;

inline constexpr Range usual_words{-largest_usual, largest_usual};
/// The two ends of a lane are kept to stand for larger constants, with which these words still compare rightly.
inline constexpr Range narrow_words{-std::numeric_limits<std::int32_t>::max() + 1,
                                    std::numeric_limits<std::int32_t>::max() - 1};

/// The range holds for the active lanes that have not missed. It lies within `narrow_words`, or is a single word.
struct Lanes {
  Value value = nullptr;
  Range range;
};

class LaneArithmetic {
 public:
  explicit LaneArithmetic(LaneBuilder& builder) : b(builder), missed_(builder.mask(false)) {}

  Lanes constant(ir::Word word) const;
  void miss_if(Value condition) { missed_ = b.either(missed_, b.both(active, condition)); }
  /// Cheaper, for such checks share one comparison for as long as the same lanes are active.
  void miss_if_negative(Value lanes);
  /// All that have missed so far.
  Value missed();
  /// Lanes outside the bounds miss.
  void confine(Lanes& lanes, Range bounds);

  /// May confine the operands.
  Lanes compute(ir::Operator op, Lanes& left, Lanes& right);
  Lanes choose(const Lanes& condition, const Lanes& if_true, const Lanes& if_false);
  Lanes blend(Value condition, const Lanes& if_true, const Lanes& if_false);
  Lanes item(std::span<const ir::Word> list, Lanes& position);

  LaneBuilder& b;
  Value active = nullptr;

 private:
  void rule_out_faults(ir::Operator op, Lanes& left, Lanes& right);
  Value apply(ir::Operator op, const Lanes& left, const Lanes& right);
  Value divide(const Lanes& left, const Lanes& right);
  Lanes common_divisor_by_table(Lanes& left, Lanes& right);
  Value common_divisor(Value left, Value right);

  Value missed_;
  Value doubts_ = nullptr;  // Negative in those of the `doubted_` lanes that have missed, and are not yet in `missed_`.
  Value doubted_ = nullptr;
};

}  // namespace drillbook::jit
