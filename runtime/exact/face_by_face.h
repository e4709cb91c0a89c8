// Solves what a program does with large hands face by face, in whatever way it reads them.
//
// Two hands of ten dice fall in nine million ways. In place of a run for each, the program is run once, on diagrams,
// up to a place where the hands are no longer needed. Only what is live there is enumerated. Whenever that cannot be
// done, or some hand meets a fault, the solver goes through the hands after all.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "runtime/exact/mass.h"
#include "runtime/exact/stretch.h"

namespace drillbook::exact {

template <class Number>
class FaceByFace {
 public:
  using Visit = std::function<void(const Place& next, Words& state, const Mass<Number>& chance)>;

  FaceByFace(Walker& walker, Budget& budget)
      : walker_(walker), memory_(budget), rolls_(*walker.machine.code.program, walker.machine.limits, budget) {}

  /// Whether to try the draw at which the walker has been loaded.
  bool suits(const Place& place);

  /// Visits each place and state that can come next. Or visits none, loads the walker again and gives false.
  bool expand(const Place& place, WordSpan state, const Visit& visit);

 private:
  Walker& walker_;
  Holding memory_;
  Rolls rolls_;
  std::optional<Meetings> meetings_;
  double hands_ = 0;                          // Of the draw that was last found to suit.
  std::map<sample::Address, double> failed_;  // By draw: the most hands with which it has been abandoned.
  double wasted_ = 0;
};

}  // namespace drillbook::exact
