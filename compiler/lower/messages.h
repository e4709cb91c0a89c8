// What can go wrong while a program is made, or while it runs.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

// ---- Faults of the rules

inline constexpr Message overflow{"overflow", "this number grows too large",
                                  "Whole numbers, and both halves of a ratio, go up to 9223372036854775807."};
inline constexpr Message division_by_zero{"division-by-zero", "this divides by zero", "Test the divisor first."};
inline constexpr Message no_such_item{"no-such-item", "there is no item {0} in a list of {1}",
                                      "The first item is number 1, and .size tells how many there are."};
inline constexpr Message became_none{"became-none", "'{0}' became none after it was tested",
                                     "Keep what was tested with 'let', or test it again."};
inline constexpr Message rolled_no_sides{"rolled-no-sides", "this rolls a die with {0} sides",
                                         "A die needs at least one."};
inline constexpr Message outside_table{"outside-table", "{0}", "Add a row for it, or an 'else' row."};
inline constexpr Message requirement_failed{"requirement-failed", "{0}"};
inline constexpr Message rule_not_allowed{"rule-not-allowed", "{0}"};
inline constexpr Message lacks_profile{"lacks-profile", "{0} has no '{1}' profile",
                                       "Test first with can_take(unit, {1})."};
inline constexpr Message modifiers_conflict{
    "modifiers-conflict", "conflict: {1} sets '{0}' to {2}, but {3} sets it to {4}",
    "End one with 'overrides' and the other's name, as in 'overrides {3}', or keep them apart with 'when'."};
inline constexpr Message amendments_clash{"amendments-clash",
                                          "two amendments give {0} different values for '{1}': {2} and {3}",
                                          "Keep them apart with 'where', or have one variant extend the other."};
inline constexpr Message never_ends{"never-ends", "this loop can go on for ever, so it passes any limit on steps",
                                    "Make sure that every case reaches an end.", Severity::limit};
inline constexpr Message lost_track{"lost-track", "Drillbook lost track of a list here",
                                    "This is a fault in Drillbook, not in your rules. Please report it."};

// ---- Examples and scripted dice

inline constexpr Message expectation_failed{"expectation-failed", "expected {0}"};
inline constexpr Message dice_missing{"dice-missing", "a {0} is rolled here, but no scripted face is left",
                                      "Give a face for every die, in the order rolled."};
inline constexpr Message dice_left_over{"dice-left-over", "these scripted faces were left over: {0}",
                                        "Give only as many faces as are rolled."};
inline constexpr Message face_impossible{
    "face-impossible", "the scripted face {0} is impossible on the {1} rolled here", "Check the order of the faces."};

// ---- Limits

inline constexpr Message too_many_steps{"too-many-steps", "one run took more than the limit of {0} steps",
                                        "Look for a loop that never ends, or raise the limit with --max-steps.",
                                        Severity::limit};
inline constexpr Message too_many_dice{"too-many-dice", "this pool passes the limit of {0} dice",
                                       "Raise it with --max-dice.", Severity::limit};
inline constexpr Message too_many_items{"too-many-items",
                                        "this passes the limit of {0} items in a list, or units in a run",
                                        "Raise it with --max-items.", Severity::limit};
inline constexpr Message too_many_states{"too-many-states", "working this out exactly passes the limit of {0} states",
                                         "Sample it with 'sim', or raise the limit with --max-states. A count with no "
                                         "upper bound is never exact: cap its loop.",
                                         Severity::limit};
inline constexpr Message too_much_memory{"too-much-memory", "this passes the limit of {0} MB of memory",
                                         "Ask for less detail, or raise the limit with --max-memory. A count with no "
                                         "upper bound is never exact: cap its loop.",
                                         Severity::limit};
inline constexpr Message program_too_large{"program-too-large",
                                           "these rules come to more than the limit of {0} instructions",
                                           "Raise it with --max-instructions.", Severity::limit};
inline constexpr Message program_too_deep{"program-too-deep",
                                          "with all that it calls, this nests deeper than the limit of {0}",
                                          "Break the longest expressions up with 'let'.", Severity::limit};
inline constexpr Message interrupted{"interrupted", "stopped before the answer was known", "", Severity::limit};

}  // namespace drillbook::messages
