#include "compiler/army/verdict.h"

#include <algorithm>

#include "compiler/army/inspection.h"
#include "compiler/army/judge_text.h"
#include "compiler/army/messages.h"
#include "compiler/check/checker.h"
#include "compiler/lower/lower.h"
#include "compiler/source/read_file.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::army {
namespace {

class ReportListener : public sample::Listener {
 public:
  ReportListener(const Legend& legend, const Survey& survey) : legend_(legend), survey_(survey) {}

  void note(ir::Site site, const drillbook::Words& words) override { survey_.receive(legend_.read(site, words)); }
  void dice(const sample::DiceEvent& /*event*/) override {}

 private:
  const Legend& legend_;
  const Survey& survey_;
};

bool carry_out(const Inspection& inspection, const Limits& limits) {
  check::Context& context = inspection.context;
  const auto lowered =
      lower::lower(context.model, inspection.survey.job(), false, context.sources, limits, context.diagnostics);
  if (!lowered) {
    return false;
  }
  ReportListener listener(lowered->legend, inspection.survey);
  const auto fault = sample::Interpreter(lowered->program, limits).run({.listener = &listener}).fault;
  if (fault) {
    context.diagnostics.add(lowered->legend.explain(*fault, limits));
  }
  std::vector<Assumption>& assumptions = inspection.verdict.assumptions;
  assumptions.insert(assumptions.end(), lowered->assumptions.begin(), lowered->assumptions.end());
  return !fault;
}

}  // namespace

std::optional<Verdict> judge(const std::filesystem::path& list, check::Checker& checker, Sources& sources,
                             const Limits& limits) {
  const auto file = read_file(list, {}, sources, checker.context().diagnostics);
  return file ? judge_text(*file, checker, limits) : std::nullopt;
}

std::optional<Verdict> judge(const Roster& roster, check::Context& context, const Limits& limits) {
  Verdict verdict{roster.army == check::no_id ? "" : context.model.armies[roster.army].title, roster.points_limit};
  Survey survey(context, roster);
  const Inspection inspection{context, roster, survey, verdict};
  inspect_kinds(inspection);
  inspect_points(inspection);
  inspect_options(inspection);
  inspect_limits(inspection);
  if (!carry_out(inspection, limits)) {
    return std::nullopt;
  }
  if (roster.points_limit && verdict.points > *roster.points_limit) {
    const mpq_class excess = verdict.points - *roster.points_limit;
    verdict.problems.insert(verdict.problems.begin(), make_diagnostic(messages::list_overspent, roster.heading,
                                                                      {verdict.points.get_str(), excess.get_str(),
                                                                       std::to_string(*roster.points_limit)}));
  }
  std::stable_sort(verdict.problems.begin(), verdict.problems.end(),
                   [](const Diagnostic& left, const Diagnostic& right) { return left.span.begin < right.span.begin; });
  return verdict;
}

}  // namespace drillbook::army
