#include "tools/ask/saved.h"
#include "tools/cli/session.h"
#include "tools/report/summary.h"

namespace drillbook::cli {
namespace {

void check_rules(Session& session) {
  const std::string rules = session.rules();
  if (session.load(rules)) {
    ask::lower_all_saved(session.compilation, [&](const ir::Program& program) { session.show(program); });
    session.report_compiler();
  }
  if (session.status == Status::fine) {
    session.print(report::summary_text(session.compilation, rules));
    session.result = report::summary_json(session.compilation, rules);
  }
}

[[maybe_unused]] const bool check_added = add_command({
    .rank = 40,
    .name = "check",
    .operands = "RULES",
    .most_operands = 1,
    .summary = "Looks for errors in a ruleset, and lists its assumptions",
    .examples = {"my_game.drill", "my_game.drill --with house_rules.drill --json"},
    .run = check_rules,
});

}  // namespace
}  // namespace drillbook::cli
