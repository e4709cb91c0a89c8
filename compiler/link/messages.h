// What can go wrong in finding a ruleset's files and putting them together.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::messages {

// ---- Finding files

inline constexpr Message ruleset_unknown{"ruleset-unknown", "there is no ruleset called `{0}`", "{1}"};
inline constexpr Message variant_unknown{"variant-unknown", "there is no variant called `{0}`", "{1}"};
inline constexpr Message library_unknown{"library-unknown", "the standard library has nothing called `{0}`",
                                         "To read a file of your own, write `import \"{0}.drill\"`."};
inline constexpr Message folder_without_ruleset{"folder-without-ruleset",
                                                "no .drill file in the folder `{0}` has a `ruleset` line",
                                                "Begin the main file with `ruleset NAME`, or give that file's path."};
inline constexpr Message folder_with_many_rulesets{"folder-with-many-rulesets",
                                                   "the folder `{0}` holds more than one ruleset: {1}",
                                                   "Give the path of the file that you mean."};
inline constexpr Message wrong_file_ending{
    "wrong-file-ending", "`{0}` is not a {1} file",
    "A ruleset may read only .drill files, and tables saved as .csv, .tsv or .txt."};
inline constexpr Message file_outside_package{
    "file-outside-package", "`{0}` leads outside the package `{1}`, so it is not read",
    "A package reads only its own files. To build on another package, write `extends` and its name."};
inline constexpr Message file_outside_folder{
    "file-outside-folder", "`{0}` leads outside the ruleset's folder `{1}`, so it is not read",
    "Copy the file into that folder. Only a base or a variant with a `ruleset` line may lie elsewhere."};
inline constexpr Message ruleset_too_large{"ruleset-too-large", "this takes the whole ruleset past the limit of {0}",
                                           "Split it into rulesets that are used apart.", Severity::limit};
inline constexpr Message extends_cycle{"extends-cycle", "`{0}` builds on itself",
                                       "A chain of `extends` must end at a ruleset that extends nothing."};
inline constexpr Message file_chain_too_long{"file-chain-too-long",
                                             "this chain of `{0}` is longer than the limit of {1} files",
                                             "Merge some of them.", Severity::limit};
inline constexpr Message second_header{"second-header", "a ruleset has only one `ruleset` line, in its main file",
                                       "To build on another ruleset, write `extends` in place of `import`."};
inline constexpr Message variant_of_other_game{"variant-of-other-game", "`{0}` is a variant of `{1}`, not of `{2}`",
                                               "Use it with the ruleset that it extends."};

// ---- Changes

inline constexpr Message declared_twice{"declared-twice", "`{0}` is already declared", "{1}"};
inline constexpr Message nothing_to_change{"nothing-to-change", "there is no {0} `{1}` to {2}", "{3}"};
inline constexpr Message change_of_removed{"change-of-removed", "`{0}` has been removed, so there is nothing to {1}",
                                           "Drop this line, or declare it afresh."};
inline constexpr Message change_of_ambiguous_unit{"change-of-ambiguous-unit", "more than one army has a unit `{0}`",
                                                  "Write {1}."};
inline constexpr Message change_of_wrong_kind{"change-of-wrong-kind", "`{0}` is {1}, not {2}", "{3}"};
inline constexpr Message changes_clash{"changes-clash", "`{0}` and `{1}` change {2} in different ways",
                                       "Use one of them, or let one extend the other so that its change wins."};
inline constexpr Message changed_twice{"changed-twice", "`{0}` changes {1} twice, in different ways",
                                       "Keep one of the changes, or merge them."};
inline constexpr Message no_such_part{"no-such-part", "`{0}` has no {1} `{2}`", "{3}"};
inline constexpr Message part_exists{"part-exists", "`{0}` already has the {1} `{2}`", "{3}"};
inline constexpr Message amendment_misplaced{"amendment-misplaced", "{0} cannot gain or lose a rule", "{1}"};
inline constexpr Message rules_set_as_field{"rules-set-as-field", "a unit's rules are changed one at a time",
                                            "Write, for example, `gains elite` or `loses elite`."};
inline constexpr Message unit_name_not_text{"unit-name-not-text", "a unit's `name` must be text in quotes",
                                            "Write, for example, `name: \"Iron Brigade\"`."};

// ---- Units tables

inline constexpr Message units_without_ids{"units-without-ids", "this table of units has no `id` or `name` column",
                                           "The first row names the columns, as in `| id | name | points |`."};
inline constexpr Message units_bad_column{"units-bad-column", "this column has no heading",
                                          "Write the name of a field above it, or remove it."};
inline constexpr Message units_repeated_column{"units-repeated-column", "there are two columns called `{0}`",
                                               "Remove or rename one of them."};
inline constexpr Message units_ragged_row{"units-ragged-row", "this row has {0} cells, but the header has {1}", "{2}"};
inline constexpr Message units_bad_id{"units-bad-id", "{0} cannot be a unit's id",
                                      "An id is one word that starts with a letter, such as `{1}`."};
inline constexpr Message units_unknown_army{"units-unknown-army", "there is no army called `{0}`",
                                            "An army is declared with a line such as `army {0}`."};
inline constexpr Message units_bad_rule{"units-bad-rule", "`{0}` cannot be read as a rule",
                                        "List rules with commas between them, as in `elite, stubborn(1)`."};

// ---- Spreadsheets

inline constexpr Message too_many_cells{"too-many-cells", "this table has more than the limit of {0} cells",
                                        "Split it. A table of units counts once for each of its armies.",
                                        Severity::limit};
inline constexpr Message csv_unclosed_quote{"csv-unclosed-quote", "the quote that opens this cell is never closed",
                                            "Close it, or save the file again from the spreadsheet."};
inline constexpr Message csv_without_table{"csv-without-table", "no table was found in `{0}`",
                                           "It needs a row of headings, with the table's rows below it."};
inline constexpr Message csv_cell_without_heading{
    "csv-cell-without-heading", "this cell has no heading above it",
    "Give its column a heading. If the row has slipped sideways, put quotes round any cell that holds a `{0}`."};
inline constexpr Message csv_unclear_row{"csv-unclear-row", "this could be a note or an unfinished row",
                                         "Fill in the row, or leave an empty row between the table and its notes."};
inline constexpr Message csv_note_ignored{
    "csv-note-ignored", "this looks like a note, so it is not read as part of the table",
    "Remove it, or start it with `# `, to silence this warning.", Severity::warning};
inline constexpr Message csv_totals_ignored{
    "csv-totals-ignored", "this looks like a row of totals, so it is not read as a unit",
    "Start it with `# ` to silence this warning. If it is a unit, move it up the table.", Severity::warning};

}  // namespace drillbook::messages
