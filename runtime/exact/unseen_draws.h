// Draws whose dice are not looked at as they fall, but become diagrams.
#pragma once

#include "runtime/exact/strand.h"
#include "runtime/exact/views.h"

namespace drillbook::exact {

/// Whether a draw rolls a new hand and keeps it, or takes so many totals that it might as well.
bool keeps_hand(const ir::Draw& draw);

/// Roughly how many ways the solver would have such a draw fall. Zero if it has too many dice or faces for diagrams.
double count_hands(const ir::Draw& draw, ir::Word dice, ir::Die die, const sample::Machine& machine, Views& views);

/// Does the draw at an address. Gives false, having changed nothing, unless any dice that it rolls are of a known
/// number and fall independently, and all that it does after that is keep and total them.
bool draw_unseen(Strand& strand, sample::Address address, const sample::Machine& machine, Diagrams& diagrams,
                 Rows& rows);

}  // namespace drillbook::exact
