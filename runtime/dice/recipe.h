// A draw with the present values of its operands, cut into stages at each `chain`.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/dice/pool.h"
#include "runtime/ir/dice.h"
#include "runtime/ir/run.h"

namespace drillbook::dice {

/// Adds each face whose score differs from that of the face below. Not for a score that is the face itself.
void add_boundaries(const Score& score, Words& boundaries);

/// A step other than `roll` or `chain`.
struct Action {
  ir::Step::Kind kind;
  ir::Word amount;  // Never negative.
  Score score;

  bool passes(ir::Word face) const { return score(face) != 0; }
  bool keeps() const { return ir::only_keeps(kind); }
};

/// All that happens to the dice of one kind.
struct Stage {
  ir::Die die = 0;
  std::vector<Action> actions;
  std::vector<Score> totals;  // The draw's own, or the one that gives the next stage its number of dice.
  /// If its pool is kept: the boundaries that matter afterwards, or nothing if every face does.
  std::optional<Words> later_boundaries = Words();
};

/// A die's faces in ascending order, and how many of its sides show each.
struct Sides {
  Words faces;
  Words counts;
};

struct Recipe {
  /// All of the arguments must outlive the recipe. `input` is null unless the draw has one.
  Recipe(const ir::Program& program, const ir::Draw& draw, std::span<const ir::Word> operands, const Pool* input,
         const Limits& limits);

  /// One face stands for each run of faces that the stage cannot tell apart, so a d1000000 may have only two.
  Sides sides(const Stage& stage, Budget& budget) const;

  const ir::Program& program;
  const Limits& limits;
  Pool start;          // The first stage begins with these dice,
  ir::Word count = 0;  // and rolls this many more.
  std::vector<Stage> stages;
};

}  // namespace drillbook::dice
