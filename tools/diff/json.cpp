// A comparison, for other programs.
#include <array>

#include "tools/diff/output.h"

namespace drillbook::diff {
namespace {

using report::Json;

Json placed(Json json, Span span, const Sources& sources) {
  json["file"] = span.file == 0 ? Json() : Json(sources.name(span));
  json["line"] = span.file == 0 ? Json() : Json(sources.position(span).line);
  return json;
}

Json line_json(const ChangedLine& line, const Comparison& comparison) {
  return placed({{"side", line.is_new ? "after" : "before"}, {"text", line.text}}, line.place,
                sources_of(comparison, line.is_new));
}

Json change_json(const Change& change, const Comparison& comparison) {
  Json json = placed({{"change", name_of(change.how)}, {"kind", change.kind}, {"name", change.name}}, change.span,
                     sources_of(comparison, change.how != Change::How::removed));
  Json& lines = json["lines"] = Json::array();
  for (const ChangedLine& line : change.lines) {
    lines.push_back(line_json(line, comparison));
  }
  return json;
}

void add_side(Json& json, const std::string& side, const Reply& reply, const Sources& sources) {
  json[side] = reply.odds ? report::odds_json(*reply.odds, sources) : Json();
  Json& errors = json[side + "_errors"] = Json::array();
  for (const Diagnostic& error : reply.errors) {
    errors.push_back(report::diagnostic_json(error, sources));
  }
}

Json question_json(const Question& question, const Comparison& comparison) {
  constexpr std::array verdicts{"moved", "within_noise", "added", "removed", "failed", "unchanged"};
  Json json{{"title", question.title},
            {"query", question.query},
            {"status", verdicts.at(static_cast<std::size_t>(question.verdict))},
            {"match_up", question.is_match_up}};
  add_side(json, "before", *question.before, comparison.before->sources());
  add_side(json, "after", *question.after, comparison.after->sources());
  json["reused"] = question.after->is_reused;
  if (question.before->odds && question.after->odds) {
    const Headline& headline = question.movement.headline;
    json["distance"] = question.movement.is_any() ? question.movement.distance : 0;
    json["within_noise"] = question.movement.is_within_noise;
    json["headline"] = {{"label", headline.label},
                        {"is_chance", headline.is_chance},
                        {"before", headline.before},
                        {"after", headline.after}};
  }
  Json& reaches = json["reaches"] = Json::array();
  for (const Cause& cause : question.causes) {
    const Change& change = comparison.changes[cause.change];
    reaches.push_back({{"kind", change.kind}, {"name", change.name}});
    reaches.back().update(line_json(change.lines[cause.line], comparison));
  }
  return json;
}

}  // namespace

Json comparison_json(const Comparison& comparison) {
  Json json{
      {"changes", Json::array()}, {"questions", Json::array()}, {"more_match_ups", comparison.has_more_match_ups}};
  for (const Change& change : comparison.changes) {
    json["changes"].push_back(change_json(change, comparison));
  }
  for (const Question& question : comparison.questions) {
    json["questions"].push_back(question_json(question, comparison));
  }
  return json;
}

}  // namespace drillbook::diff
