// What can go wrong in reading BattleScribe data and saving the package made from it. {0} is always the place.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "compiler/source/diagnostics.h"

namespace drillbook::battlescribe {

/// Data files are not among the compiler's sources, so a span cannot give the place.
struct Problem : Diagnostic {
  /// The first argument is "Orcs.cat" or "Orcs.cat:12".
  Problem(const Message& message, const std::vector<std::string>& arguments)
      : Diagnostic(make_diagnostic(message, {}, arguments)), file(arguments.at(0)) {
    const std::size_t colon = file.rfind(':');
    if (colon != std::string::npos && is_digits(file.substr(colon + 1))) {
      line = std::strtoul(file.substr(colon + 1).c_str(), nullptr, 10);
      file.erase(colon);
    }
  }

  std::string file;
  std::size_t line = 0;  // 0 for the file as a whole.
};

/// Thrown to give up on a file.
struct Refusal {
  Refusal(const Message& message, const std::vector<std::string>& arguments) : diagnostic(message, arguments) {}

  Problem diagnostic;
};

namespace messages {

inline constexpr Message unreadable{"import-unreadable", "{0} cannot be read: {1}", "Check the name of the file."};

inline constexpr Message not_data{"import-not-data", "{0} is not BattleScribe or New Recruit data: {1}",
                                  "Give .gst, .cat, .gstz, .catz, .bsr, .ros, .rosz or .json files, or their folder."};

inline constexpr Message damaged{"import-damaged", "{0}: the file is damaged or cut short: {1}",
                                 "Download it again, or move it out of the folder."};

inline constexpr Message wrong_encoding{"import-encoding", "{0}: a letter here is not in UTF-8",
                                        "Save the file as UTF-8, or download it again."};

inline constexpr Message too_large{"import-too-large", "{0}: {1}",
                                   "No real data needs that, so check where the file came from.", Severity::limit};

inline constexpr Message unsupported_version{
    "import-version", "{0} is in format version {1}, and only 2.00 to 2.03 can be imported",
    "Look for a newer release of the data, or open and save it in BattleScribe's data editor."};

inline constexpr Message newer_version{
    "import-newer-version", "{0} is in format version {1}, and was read as if it were 2.03", "", Severity::warning};

inline constexpr Message no_system{"import-no-system", "{0} is for the game system `{1}`, which was not read",
                                   "Give its .gst file too, in format version 2.00 or later."};

inline constexpr Message superseded{"import-superseded", "{0} (revision {1}) was left out for {2} (revision {3})",
                                    "They have the same id. To use the first, import it without the second.",
                                    Severity::warning};

inline constexpr Message file_kept{"import-file-kept", "{0} was edited or is your own, so it was left as it is",
                                   "To have what the data now says, move it away and import again.", Severity::warning};

inline constexpr Message not_saved{"import-not-saved", "{0} could not be written, so nothing was changed: {1}", "",
                                   Severity::limit};

}  // namespace messages
}  // namespace drillbook::battlescribe
