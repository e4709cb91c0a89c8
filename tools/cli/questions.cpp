#include "tools/cli/questions.h"

#include <fmt/core.h>

#include <string>

#include "compiler/jit/jit.h"
#include "tools/ask/interruption.h"
#include "tools/ask/messages.h"
#include "tools/cli/flags.h"
#include "tools/cli/method_flags.h"
#include "tools/cli/session.h"
#include "tools/cli/sharing.h"
#include "tools/cli/sweeps.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

/// Prints the odds, or adds them to `json`.
void answer_one(Session& session, const std::optional<Lowered>& lowered, const Subject& asked, ask::Method method,
                report::Json& json) {
  session.report_compiler();
  if (!lowered) {
    return;
  }
  const Compilation& compilation = session.compilation;
  if (session.arguments.has(flags::show_ir)) {
    session.show(lowered->program);
    const ir::Program runnable = ask::runnable(*lowered, compilation.limits);
    session.show(runnable);
    if (const std::string reason = jit::why_no_lanes(runnable, compilation.limits); !reason.empty()) {
      session.console.err(fmt::format("No vector lanes: {}.\n", reason));
    }
  }
  method.watcher = session.console.watcher();
  const ask::Answer answer = ask::answer(*lowered, compilation.limits, method);
  if (const auto* failure = std::get_if<ask::Failure>(&answer)) {
    session.report_failure(*failure, asked);
  } else if (session.wants_json()) {
    report::Json odds = report::odds_json(std::get<ask::Odds>(answer), compilation.sources);
    for (const auto& [key, value] : odds.items()) {
      json[key] = std::move(value);
    }
  } else {
    session.print(report::odds_text(std::get<ask::Odds>(answer), compilation.sources, session.style()));
  }
}

void answer_saved(Session& session, const std::string& rules, const ask::Method& method) {
  Compilation& compilation = session.compilation;
  const std::vector<Saved> questions = compilation.questions();
  if (questions.empty()) {
    session.report(make_diagnostic(ask::messages::no_questions, {}, {rules}));
  }
  report::Json& answers = session.result["questions"] = report::Json::array();
  for (std::size_t number = 0; number < questions.size() && !ask::interruption(); ++number) {
    const auto& [title, span] = questions[number];
    const Subject asked{rules, std::string(compilation.sources.text(span))};
    session.print((number == 0 ? "" : "\n") + report::inked(title, report::Ink::bold, session.style().colour) + "\n");
    answers.push_back({{"title", title}, {"query", *asked.query}});
    if (session.arguments.has(flags::sweep)) {
      sweep_query(session, *asked.query, method, answers.back());
    } else {
      answer_one(session, compilation.lower_question(number, Narration::off), asked, method, answers.back());
    }
  }
}

}  // namespace

void answer_questions(Session& session, ask::Method::Kind kind) {
  ask::Method method = method_in(session.arguments, kind);
  method.heeds_ctrl_c = true;
  const Subject asked = session.subject();
  check_sweep_flags(session.arguments);
  if (!asked.query && (session.arguments.has(flags::csv) || session.arguments.has(flags::svg))) {
    throw UsageError("a file can hold the sweep of only one query", "Give the query after the ruleset, in quotes.");
  }
  const bool is_one_query = asked.query && !session.arguments.has(flags::sweep);
  if (!session.load(asked.rules, is_one_query ? std::optional(Purpose{*asked.query, ""}) : std::nullopt)) {
    return;
  }
  share_work(session, method);
  if (asked.query && session.arguments.has(flags::sweep)) {
    sweep_query(session, *asked.query, method, session.result);
  } else if (asked.query) {
    answer_one(session, session.compilation.lower_query(*asked.query, Narration::off), asked, method, session.result);
  } else {
    answer_saved(session, asked.rules, method);
  }
}

}  // namespace drillbook::cli
