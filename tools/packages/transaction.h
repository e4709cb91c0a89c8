// One change to the installed packages. New files wait in a hidden folder until all of them have passed their checks,
// and then each package changes places with its old version in one step.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/source/diagnostics.h"
#include "tools/packages/shelf.h"

namespace drillbook::packages {

struct Change {
  std::optional<Shelved> before;
  std::optional<Shelved> after;
  bool is_needed = true;  // False if the same files from the same origin are there already.

  const Shelved& subject() const { return after ? *after : before.value(); }
};

/// Its functions throw Refusal or std::system_error, and then nothing has changed.
class Transaction {
 public:
  /// Waits for any other to end. `force` allows the loss of edits, a change of source, and breaking other packages.
  explicit Transaction(bool force);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  /// If `name` is given, the package must have it, and may come from another source than before.
  void install(const Fetched& fetched, const std::string& name = "");
  void keep(const Shelved& shelved) { changes.push_back({shelved, shelved, false}); }
  void remove(const std::string& name);
  void commit();

  std::vector<Change> changes;
  std::vector<Diagnostic> warnings;

 private:
  std::optional<Shelved> to_be_replaced(const std::string& name) const;
  void require_unedited(const Shelved& shelved) const;
  const Change* change_to(const std::string& name) const;
  void vet_dependants(const std::vector<Path>& folders) const;
  bool move(const Change& change, bool undo) const;

  bool force_;
  Path installed_;
  Path waiting_;
  int lock_ = -1;
};

}  // namespace drillbook::packages
