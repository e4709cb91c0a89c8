// What can be wrong with a scenario.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

inline constexpr Message scenario_unknown{"scenario-unknown", "this ruleset has no scenario called '{0}'",
                                          "It has {1}. A scenario of your own goes by its path."};
inline constexpr Message scenario_line_unclear{
    "scenario-line-unclear", "this line needs a heading and a colon",
    "Write it like 'Turns: 8'. Units come after a line such as 'Side: Union, 1000 points'."};
inline constexpr Message scenario_needs_two_sides{
    "scenario-needs-two-sides", "a scenario needs two sides, but this has {0}",
    "After the title, start each army list with 'Side:' and its heading."};
inline constexpr Message scenario_needs_table{"scenario-needs-table", "a scenario needs one line that gives its table",
                                              "Write it before the sides, like this: Table: 180cm x 120cm"};
inline constexpr Message scenario_needs_place{"scenario-needs-place", "this needs its place on the table",
                                              "End the line like this: {0}"};
inline constexpr Message scenario_place_unclear{
    "scenario-place-unclear", "this is not a place, size or facing",
    "Write them like this, each once: at 30cm 45cm, size 24cm x 16cm, facing 20"};
inline constexpr Message scenario_name_unknown{"scenario-name-unknown", "there is no {1} called '{0}'"};
inline constexpr Message scenario_side_needs_name{"scenario-side-needs-name", "this side needs a name of its own",
                                                  "Start its line like this: Side Rebels:"};
inline constexpr Message scenario_option_banned{"scenario-option-banned", "this scenario bans {0}"};
inline constexpr Message scenario_needs_procedure{
    "scenario-needs-procedure", "these rules have no '{0}', so they cannot play this",
    "Stack the game's table-top rules with a line such as 'With: tabletop'."};

}  // namespace drillbook::messages
