#include <fmt/core.h>

#include <algorithm>

#include "tools/cli/flags.h"
#include "tools/cli/session.h"
#include "tools/report/verdict.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

std::string prices_text(const army::Verdict& verdict) {
  const std::size_t width = verdict.points.get_str().size() + 2;
  std::string text = verdict.army.empty() ? "" : printable(verdict.army) + "\n";
  std::string group;
  for (const army::PricedLine& line : verdict.lines) {
    if (std::exchange(group, line.group) != line.group) {
      text += printable(group) + ":\n";
    }
    text += fmt::format("{:>{}}  {} x {}\n", line.points.get_str(), width, line.count, printable(line.title));
  }
  const std::string limit = verdict.points_limit ? fmt::format(" of {}", *verdict.points_limit) : "";
  return text + fmt::format("{:>{}}  points in all{}\n", verdict.points.get_str(), width, limit);
}

std::string problems_text(const army::Verdict& verdict, const Sources& sources) {
  if (verdict.problems.empty()) {
    return "The list is legal.\n";
  }
  std::string text = fmt::format("The list is not legal: {}.\n", report::counted(verdict.problems.size(), "problem"));
  for (const Diagnostic& problem : verdict.problems) {
    const std::string rule = problem.related.empty() ? "" : " [" + citation(problem.related[0].span, sources) + "]";
    text += printable(fmt::format("{}:{}: {}{}", sources.name(problem.span), sources.position(problem.span).line,
                                  problem.text, rule)) +
            "\n";
  }
  return text;
}

void check_army(Session& session) {
  const std::vector<std::string>& operands = session.arguments.operands;
  if (operands.size() != 2) {
    throw UsageError("army needs a ruleset and then a list");
  }
  if (!session.load(operands[0], Purpose{"", operands[1]})) {
    return;
  }
  const Sources& sources = session.compilation.sources;
  const auto verdict = session.compilation.judge_army(operands[1]);
  if (!verdict) {
    const std::vector<Diagnostic> faults = session.compilation.diagnostics.take();
    session.result = report::unread_list_json(faults, sources);
    for (const Diagnostic& diagnostic : faults) {
      session.report(diagnostic);
    }
    return;
  }
  session.result = report::verdict_json(*verdict, sources);
  session.print(prices_text(*verdict) + "\n" + problems_text(*verdict, sources));
  session.print(report::reliance_text(verdict->assumptions, sources, session.style()));
  if (!verdict->problems.empty()) {
    session.status = std::max(session.status, Status::faulty_input);
  }
}

[[maybe_unused]] const bool army_added = add_command({
    .rank = 60,
    .name = "army",
    .operands = "RULES LIST",
    .most_operands = 2,
    .summary = "Prices an army list, and gives every limit that it breaks",
    .examples = {"my_game.drill my_list.army", "my_game.drill my_list.army --with house_rules.drill --json"},
    .flags = {flags::assumptions},
    .run = check_army,
});

}  // namespace
}  // namespace drillbook::cli
