// The rules of play that data is imported onto, as an import needs to know them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/model.h"
#include "compiler/driver/compilation.h"
#include "tools/translate/text.h"

namespace drillbook::translate {

/// Thrown where the base's `Unit` cannot hold the data.
struct UnfitBase {
  std::string cause;
  std::string fix;
};

class Base {
 public:
  /// `rules` has been loaded, and must outlive this. Throws `UnfitBase`.
  explicit Base(Compilation& rules);

  /// What follows `extends`: a name, or a path in quotes.
  std::string reference;

  /// Takes every name that the base uses.
  void reserve(Names& names) const;
  void reserve_ruleset_names(Names& names) const;

  /// Null if Unit has none.
  const check::Field* points() const;
  /// The stat of Unit that has this column's name, or null.
  const check::Field* stat_for(const std::string& column) const;
  /// The fields that every row must give.
  std::vector<std::string> required_fields() const;
  /// As a table writes it. Nothing if the stat cannot hold it.
  std::optional<std::string> read(const check::Field& stat, const std::string& text) const;

  /// The rule for Unit that has these words as its name or title. Empty if there is none.
  std::string rule_called(const std::string& words) const;
  /// The same for a title such as `Armour: 4+/-`, in which signs matter.
  std::string rule_titled(const std::string& title) const;

 private:
  const check::Field* field_called(const std::string& name) const;

  Compilation& rules_;
  const check::Record* unit_ = nullptr;
  std::map<std::string, std::string> rules_by_words_;
  std::map<std::string, std::string> rules_by_title_;
};

}  // namespace drillbook::translate
