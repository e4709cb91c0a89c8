#include <fmt/core.h>

#include "compiler/source/unicode.h"
#include "tools/explain/coverage.h"
#include "tools/report/words.h"

namespace drillbook::explain {
namespace {

std::string findings_text(const std::string& heading, const std::vector<Coverage::Finding>& findings,
                          const Effects& effects) {
  std::string text = findings.empty() ? "" : "  " + heading + ":\n";
  for (const Coverage::Finding& finding : findings) {
    const Effect* effect = finding.effect;
    const std::string subject = effect == nullptr      ? "rule " + effects.model.rules[finding.rule].title
                                : effect->rule.empty() ? "`" + effect->action + "`"
                                                       : fmt::format("{}, `{}`", effect->title, effect->action);
    text +=
        printable(fmt::format("    {}  {}: {}", citation(finding.span, effects.sources), subject, finding.text)) + "\n";
  }
  return text;
}

report::Json findings_json(const std::vector<Coverage::Finding>& findings, const Effects& effects) {
  report::Json all = report::Json::array();
  for (const Coverage::Finding& finding : findings) {
    const check::Rule& rule = effects.model.rules[finding.rule];
    report::Json json = finding.effect != nullptr
                            ? effects.json(*finding.effect)
                            : report::Json{{"kind", "rule"}, {"rule", rule.name}, {"title", rule.title}};
    report::add_place(json, finding.span, effects.sources);
    json.update({{"why", finding.why}, {"text", finding.text}});
    for (const Effect* cap : finding.caps) {
      json["swallowed_by"].push_back(effects.json(*cap));
    }
    all.push_back(std::move(json));
  }
  return all;
}

}  // namespace

std::string coverage_text(const Coverage& coverage, const Effects& effects) {
  std::string text;
  for (const Coverage::Layer& layer : coverage.layers) {
    text += fmt::format("\nCoverage of {}{}: {} of {} fired\n", layer.is_base ? "the base " : "", printable(layer.name),
                        layer.fired, report::counted(layer.effects, "effect"));
    text += findings_text("Never fire", layer.never_fire, effects);
    text += findings_text("Fire, but are always swallowed", layer.swallowed, effects);
  }
  if (!coverage.incomplete.empty()) {
    text += "\nThese fail or are too large to follow in full, so a rule that they fire may have been missed:\n";
  }
  for (const std::string& title : coverage.incomplete) {
    text += "  " + printable(title) + "\n";
  }
  return text;
}

report::Json coverage_json(const Coverage& coverage, const Effects& effects) {
  report::Json json{{"layers", report::Json::array()}, {"incomplete", coverage.incomplete}};
  for (const Coverage::Layer& layer : coverage.layers) {
    json["layers"].push_back({{"name", layer.name},
                              {"base", layer.is_base},
                              {"effects", layer.effects},
                              {"fired", layer.fired},
                              {"never_fire", findings_json(layer.never_fire, effects)},
                              {"swallowed", findings_json(layer.swallowed, effects)}});
  }
  return json;
}

}  // namespace drillbook::explain
