// What the rest of a run can still tell about each pool. Dice that will only ever be counted as hits or misses need
// two faces and not six, and a roll of twenty then has 21 ways to fall and not 53,130.
#pragma once

#include <optional>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/sample/machine.h"

namespace drillbook::exact {

class Views {
 public:
  Views(const sample::Code& code, dice::Budget& budget);

  /// In ascending order, the faces that may be told apart from the face below. Null if every face counts. The words
  /// last until the next call.
  const Words* boundaries(sample::Slot pool, const sample::Machine& machine);

  /// Gives all the dice between two boundaries the same face. The result lasts until the next call.
  const sample::Pool& blurred(sample::Slot pool, const sample::Machine& machine);

 private:
  /// A scoring that will be applied to a pool, or to one made from it.
  struct Look {
    const ir::Scoring* scoring;
    std::vector<sample::Slot> operands;

    bool operator==(const Look& other) const {
      return scoring->kind == other.scoring->kind && scoring->faces == other.scoring->faces &&
             operands == other.operands;
    }
  };

  /// Nothing if every face counts.
  using View = std::optional<std::vector<Look>>;

  class Finder;

  dice::Budget& budget_;
  std::vector<View> views_;  // By variable.
  Words operands_;
  Words boundaries_;
  sample::Pool blurred_;
};

}  // namespace drillbook::exact
