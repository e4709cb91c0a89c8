#include "compiler/army/judge_text.h"

#include "compiler/army/roster.h"
#include "compiler/check/checker.h"

namespace drillbook::army {

std::optional<Verdict> judge_text(Span file, check::Checker& checker, const Limits& limits) {
  check::Context& context = checker.context();
  const std::size_t earlier_errors = context.diagnostics.error_count();
  const Roster roster = read_roster(context, lines_of(context.sources, file), {file.file});
  checker.check_dependencies();
  return context.diagnostics.error_count() == earlier_errors ? judge(roster, context, limits) : std::nullopt;
}

}  // namespace drillbook::army
