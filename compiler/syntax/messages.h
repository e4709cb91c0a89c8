// What can be wrong with the way a file is written.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

inline constexpr Message stray_sign{"stray-sign", "{0} has no meaning here", "{1}"};
inline constexpr Message unclosed_quote{"unclosed-quote", "this quote is never closed",
                                        "End the text with `\"` on the same line."};
inline constexpr Message unclosed_bracket{"unclosed-bracket", "this `{0}` is never closed", "Add the missing `{1}`."};
inline constexpr Message stray_bracket{"stray-bracket", "this `{0}` has nothing to close",
                                       "Remove it, or look above for a missing `{1}` or an extra `{0}`."};
inline constexpr Message misplaced_row{"misplaced-row", "a table's row needs a line of its own",
                                       "Start the line with `|`. To join two conditions, write `or`."};
inline constexpr Message table_without_rows{"table-without-rows", "this table has no rows",
                                            "Start with a header row, such as `| cover | penalty |`."};

inline constexpr Message syntax_unexpected{"syntax-unexpected", "expected {0} here, not {1}", "{2}"};
inline constexpr Message syntax_unfinished{"syntax-unfinished", "expected {0} after {1}", "{2}"};
inline constexpr Message not_a_declaration{
    "not-a-declaration", "a declaration cannot begin with {0}",
    "Outside braces, a line begins with a word such as `type`, `units`, `value`, `rule`, `procedure` or `amend`."};
inline constexpr Message syntax_empty{"syntax-empty", "expected a value here, but there is nothing"};
inline constexpr Message dangling_assume{"dangling-assume", "this `assume` has no declaration after it",
                                         "Put it on the line above the ruling that it explains."};
inline constexpr Message reserved_word{"reserved-word", "`{0}` is a reserved word, so it cannot be a name",
                                       "Choose another name, such as `{0}_`."};
inline constexpr Message single_equals{"single-equals", "`=` cannot compare two values",
                                       "Write `==` to ask whether they are equal.{0}"};
inline constexpr Message double_equals{"double-equals", "`==` compares two values, but this one is being set",
                                       "Write a single `=`."};
inline constexpr Message chained_comparison{"chained-comparison", "comparisons cannot be chained",
                                            "Join them with `and`, as in `a < b and b < c`."};
inline constexpr Message missing_then{"missing-then", "this `if` needs `then` after its condition",
                                      "Where a value is wanted, write `if condition then a else b`."};
inline constexpr Message missing_else{"missing-else", "this `if` needs an `else`, so that it always has a value",
                                      "Write `if condition then a else b`."};
inline constexpr Message missing_braces{"missing-braces", "the lines that depend on a condition go between braces",
                                        "Write `if condition { ... }`, with no `then` or colon."};
inline constexpr Message missing_arrow{"missing-arrow", "expected `->` before the type of the result",
                                       "Write, for example, `-> int`."};
inline constexpr Message missing_colon{"missing-colon", "expected `:` after {0}", "{1}"};
inline constexpr Message value_as_statement{"value-as-statement",
                                            "this line works out a value but does nothing with it",
                                            "Put `return`, `expect` or `let name =` in front of it."};
inline constexpr Message spaced_measure{"spaced-measure", "a distance has no space before its measure",
                                        "Write `{0}{1}`."};
inline constexpr Message bare_dice_count{"bare-dice-count", "the number of dice must be in brackets or touch the `d`",
                                         "Write `({0}){1}`."};
inline constexpr Message number_too_large{"number-too-large", "this number has too many digits",
                                          "Numbers go up to 9223372036854775807, with at most 18 decimal places."};
inline constexpr Message unclosed_hole{"unclosed-hole", "this `{` in the message is never closed",
                                       "Braces in a message hold a value to show, as in \"{unit} flees\"."};
inline constexpr Message repeated_clause{"repeated-clause", "`{0}` is given twice", "Keep one of them."};

inline constexpr Message reversed_sign{"reversed-sign", "`={0}` looks like a slip for `{0}=`",
                                       "To {1}, write `{0}=`. To set the value, leave a space after the `=`."};
inline constexpr Message comma_in_number{"comma-in-number", "a number cannot have a comma in it",
                                         "Write thousands as in `1000`, and decimals as in `1.5`."};
inline constexpr Message unknown_notation{"unknown-notation", "`{0}` cannot be read as a number or as dice", "{1}"};
inline constexpr Message misplaced_not{"misplaced-not", "`not` cannot follow `has`",
                                       "Put `not` in front of the whole test, as in `not unit has elite`."};
inline constexpr Message name_of_several_words{"name-of-several-words", "a name cannot have a space or a hyphen in it",
                                               "Write `{0}`.{1}"};
inline constexpr Message title_without_name{"title-without-name", "a name of one word must come before the title",
                                            "Write `{0} {1} {2}`."};
inline constexpr Message unquoted_path{"unquoted-path", "a file's path goes in quotes", "Write `\"{0}\"`."};
inline constexpr Message bare_replace{"bare-replace",
                                      "`replace` needs a word such as `value`, `rule` or `table` after it", "{0}"};
inline constexpr Message cannot_be_amended{"cannot-be-amended", "`amend` cannot change part of this {0}",
                                           "Swap the whole of it with `replace {0} {1}`."};
inline constexpr Message unclear_reroll{"unclear-reroll",
                                        "a reroll must say which dice: `all`, `failures` or `successes`",
                                        "Write, for example, `reroll failures of attack_roll`, or for ones, `reroll "
                                        "all of attack_roll where natural == 1`."};
inline constexpr Message missing_expect{"missing-expect", "this line makes a test but does nothing with it",
                                        "To check that it holds, put `expect` in front.{0}"};
inline constexpr Message bad_dice_line{"bad-dice-line", "`dice` takes only faces, with commas between them",
                                       "Write, for example, `dice 3, 4`."};

inline constexpr Message syntax_too_deep{"syntax-too-deep", "this is nested deeper than the limit of {0}",
                                         "Give the inner part a name of its own, with `let` or `value`.",
                                         Severity::limit};
inline constexpr Message syntax_chain_too_long{"syntax-chain-too-long",
                                               "this chain is longer than the limit of {0} steps",
                                               "Split it into several parts, or use a table.", Severity::limit};
inline constexpr Message declaration_too_long{"declaration-too-long",
                                              "this declaration is longer than the limit of {0} words and signs",
                                              "Split it into several.", Severity::limit};
inline constexpr Message too_many_syntax_errors{"too-many-syntax-errors",
                                                "the file was not read beyond here, after {0} mistakes",
                                                "Correct those above and try again."};

}  // namespace drillbook::messages
