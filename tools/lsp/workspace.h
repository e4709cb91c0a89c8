// The editor's open files, and the checked rulesets to which they belong.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/checker.h"
#include "tools/lsp/top_file.h"

namespace drillbook::lsp {

/// A ruleset, linked and checked as far as its mistakes allow.
struct Analysis {
  explicit Analysis(const link::Request& request);

  Sources sources;
  Diagnostics reports;
  std::optional<link::Ruleset> ruleset;
  std::unique_ptr<check::Checker> checker;  // Null if there is no ruleset.
  std::vector<Diagnostic> diagnostics;
  std::map<Path, Span> files;  // The .drill files, by identity.
};

struct Project {
  Path top;  // Takes the diagnostics that have no place.
  std::shared_ptr<Analysis> latest;
  std::shared_ptr<Analysis> usable;  // The latest that has a checker.
  bool is_stale = true;
};

struct Document {
  std::string text;
  Path identity;
  std::shared_ptr<Project> project;
};

class Workspace {
 public:
  void set_text(const std::string& uri, std::string text);
  void close(const std::string& uri);
  void note_change_on_disk();
  /// Checks again whatever a change may have reached.
  void refresh();

  /// Null if it is not open.
  const Document* find(const std::string& uri) const;
  /// As of the last refresh.
  std::vector<const Project*> projects() const;
  /// Spelt as the editor spells it, if the file is open.
  std::string uri_for(const Path& path) const;

 private:
  std::map<std::string, Document> documents_;                              // By URI.
  std::map<std::vector<std::string>, std::shared_ptr<Project>> projects_;  // By variants and ruleset.
  bool has_changed_ = false;
};

/// The document's present text among the sources of its project's usable analysis, which may be older.
Span present_text(const Document& document);

}  // namespace drillbook::lsp
