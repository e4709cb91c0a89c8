#include "tools/report/verdict.h"

namespace drillbook::report {
namespace {

Json points_json(const mpq_class& points) { return value_json({Datum::Kind::number, points})["value"]; }

Json problems_json(const std::vector<Diagnostic>& problems, const Sources& sources) {
  Json json = Json::array();
  for (const Diagnostic& problem : problems) {
    json.push_back(diagnostic_json(problem, sources));
  }
  return json;
}

}  // namespace

Json verdict_json(const army::Verdict& verdict, const Sources& sources) {
  Json units = Json::array();
  for (const army::PricedLine& line : verdict.lines) {
    units.push_back({{"line", sources.position(line.span).line},
                     {"unit", line.unit},
                     {"text", line.title},
                     {"group", line.group},
                     {"count", line.count},
                     {"points", points_json(line.points)}});
  }
  return {{"legal", verdict.problems.empty()},
          {"points", points_json(verdict.points)},
          {"problems", problems_json(verdict.problems, sources)},
          {"army", verdict.army},
          {"points_limit", verdict.points_limit ? Json(*verdict.points_limit) : Json()},
          {"units", units},
          {"assumptions", assumptions_json(verdict.assumptions, sources)}};
}

Json unread_list_json(const std::vector<Diagnostic>& faults, const Sources& sources) {
  return {{"legal", false}, {"points", nullptr}, {"problems", problems_json(faults, sources)}};
}

}  // namespace drillbook::report
