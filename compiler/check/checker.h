// The check phase: from a linked ruleset to its model.
#pragma once

#include <optional>

#include "compiler/check/context.h"

namespace drillbook::check {

class Checker {
 public:
  /// Checks the whole ruleset. The model is fit to lower only if no error was reported.
  Checker(const link::Ruleset& ruleset, const Sources& sources, Diagnostics& diagnostics);
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  /// Nothing after an error.
  std::optional<Job> check_query(const ast::Expr& query);

  /// To be called after checking anything more with the context.
  void check_dependencies();

  const Model& model() const { return context_.model; }
  Context& context() { return context_; }

 private:
  void check_saved_jobs();
  void choose_measure();

  Context context_;
  bool has_chosen_measure_ = false;
};

}  // namespace drillbook::check
