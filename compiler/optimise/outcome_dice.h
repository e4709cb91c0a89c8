// Turns a few statements into dice. The exact solver finds what they can give for each value of their inputs, and each
// such case gets a die whose faces are those outcomes, repeated in proportion to their chances.
#pragma once

#include <optional>

#include "compiler/optimise/footprint.h"
#include "runtime/ir/run.h"

namespace drillbook::optimiser {

inline constexpr double most_faces_of_a_die = 4096;
/// A longer loop is left to meet the limit on steps, if it is going to.
inline constexpr Word most_pooled_dice = 10'000;

struct Excerpt {
  Block statements;
  Variables inputs;
  Variables outputs;
};

class DiceMaker {
 public:
  DiceMaker(Program& program, const Ranges& ranges, const Limits& limits)
      : program(program), ranges(ranges), limits(limits) {}

  /// How many sets of values they can have. Infinite unless all are words.
  double cases_of(const Variables& inputs) const;

  /// A draw of one die that has a total for each output, with its arithmetic added to `before`. Nothing if the
  /// statements might fault, or need too many faces or too much work.
  std::optional<Draw> draw_for(Excerpt excerpt, Block& before, Site site);

  Program& program;
  const Ranges& ranges;
  const Limits& limits;

 private:
  Program program_of(Excerpt excerpt, Word cases) const;

  int failures_ = 0;
};

}  // namespace drillbook::optimiser
