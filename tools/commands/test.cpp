#include <fmt/core.h>

#include "tools/ask/play.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"
#include "tools/explain/coverage.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

constexpr Flag coverage_flag{"--coverage", "", "List the rules that no example or saved question fires"};

std::optional<ask::Played> play_example(Session& session, std::size_t number) {
  Compilation& compilation = session.compilation;
  const auto lowered = compilation.lower_example(number);
  if (!lowered) {
    return std::nullopt;
  }
  session.show(lowered->program);
  return ask::play_example(*lowered, compilation.sources, compilation.limits, session.telling());
}

bool test_example(Session& session, std::size_t number, const std::string& title) {
  const auto played = play_example(session, number);
  const bool passed = played && std::holds_alternative<Datum>(played->result);
  const std::string verdict = report::inked(passed ? "ok    " : "FAILED",
                                            passed ? report::Ink::green : report::Ink::red, session.style().colour);
  session.print(fmt::format("{} {}\n", verdict, printable(title)));
  session.report_compiler();

  report::Json json{{"title", title}, {"passed", passed}};
  if (played && !passed) {
    session.report(std::get<ask::Failure>(played->result).diagnostic);
    session.print(played->story.lines.empty() ? "" : "  Leading up to it:\n" + report::story_text(played->story, 2));
    json.update(report::story_json(played->story));
  }
  session.result["examples"].push_back(std::move(json));
  return passed;
}

void tell_coverage(Session& session) {
  const explain::Effects effects(session.compilation.model(), session.compilation.sources);
  const explain::Coverage coverage = explain::measure_coverage(session.compilation, effects, session.console.watcher());
  session.print(explain::coverage_text(coverage, effects));
  session.result["coverage"] = explain::coverage_json(coverage, effects);
}

void test(Session& session) {
  if (!session.load(session.rules())) {
    return;
  }
  const std::vector<Saved> examples = session.compilation.examples();
  session.result["examples"] = report::Json::array();
  std::size_t passed = 0;
  for (std::size_t number = 0; number < examples.size(); ++number) {
    passed += test_example(session, number, examples[number].title) ? 1 : 0;
  }
  session.print(fmt::format("{} passed, {} failed\n", passed, examples.size() - passed));
  session.result["passed"] = passed;
  session.result["failed"] = examples.size() - passed;
  if (session.arguments.has(coverage_flag)) {
    tell_coverage(session);
  }
}

[[maybe_unused]] const bool test_added = add_command({
    .rank = 50,
    .name = "test",
    .operands = "RULES",
    .most_operands = 1,
    .summary = "Runs a ruleset's examples",
    .examples = {"my_game.drill", "my_game.drill --with house_rules.drill", "my_game.drill --coverage"},
    .flags = {coverage_flag, flags::all},
    .run = test,
});

}  // namespace
}  // namespace drillbook::cli
