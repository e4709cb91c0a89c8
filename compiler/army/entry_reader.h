// One line of an army list, read as a unit with its options.
#pragma once

#include <map>
#include <string>

#include "compiler/army/list_text.h"
#include "compiler/army/roster.h"
#include "compiler/check/scope.h"

namespace drillbook::army {

/// Reads lines such as `2 x Infantry 1500, elite, quality: average`.
class EntryReader {
 public:
  EntryReader(check::Context& context, int army);

  /// Throws a check::Refusal.
  Entry read(const Words& line);

 private:
  /// By key: the ids that go by it.
  using Index = std::map<std::string, std::vector<int>>;

  std::optional<int> find(const Index& index, const Words& words) const;
  /// Takes the count and the unit off the front of the parts.
  int take_unit(std::vector<Words>& parts, Entry& entry) const;
  [[noreturn]] void refuse_unit(const Words& name) const;
  std::optional<ast::Expr> read_rule(const Words& words, int record) const;
  check::Node read_setting(const Words& words, const check::Unit& unit);
  [[noreturn]] void refuse_option(const Words& words, const check::Unit& unit) const;

  check::Context& context_;
  const check::Model& model_;
  check::Scope scope_;
  int army_;
  Index units_;
  Index rules_;
};

}  // namespace drillbook::army
