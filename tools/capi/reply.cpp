#include "tools/capi/reply.h"

#include <algorithm>
#include <utility>

#include "tools/report/verdict.h"

namespace drillbook::capi {

static_assert(static_cast<int>(report::Status::fine) == DRILLBOOK_OK);
static_assert(static_cast<int>(report::Status::faulty_input) == DRILLBOOK_FAULTY_INPUT);
static_assert(static_cast<int>(report::Status::wrong_usage) == DRILLBOOK_WRONG_USAGE);
static_assert(static_cast<int>(report::Status::limit_reached) == DRILLBOOK_LIMIT_REACHED);

void Reply::report(Diagnostic diagnostic, const Sources& sources) {
  report::reword_path_help(diagnostic, "A path that is passed to the library starts from the current folder.");
  tell(diagnostic, sources);
  diagnostics_.push_back(report::diagnostic_json(diagnostic, sources));
}

void Reply::report_all(const std::vector<Diagnostic>& diagnostics, const Sources& sources) {
  for (const Diagnostic& diagnostic : diagnostics) {
    report(diagnostic, sources);
  }
}

void Reply::report(const Message& message, const std::vector<std::string>& arguments) {
  report(make_diagnostic(message, {}, arguments), Sources());
}

void Reply::give_odds(const ask::Odds& odds, const Sources& sources) {
  std::vector<drillbook_result::Outcome> outcomes;
  outcomes.reserve(odds.outcomes.size());
  for (const auto& [value, chance] : odds.outcomes) {
    const bool has_number = ask::is_quantity(value) || value.kind == Datum::Kind::truth;
    outcomes.push_back({has_number ? ask::nearest_double(value.number) : drillbook_result::no_number,
                        chance.probability, to_text(value), chance.fraction ? chance.fraction->get_str() : ""});
  }
  const auto mean = ask::mean_of(odds);
  json = report::odds_json(odds, sources);
  result_.outcomes = std::move(outcomes);
  result_.mean = mean ? mean->value : drillbook_result::no_number;
  result_.trials = odds.sampling ? odds.sampling->trials : 0;
}

void Reply::give_verdict(const army::Verdict& verdict, const Sources& sources) {
  json = report::verdict_json(verdict, sources);
  result_.points = ask::nearest_double(verdict.points);
  for (const Diagnostic& problem : verdict.problems) {
    tell(problem, sources);
  }
}

drillbook_result Reply::finish() && {
  report::conclude(json, status, std::move(diagnostics_));
  result_.status = static_cast<drillbook_status>(status);
  result_.json = report::json_text(json);
  return std::move(result_);
}

void Reply::tell(const Diagnostic& diagnostic, const Sources& sources) {
  status = std::max(status, report::status_after(diagnostic.severity));
  result_.messages += (result_.messages.empty() ? "" : "\n") + render(diagnostic, sources, false);
  if (result_.code.empty() && diagnostic.severity != Severity::warning) {
    result_.code = diagnostic.code;
  }
}

}  // namespace drillbook::capi
