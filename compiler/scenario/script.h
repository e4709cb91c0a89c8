// Builds the program that sets a scenario up, out of a few fixed lines of Drillbook.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/check/scope.h"

namespace drillbook::scenario {

class Script {
 public:
  /// The values that a piece of Drillbook sees, by name. A user's text only ever enters in this way.
  using Given = std::vector<std::pair<std::string, check::Node>>;

  Script(check::Context& context, Sources& sources);

  check::Scope& scope() { return scope_; }
  /// Refuses, at the line that needs it, a name that the ruleset does not declare.
  const check::Routine& need(const std::string& routine, Span line) const;
  /// Adds statements, whose faults are then told at this line of the scenario.
  void add(const std::string& statements, Given given, Span line);
  check::Job finish(const std::string& outcome, Span line);

 private:
  const ast::Block& parsed(const std::string& statements);

  check::Context& context_;
  Sources& sources_;
  check::Scope scope_;
  check::Node body_;
  std::map<std::string, ast::Block> parsed_;
};

}  // namespace drillbook::scenario
