#include "compiler/link/parse_cache.h"
#include "tools/cli/flags.h"
#include "tools/diff/command_line.h"
#include "tools/diff/operands.h"
#include "tools/diff/output.h"

namespace drillbook::cli {
namespace {

void compare_versions(Session& session) {
  const auto operands = diff::read_operands(session.arguments.operands, session.arguments.values(flags::with));
  if (!operands) {
    throw UsageError("`diff` needs two versions to compare",
                     "For example: drillbook diff old.drill new.drill, or drillbook diff HEAD my_game.drill");
  }
  const diff::Scope scope = diff::scope_in(session.arguments, operands->query);
  const ask::Method method = diff::method_for(session);
  session.set_limits();
  const link::ParseCache cache;
  const auto before = diff::read_version(operands->before, session.compilation.limits, method);
  if (!before->is_usable()) {
    diff::report_all(session, *before, before->diagnostics());
    return;
  }
  const auto after = diff::read_later_version(*operands, session.compilation.limits, method);
  diff::report_all(session, *after, after->diagnostics());
  if (!after->is_usable()) {
    return;
  }
  const diff::Comparison comparison = diff::compare(*before, *after, scope);
  diff::report_failed_questions(session, comparison);
  if (session.wants_json()) {
    session.result = diff::comparison_json(comparison);
  } else {
    session.print(diff::comparison_text(comparison, session.style()));
  }
}

void show_differences(Session& session) {
  try {
    compare_versions(session);
  } catch (const Diagnostic& about_a_revision) {
    session.report(about_a_revision);
  }
}

[[maybe_unused]] const bool diff_added = add_command({
    .rank = 80,
    .name = "diff",
    .operands = "OLD NEW [QUERY]",
    .most_operands = 3,
    .summary = "Which rules changed between two versions, which odds moved, and through which lines",
    .examples = {"acwarmaster my_variant.drill", "HEAD my_game.drill --match-ups",
                 "v1.0:rules/my_game rules/my_game 'attack(guards, militia)'", "acwarmaster --with gatling_guns"},
    .flags = diff::comparing_flags(),
    .run = show_differences,
});

}  // namespace
}  // namespace drillbook::cli
