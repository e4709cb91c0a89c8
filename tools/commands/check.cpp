#include <fmt/core.h>

#include "compiler/source/spelling.h"
#include "tools/ask/prepare.h"
#include "tools/cli/session.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

/// Some faults, such as a program that is too large, show only in lowering.
void lower_all_saved(Session& session) {
  Compilation& compilation = session.compilation;
  const auto inspect = [&](const std::optional<Lowered>& lowered) {
    if (lowered) {
      session.show(lowered->program);
      ask::require_sound(lowered->program);
    }
  };
  for (std::size_t number = 0, count = compilation.questions().size(); number < count; ++number) {
    inspect(compilation.lower_question(number, Narration::off));
  }
  for (std::size_t number = 0, count = compilation.examples().size(); number < count; ++number) {
    inspect(compilation.lower_example(number));
  }
  session.report_compiler();
}

void summarise(Session& session, const std::string& rules) {
  const Compilation& compilation = session.compilation;
  const link::Ruleset& ruleset = compilation.ruleset();
  const link::Layer& top = ruleset.layers.at(static_cast<std::size_t>(ruleset.top));
  const std::vector<Assumption> assumptions = compilation.assumptions();
  const std::size_t questions = compilation.questions().size();
  const std::size_t examples = compilation.examples().size();

  const std::string& name = top.name.empty() ? rules : top.name;
  const std::string contents =
      list_in_words({report::counted(ruleset.units.size(), "unit"), report::counted(questions, "question"),
                     report::counted(examples, "example"), report::counted(assumptions.size(), "assumption")},
                    "and");
  session.print(printable(fmt::format("{} has no errors: {}.", top.title.empty() ? name : top.title, contents)) + "\n");
  session.print(report::assumptions_text(assumptions, compilation.sources));
  session.result = {{"ruleset", {{"name", name}, {"title", top.title}, {"version", top.version}}},
                    {"units", ruleset.units.size()},
                    {"questions", questions},
                    {"examples", examples},
                    {"assumptions", report::assumptions_json(assumptions, compilation.sources)}};
}

void check_rules(Session& session) {
  const std::string rules = session.rules();
  if (session.load(rules)) {
    lower_all_saved(session);
  }
  if (session.status == Status::fine) {
    summarise(session, rules);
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
