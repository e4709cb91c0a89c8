// Packs a stage's totals into the digits of one word, so that adding two keys adds every total at once.
#pragma once

#include <optional>

#include "runtime/dice/recipe.h"

namespace drillbook::dice {

class Packing {
 public:
  /// For at most `size` dice, with faces from `lowest` to `highest`. Gives nothing if the totals might not fit.
  static std::optional<Packing> fit(const Stage& stage, double size, double lowest, double highest);

  /// What a die that shows this face adds to the key. Keys are in the same order as the totals that they hold.
  ir::Word key(ir::Word face) const;

  /// Adds the totals to the end of `totals`.
  void unpack(ir::Word key, Words& totals) const;

  /// Of the first total.
  ir::Word greatest() const { return digits_.front().greatest; }

 private:
  struct Digit {
    const Score* score;
    ir::Word least;
    ir::Word greatest;
    ir::Word unit = 1;
  };

  std::vector<Digit> digits_;
  ir::Word least_key_ = 0;
};

}  // namespace drillbook::dice
