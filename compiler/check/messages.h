// Everything that the checker can say.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

// ---- Names

inline constexpr Message unknown_name{"unknown-name", "'{0}' is not the name of {1} here",
                                      "Check the spelling, or declare it."};
inline constexpr Message called_otherwise{"called-otherwise", "there is no '{0}' here", "Write {1}."};
inline constexpr Message name_was_removed{"name-was-removed", "'{0}' is used here, but a variant removed it",
                                          "Have the variant remove or replace this too."};
inline constexpr Message wrong_kind_of_name{"wrong-kind-of-name", "'{0}' is {1}, but {2} is needed here"};
inline constexpr Message needs_a_name{"needs-a-name", "{0} should be the name of {1}"};
inline constexpr Message named_twice{"named-twice", "the name '{0}' is already taken here",
                                     "Give one of them another name."};
inline constexpr Message unknown_type{"unknown-type", "there is no type called '{0}'", "The types are {1}."};
inline constexpr Message unknown_member{"unknown-member", "'{0}' is not a kind of {1}", "It can be {2}."};
inline constexpr Message ambiguous_member{"ambiguous-member", "'{0}' is in more than one enum", "Write {1}."};
inline constexpr Message unknown_field{"unknown-field", "{1} has no '{0}'", "It has {2}."};
inline constexpr Message rule_as_field{"rule-as-field", "'{0}' is a rule, not a field",
                                       "Test for it with: unit has {0}. Give it with: unit({0})."};
inline constexpr Message unknown_unit{"unknown-unit", "there is no unit '{0}'", "That army has {1}."};
inline constexpr Message unknown_method{"unknown-method", "{1} has no '.{0}'", "It has {2}."};
inline constexpr Message unknown_measure{"unknown-measure", "there is no measure called '{0}'",
                                         "The measures are {1}. Declare another like this: measure {0} = 4cm"};
inline constexpr Message defined_by_itself{"defined-by-itself", "'{0}' is worked out from itself",
                                           "Nothing may use itself, directly or through others."};
inline constexpr Message circular_use{
    "circular-use", "'{0}' uses itself, in a cycle: {1}",
    "Nothing may call itself, directly or through a modifier or trigger. To repeat something, use 'while'."};
inline constexpr Message calls_too_deep{"calls-too-deep",
                                        "'{0}' rests on a chain of more than {1} others, which is the limit",
                                        "Fold some links of the chain together.", Severity::limit};

inline constexpr Message fight_needs_two_units{
    "fight-needs-two-units", "the fight '{0}' must take two units first, and have a default for anything else",
    "For example: fight {0}(attacker: Unit, defender: Unit) = ..."};
inline constexpr Message fight_needs_score{
    "fight-needs-score", "the fight '{0}' gives {1}, but must say how well the first unit did",
    "Give true where it wins, as in 'melee(a, b) == attacker_wins', or a number such as the damage that it deals."};

// ---- Types

inline constexpr Message wrong_type{"wrong-type", "{0} is {1}, but {2} is needed here"};
inline constexpr Message gives_nothing{
    "gives-nothing", "{0} gives no result, but {1} is needed here",
    "To give one, a procedure says so after its brackets, as in '-> int', and uses 'return'."};
inline constexpr Message may_be_none{"may-be-none", "'{0}' may be none",
                                     "Test it first, as in: if {0} != none. Or give a fallback with .otherwise(...)."};
inline constexpr Message needs_rounding{"needs-rounding", "'{0}' is a ratio, but a whole number is needed here",
                                        "Say how to round it, with round_up(...), round_down(...) or round(...)."};
inline constexpr Message needs_measure{"needs-measure", "'{0}' is a plain number, but a distance is needed here",
                                       "Give it a measure, as in 10cm or 4in, or multiply it by 1cm."};
inline constexpr Message needs_plain_number{"needs-plain-number",
                                            "{0} is a distance, but a plain number is needed here",
                                            "Divide it by a measure first, as in: range / 1cm"};
inline constexpr Message cannot_combine{"cannot-combine", "cannot {0} {1}, which is {2}, and {3}, which is {4}"};
inline constexpr Message mixed_types{"mixed-types", "{0} is {1}, but what comes before it is {2}",
                                     "Both sides of an 'if', and all items of a list, must be of one kind."};
inline constexpr Message wrong_items{"wrong-items", "'.{0}' works on {1}, but here each is {2}",
                                     "Pick something out of each item first, as in: .map(it.points)"};
inline constexpr Message not_fixed{"not-fixed", "{0} must be a fixed number here", "Write the number out."};
inline constexpr Message constant_too_large{"constant-too-large", "this number is too large to work with exactly",
                                            "Whole numbers, and both halves of a ratio, go up to 9223372036854775807."};
inline constexpr Message measure_not_positive{"measure-not-positive", "a measure must be longer than nothing"};
inline constexpr Message has_no_members{"has-no-members", "'{0}' has nothing in it",
                                        "An enum needs at least one member, and a table a row under its header."};
inline constexpr Message record_holds_itself{
    "record-holds-itself", "the type {0} contains itself",
    "Only a type with 'state', rules or units can refer to another of its own kind."};
inline constexpr Message record_too_large{"record-too-large",
                                          "the type {0} holds more than {1} values in all, which is the limit",
                                          "Split it, or keep the values in a list.", Severity::limit};
inline constexpr Message rounds_what_is_not_int{"rounds-what-is-not-int",
                                                "only a whole number can be 'rounded', but this is {0}",
                                                "Write '-> int rounded up', or leave the rounding out."};
inline constexpr Message stat_resets{"stat-resets", "'{0}' never changes in play, so it cannot reset",
                                     "Put 'state' in front of it."};
inline constexpr Message state_needs_start{"state-needs-start", "'{0}' needs a value to start from",
                                           "Add one after its type, as in '= 0' or '= false'."};

// ---- Calls, records and units

inline constexpr Message takes_no_brackets{
    "takes-no-brackets", "{0} cannot be followed by brackets",
    "Only a procedure, value, table, roll, type or unit can. To multiply, write *."};
inline constexpr Message too_many_arguments{"too-many-arguments", "this is one more than {0} takes",
                                            "It is written {1}."};
inline constexpr Message unknown_argument{"unknown-argument", "{1} takes nothing called '{0}'", "It is written {2}."};
inline constexpr Message missing_argument{"missing-argument", "{0} also needs its '{1}'", "It is written {2}."};
inline constexpr Message given_twice{"given-twice", "'{0}' is given twice", "Keep one of them."};
inline constexpr Message needs_two_values{"needs-two-values", "{0} needs two or more values",
                                          "For the items of a list, write list.{0}."};
inline constexpr Message missing_field{"missing-field", "{0} has no value for {1}",
                                       "Give one, or give the field a default in the type {2}."};
inline constexpr Message setting_needs_label{"setting-needs-label", "'{0}' is not a rule",
                                             "To set a field, name it: {1}: {0}"};
inline constexpr Message rule_for_another_type{"rule-for-another-type", "'{0}' is for {1}, not for {2}"};
inline constexpr Message no_such_profile{"no-such-profile", "{0} has no '{1}' profile",
                                         "Give it a row in its units table, with an id that ends in 'as {1}'."};
inline constexpr Message two_profiles{"two-profiles", "a unit cannot be both {0} and {1}",
                                      "It is in one profile at a time."};

inline constexpr Message too_many_of_a_kind{"too-many-of-a-kind",
                                            "a unit cannot take {0}: it may have at most {1} of the kind '{2}'"};

inline constexpr Message unknown_built_in{
    "unknown-built-in",
    "built_in needs the name of a geometry function, and then just as many whole numbers as that takes",
    "They are {0}. The battlefield library has friendlier forms."};

// ---- Dice and lists

inline constexpr Message stray_test{
    "stray-test", "{0} has nothing to compare",
    "Put something on its left. It may stand alone only in .count(...), .reroll(...) and the like."};
inline constexpr Message needs_comparison{"needs-comparison", "{0} should be a comparison for each die",
                                          "Write it like '>= 4', '<= 1' or '== 6'."};
inline constexpr Message needs_one_test{"needs-one-test", "'.{0}' needs one thing in its brackets",
                                        "Write it like .{0}(it > 3), where 'it' is each one in turn."};
inline constexpr Message endless_explosion{"endless-explosion", "these dice could {0} for ever",
                                           "Say how many times at most, as in: .{0}(== 6, depth: 10)"};
inline constexpr Message die_without_sides{"die-without-sides", "a die cannot have {0} sides",
                                           "It needs at least one."};
inline constexpr Message bad_die_faces{
    "bad-die-faces", "a die's faces are a written-out list of whole numbers or enum members, 1 to {0} of them",
    "Write it like: die average = [2, 3, 3, 4, 4, 5]"};
inline constexpr Message pool_has_no_order{"pool-has-no-order", "the dice of {0} are in no order",
                                           "Put .sorted before the square brackets, to have the highest first."};
inline constexpr Message pool_stored{"pool-stored", "a pool cannot be kept here",
                                     "Keep its .sum as an int, or its .sorted faces as [int]."};
inline constexpr Message roll_needs_fixed_die{
    "roll-needs-fixed-die", "a roll must be plain dice of one fixed kind, with at most {0} faces",
    "Write it like: (attacks)d6 needing 4. For anything else, use a procedure."};

// ---- Statements

inline constexpr Message only_procedures_act{"only-procedures-act", "{0} cannot {1}",
                                             "Only procedures and triggers roll dice or change things."};
inline constexpr Message calls_what_acts{"calls-what-acts",
                                         "{1} cannot use '{0}', which rolls dice, decides or changes something",
                                         "Call it from a procedure or a trigger instead."};
inline constexpr Message not_a_var{"not-a-var", "'{0}' cannot be changed", "Only a name made with 'var' can."};
inline constexpr Message stat_assigned{"stat-assigned", "'{0}' is a stat, so only modifiers change it",
                                       "If it changes in play, declare it with 'state' in front."};
inline constexpr Message fresh_unit_changed{"fresh-unit-changed",
                                            "each mention of {0} makes a fresh unit, so this change would be lost",
                                            "Name one first with 'let', and change that."};
inline constexpr Message cannot_be_changed{"cannot-be-changed", "{0} cannot be changed",
                                           "Only a 'var' or a 'state' field can. To change a value, write a modifier."};
inline constexpr Message var_needs_type{"var-needs-type", "it is not clear what '{0}' will hold",
                                        "Give its type, as in: var {0}: {1}"};
inline constexpr Message result_unused{"result-unused", "{0} is worked out and then not used",
                                       "Name it with 'let', or return it. To change something, use one =."};
inline constexpr Message break_outside_loop{"break-outside-loop", "there is no loop here to break out of",
                                            "To leave a procedure, use 'return'."};
inline constexpr Message returns_unwanted_value{
    "returns-unwanted-value", "no result is expected here",
    "A procedure states its result after its brackets, as in '-> int'. An 'after' trigger assigns to 'result'."};
inline constexpr Message returns_no_value{"returns-no-value", "this must return {0}"};
inline constexpr Message may_not_return{"may-not-return", "'{0}' can reach its end without a result",
                                        "End every way through it with 'return'."};
inline constexpr Message only_in_examples{"only-in-examples", "'{0}' belongs in an example",
                                          "A procedure rolls real dice, and checks a condition with 'require'."};
inline constexpr Message named_as_statement{
    "named-as-statement", "a line such as '{0}(x)' is the built-in '{0}', and does not call this",
    "Choose another name, or name the argument in each call, as in: {0}({1}: x)", Severity::warning};
inline constexpr Message odds_in_rules{"odds-in-rules", "{0}(...) exists only in examples and queries",
                                       "Rules roll the dice; they cannot know the odds."};
inline constexpr Message odds_inside_odds{"odds-inside-odds", "one chance or mean cannot be used inside another",
                                          "Work each out on its own."};

// ---- Rules

inline constexpr Message needs_a_carrier{"needs-a-carrier", "'{0}' does not say who carries it",
                                         "Declare it as a rule for a type, as in: rule {0} for Unit"};
inline constexpr Message unclear_target{
    "unclear-target", "it is not clear whose '{0}' this modifies",
    "Write {1}, or modify a value that takes the unit as a parameter. To change one row of units, use 'amend'."};
inline constexpr Message state_modified{"state-modified",
                                        "'{0}' changes in play, so modifiers and profiles do not reach it",
                                        "Change it in a procedure, or in a 'before' or 'after' trigger."};
inline constexpr Message not_a_quantity{"not-a-quantity", "'{0}' is {1}, so it cannot be changed in this way",
                                        "Set it with = instead."};
inline constexpr Message rounding_undeclared{
    "rounding-undeclared", "this can leave '{0}' between two whole numbers, and it does not say how to round",
    "Declare it as 'int rounded up', 'int rounded down' or 'int rounded nearest'. For a roll, put 'rounded up' after "
    "its dice."};
inline constexpr Message role_needed{"role-needed", "in '{0}' the carrier could be {1}",
                                     "Say which, by starting with 'as {2}:'."};
inline constexpr Message unknown_role{"unknown-role", "'{1}' has no '{0}' for the carrier to be", "It can be {2}."};
inline constexpr Message no_role_fits{"no-role-fits", "'{0}' takes no {1}, so the carrier has no part in it",
                                      "If any carrier will do, start with 'for anyone:'."};
inline constexpr Message role_on_stat{"role-on-stat",
                                      "'{0}' is a stat, which is the same whether or not the unit is the {1}",
                                      "Leave out 'as {1}:', or modify a value that has a parameter '{1}'."};
inline constexpr Message preference_without_choice{"preference-without-choice",
                                                   "there is no choice here to have a preference about",
                                                   "Start with 'may', or write 'when' without 'prefer'."};
inline constexpr Message chooser_without_choice{
    "chooser-without-choice", "'by' names who chooses, but there is no choice here",
    "Start with 'may', or with 'may act' for a trigger. To limit the effect to some units, use 'when'."};
inline constexpr Message one_die_in_when{
    "one-die-in-when", "'{0}' is about one die, but 'when' and 'prefer when' are about the whole roll",
    "Test each die with 'where', as in: reroll all of {1} where natural == 1"};
inline constexpr Message whether_has_no_order{"whether-has-no-order", "a yes or no has no lowest or highest",
                                              "Write 'prefer when' and a condition."};
inline constexpr Message grant_needs_carrier{
    "grant-needs-carrier", "'gains' gives a rule to the carrier of this one, whatever its role",
    "Put it, without 'as', in a rule for a type. To give a rule to every unit, use 'amend every'."};
inline constexpr Message needs_points{"needs-points", "a cost is added to 'points', but {0} has no such field",
                                      "Add 'points: int' to the type."};
inline constexpr Message only_settings_override{
    "only-settings-override", "only '=' and 'finally =' can override",
    "Other modifiers all apply together. To drop one, give it a 'when' or remove it."};
inline constexpr Message overrides_nothing{
    "overrides-nothing", "{0} does not set '{1}' in the same way, so there is nothing to override",
    "An '=' overrides only another '=', and a 'finally =' another 'finally ='.", Severity::warning};
inline constexpr Message override_circle{"override-circle", "the modifiers of '{0}' override each other in a circle",
                                         "Take one 'overrides' away."};
inline constexpr Message certain_conflict{"certain-conflict",
                                          "conflict: {0} and {1} are both always in force, and set '{2}' differently",
                                          "End one with 'overrides {1}', or give it a 'when'."};
inline constexpr Message nothing_to_amend{"nothing-to-amend", "{0} has no earlier value of '{1}' to start from",
                                          "Give the new value itself, or give the field a default."};
inline constexpr Message every_sets_state{"every-sets-state", "'amend every' changes printed stats, and '{0}' is state",
                                          "Change its default with 'amend {1}' instead."};

// ---- Tables

inline constexpr Message bad_cell{"bad-cell", "'{0}' is not {1}", "Write it like this: {2}."};
inline constexpr Message cell_is_date{"cell-is-date", "'{0}' looks like a date",
                                      "Spreadsheets turn entries such as 1-6 and 2/1 into dates. Format the column as "
                                      "text and type the cell again. A range may also be written 1..6."};
inline constexpr Message blank_cell{"blank-cell", "this cell is blank, but needs {0}",
                                    "Fill it in. For none, write a dash."};
inline constexpr Message cell_is_none{"cell-is-none", "this cell says none, but its column must always be {0}",
                                      "Fill it in, or put a ? after the column's type."};
inline constexpr Message unclear_number{
    "unclear-number", "in '{0}', the mark could be a decimal point or could part thousands",
    "Write thousands with no mark, and add a 0 to a decimal that has three places."};
inline constexpr Message too_many_parts{"too-many-parts", "'{0}' has more parts than the {1} that its column takes"};
inline constexpr Message bad_key{
    "bad-key", "'{0}' cannot be a key",
    "A range goes from low to high, as in 1..6, and a threshold such as 7+ stands alone in its cell."};
inline constexpr Message bad_key_type{"bad-key-type",
                                      "the table '{0}' needs keys that are numbers, distances, enums, bools or text",
                                      "To look a unit up, take one of its fields as the key."};
inline constexpr Message table_needs_header{
    "table-needs-header", "this is the first row of the table '{0}', but it holds values and not headings",
    "Put a header row above it, such as: | {1} | result |"};
inline constexpr Message wrong_columns{
    "wrong-columns", "the table '{0}' needs {1} columns, its keys and then the result, but has {2}",
    "For several results, give it a type with those fields. A two-way table has a \\ in its corner."};
inline constexpr Message ragged_table{"ragged-table", "the header has {1} cells, but this row has {0}",
                                      "Look for a missing or extra separator."};
inline constexpr Message rows_overlap{"rows-overlap", "two rows of the table '{0}' overlap",
                                      "Change their keys so that only one can match."};
inline constexpr Message row_clash{"row-clash", "two variants change the same row of the table '{0}' differently",
                                   "Use one of them, or have one extend the other."};
inline constexpr Message table_gap{"table-gap", "the table '{0}' has a gap: no row for {1}",
                                   "Add a row for it, or an 'else' row."};
inline constexpr Message possible_gap{"possible-gap", "the table '{0}' has a gap: no row for {1}",
                                      "Keys such as 'up to 20cm' and 'over 20cm' leave none.", Severity::warning};
inline constexpr Message table_too_large{"table-too-large",
                                         "the table '{0}' is too large: the limit is {1} combinations of keys",
                                         "Split it into several tables.", Severity::limit};

}  // namespace drillbook::messages
