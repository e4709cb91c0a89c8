// Draws whose dice are not looked at as they fall, but become diagrams.
#pragma once

#include <optional>

#include "runtime/exact/strand.h"
#include "runtime/exact/walker.h"

namespace drillbook::exact {

/// Whether a draw rolls a new hand and keeps it, or takes so many totals that it might as well.
bool keeps_hand(const ir::Draw& draw);

/// Roughly how many ways the solver would have such a draw fall. Zero if it has too many dice or faces for diagrams.
double count_hands(const ir::Draw& draw, ir::Word dice, ir::Die die, const sample::Machine& machine, Views& views);

class UnseenDraws {
 public:
  UnseenDraws(Walker& walker, Rolls& rolls, Diagrams& diagrams, Rows& rows)
      : walker_(walker), rolls_(rolls), diagrams_(diagrams), rows_(rows) {}

  /// Does the draw at an address, and gives about how many hands that has spared the solver. Gives nothing, and leaves
  /// the strand as it was, if the draw rolls on from an unseen pool or has a number of dice that depends on one.
  std::optional<double> draw(Strand& strand, sample::Address address);

  /// As `count_hands`, with the most dice that the strand may roll, and 1 for a draw that keeps no hand.
  double hands_at(const Strand& strand, sample::Address address);

 private:
  std::optional<double> draw_each_way(Strand& strand, sample::Address address, sample::Slot operand);
  std::optional<Row> roll(const ir::Draw& draw, std::size_t steps, const Words& operands);
  bool draw_total(Strand& strand, const ir::Draw& draw, const Words& operands);

  Walker& walker_;
  Rolls& rolls_;
  Diagrams& diagrams_;
  Rows& rows_;
};

}  // namespace drillbook::exact
