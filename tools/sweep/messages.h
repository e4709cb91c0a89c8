// What can be wrong with the axes of a grid.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::sweep::messages {

inline constexpr Message axis_unreadable{
    "axis-unreadable", "`--for` needs a name, `in`, and then the values",
    "For example: --for threat in 5..30, --for a in union, or --for cover in open,defended"};

inline constexpr Message axis_bad_range{"axis-bad-range", "this is not a range: {0}",
                                        "Write it like 5..30, 10cm..60cm by 5cm or open..fortified."};

inline constexpr Message axis_empty{"axis-empty", "`{0}` has no values to take",
                                    "Give a range, an army that has units, an enum, or a list with commas."};

inline constexpr Message axis_repeated{"axis-repeated", "`{0}` is varied twice", "Give it one `--for`."};

inline constexpr Message axis_unused{
    "axis-unused", "{1}, and the ruleset has no such value or state: `{0}`",
    "Vary a name that the query uses, a value or state of the ruleset, or a stat such as union.infantry.attack."};

inline constexpr Message axis_not_fixed{"axis-not-fixed", "`{0}` can be given only fixed values, and this is not one",
                                        "Write a plain number, distance, member of an enum, true or false."};

inline constexpr Message axis_idle{"axis-idle", "`{0}` makes no difference here",
                                   "Nothing that is asked depends on it.", Severity::warning};

inline constexpr Message grid_too_large{"grid-too-large", "this asks for more than {0} {1}",
                                        "Take a shorter range, or larger steps: 0..1000 by 50", Severity::limit};

}  // namespace drillbook::sweep::messages
