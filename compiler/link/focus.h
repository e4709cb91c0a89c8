// Reads only as much of an imported package as one query or army list can reach.
//
// A declaration is left out only if it can do nothing unless something names it. Whatever goes wrong with the part
// that is read, the caller must link again without a focus, and report what that finds.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/link/link.h"
#include "compiler/syntax/skim.h"

namespace drillbook::link {

struct Focus {
  std::string query;
  std::vector<std::string> list;  // The lines of an army list.

  // Set by linking.
  bool is_applied = false;
  std::vector<Span> unread;
  std::set<std::string> list_armies;  // The list can be judged only as one of these.
};

/// As `link` in link.h.
std::optional<Ruleset> link(const Request& request, Sources& sources, Diagnostics& diagnostics, Focus* focus);

/// A file that is read whole. Whatever it names is needed.
struct WholeFile {
  Span text;
  bool is_of_base = false;  // It lies beneath the package, so its CSV files name nothing in that.
};

/// For each of `files`, the declarations that are needed.
std::vector<ast::File> parse_in_focus(Focus& focus, const std::vector<std::vector<Skimmed>>& files,
                                      const std::vector<WholeFile>& whole, const Sources& sources,
                                      Diagnostics& diagnostics);

}  // namespace drillbook::link
