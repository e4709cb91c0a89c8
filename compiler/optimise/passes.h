// The passes that `optimise` runs around the specialiser, each in the file of its name.
#pragma once

#include "runtime/ir/ir.h"

namespace drillbook::optimiser {

class DiceMaker;

// ---- These take any program.

/// Drops notes unless they are kept, and gives each decision its preferred candidate.
void run_unattended(ir::Program& program, bool keeps_notes);

/// Turns early exits into else arms, and flattens the scopes that nothing then leaves.
void tidy_control(ir::Program& program);

/// Removes whatever can affect neither the outcome nor a fault, nor keep a run from ending.
void remove_dead_code(ir::Program& program);

/// Has an instruction write straight to the variable that its result is only copied to.
void coalesce_copies(ir::Program& program);

/// Makes locals of the globals that only the entry mentions.
void localise_globals(ir::Program& program);

/// Drops the functions that are never called and the variables that are never mentioned, and renumbers the rest.
void compact(ir::Program& program);

/// For a program of one function: pads every list to `room` items. If that cannot be done, it gives false and the
/// program is spoilt. Otherwise the program is sound once it has been specialised until it no longer
/// `may_outgrow_room`.
bool fix_list_lengths(ir::Program& program, ir::Word room);
bool may_outgrow_room(const ir::Program& program);

/// How many instructions name a list that is not a constant.
std::size_t count_list_work(const ir::Program& program);

// ---- These take the specialiser's single-assignment form, and keep it.

/// Turns each small If that only does safe arithmetic into selects.
void flatten_branches(ir::Program& program);

/// Reads the few dice wanted from a sorted pool as totals, which can be fused, in place of sorting it.
void rank_dice(ir::Program& program);

/// Where paths meet with different pools that are then only totalled, takes the totals on each path instead.
void distribute_totals(ir::Program& program);

/// Takes all the totals of one pool in one draw.
void gather_totals(ir::Program& program);

/// Joins each draw to the one that alone uses its pool, or that alone uses its total as a number of dice.
void fuse_draws(ir::Program& program);

// ---- These take the specialiser's output before anything is moved or renumbered, and tell whether they changed it.

/// Turns each Loop that only counts up or down to a bound into a Count.
bool count_loops(DiceMaker& maker);

/// Turns each Count of like trips that only add to totals into one draw, of a die for each trip.
bool pool_trips(DiceMaker& maker);

/// Puts one die in the place of a few small draws and the work that is done on them.
bool merge_draws(DiceMaker& maker);

}  // namespace drillbook::optimiser
