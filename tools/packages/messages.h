// Why a package cannot be installed, changed or removed.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::packages::messages {

inline constexpr Message unreadable{"package-unreadable", "`{0}` cannot be read as a package: {1}",
                                    "A package is a folder, a zip or a git repository of plain files, with one "
                                    ".drill file at its top that has a `ruleset` line."};
inline constexpr Message too_large{"package-too-large", "`{0}` is too large for a package: {1}",
                                   "Leave out what the rules do not need.", Severity::limit};
inline constexpr Message too_slow{"package-too-slow", "`{0}` could not be fetched in time: {1}",
                                  "Set DRILLBOOK_GIT_SECONDS to wait longer.", Severity::limit};
inline constexpr Message bad_manifest{"package-manifest", "this line of the package's manifest is not understood",
                                      "Write `licence: CC-BY-4.0`, or `needs: warmaster 1.0` for a least version."};
inline constexpr Message no_version{"package-unversioned", "`{0}` states no version",
                                    "Add `version \"1.0\"` to its `ruleset` line.", Severity::warning};
inline constexpr Message faulty{"package-faulty", "`{0}` has errors, so nothing was changed",
                                "Mend them at its source, or tell its author."};
inline constexpr Message base_missing{"package-base-missing", "`{0}` needs `{1}`, which is not installed",
                                      "Add that first, or name both in one `drillbook add`."};
inline constexpr Message base_too_old{"package-base-old", "`{0}` needs `{1}` {2} or later, but that has {3}",
                                      "Update `{1}`, or use an earlier `{0}`."};
inline constexpr Message breaks_another{"package-breaks-another",
                                        "this would break `{0}`, which builds on it, so nothing was changed",
                                        "Update or remove both in one command, or give `--force`."};
inline constexpr Message name_shipped{"package-name-shipped", "a ruleset named `{0}` comes with Drillbook",
                                      "Give the package another name on its `ruleset` line."};
inline constexpr Message name_of_variant{
    "package-name-of-variant", "`{1}` has a variant named `{0}` too, and with that game `--with {0}` means its own",
    "To stack the package on that game, give `--with` its folder, which `drillbook list --json` shows.",
    Severity::warning};
inline constexpr Message name_taken{"package-name-taken", "`{0}` is already installed from `{1}`",
                                    "Give `--force` to put this one in its place."};
inline constexpr Message not_added{"package-not-added", "`{0}` was not put there by `drillbook add`",
                                   "It may be your only copy, so move or delete it yourself."};
inline constexpr Message unknown{"package-unknown", "no package named `{0}` is installed",
                                 "`drillbook list` shows those that are."};
inline constexpr Message edited{"package-edited", "the files in `{0}` have been changed since they were installed",
                                "Keep your changes in a variant. `drillbook update {1} --force` discards them."};
inline constexpr Message renamed{"package-renamed", "`{1}` now holds `{2}` and not `{0}`",
                                 "Add it under its new name, and remove the old one."};
inline constexpr Message not_saved{"package-not-saved", "nothing was changed, because of this: {0}",
                                   "Check that the disk has room, and that DRILLBOOK_HOME is a folder of yours."};
inline constexpr Message bad_lock{"lock-unreadable", "`{0}` cannot be read as a lock file: {1}",
                                  "`drillbook lock` writes one."};
inline constexpr Message source_differs{"lock-source-differs", "`{1}` does not hold the `{0}` that the lock file pins",
                                        "Nothing was changed. Ask for the same files, or for a new lock file."};
inline constexpr Message lock_differs{"lock-differs", "`{0}` {1}", "`drillbook add {2}` installs what it pins."};
inline constexpr Message release_differs{"lock-release-differs",
                                         "the `{0}` that comes with this Drillbook is not what the lock file pins",
                                         "Results may differ. The lock file was written by Drillbook {1}."};

}  // namespace drillbook::packages::messages
