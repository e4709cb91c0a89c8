// What can be wrong with an army list.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

// ---- It cannot be read

inline constexpr Message list_is_empty{"list-is-empty", "this army list has nothing in it",
                                       "Start with the army and its points, then give a line to each unit."};
inline constexpr Message list_needs_army{"list-needs-army", "the first line must name the army: {0}",
                                         "Write it like this: {1}, 1000 points"};
inline constexpr Message list_heading_unclear{
    "list-heading-unclear", "only a points limit may follow the army's name",
    "Write it like this: {0}, 1000 points. Anything else can go after a `#`."};
inline constexpr Message list_line_empty{
    "list-line-empty", "this line takes no unit",
    "Write it like this: 2 x Infantry. To keep a line without counting it, start it with #."};
inline constexpr Message list_group_empty{"list-group-empty", "'{0}' starts a group, but no unit follows",
                                          "If it is a unit, take away the colon."};
inline constexpr Message list_unknown_kind{"list-unknown-kind", "this army has no kind of force called '{0}'",
                                           "Before the colon, write {1}. A name of your own may follow it."};
inline constexpr Message list_unknown_unit{
    "list-unknown-unit", "this army has no unit called '{0}'",
    "It has {1}, or their printed names. Put a comma before each option, and # before a remark."};
inline constexpr Message list_unit_of_another_army{"list-unit-of-another-army", "'{0}' belongs to another army: {1}",
                                                   "The first line says which army the list is for."};
inline constexpr Message list_unknown_option{"list-unknown-option", "'{0}' is not an option for {1}",
                                             "Use the option's printed name or its id."};
inline constexpr Message list_name_unclear{"list-name-unclear", "'{0}' could mean more than one thing", "Write {1}."};
inline constexpr Message list_sets_twice{"list-sets-twice", "this line gives '{0}' twice", "Keep one of them."};
inline constexpr Message list_sets_printed_stat{"list-sets-printed-stat", "a list cannot change the '{0}' of {1}",
                                                "Buy an option, or change the unit in a variant."};
inline constexpr Message list_too_long{"list-too-long", "this passes the limit of {0} {1}", "Split the list.",
                                       Severity::limit};

// ---- It is illegal

inline constexpr Message list_overspent{"list-overspent",
                                        "the list costs {0} points, which is {1} over its limit of {2}"};
inline constexpr Message list_too_many{"list-too-many", "{0}: {1} has {2}, but may have at most {3}"};
inline constexpr Message list_too_few{"list-too-few", "{0}: {1} has {2}, but needs at least {3}"};
inline constexpr Message list_requirement{"list-requirement", "{0}: {1}"};
inline constexpr Message list_option_not_allowed{"list-option-not-allowed", "{0} cannot take {1}: {2}"};
inline constexpr Message list_rule_not_for_sale{"list-rule-not-for-sale",
                                                "{0} is a special rule that cannot be bought"};
inline constexpr Message list_too_many_of_a_kind{"list-too-many-of-a-kind",
                                                 "{0}: {1} has {2}, but a unit may have at most {3}"};
inline constexpr Message list_option_repeated{"list-option-repeated",
                                              "{0} is taken {1} times, but an army may have at most {2}"};

}  // namespace drillbook::messages
