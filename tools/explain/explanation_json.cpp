#include <array>

#include "tools/explain/explanation.h"

namespace drillbook::explain {
namespace {

using report::Json;

void add_call(Json& json, const Step& call, const Effects& effects) {
  constexpr std::array kinds{"value", "stat", "table", "procedure", "roll", "decision"};
  const check::Routine& routine = effects.model.routines[call.routine];
  json.update({{"kind", kinds.at(static_cast<std::size_t>(routine.kind))},
               {"name", routine.name},
               {"title", routine.title},
               {"arguments", Json::object()}});
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const std::string& name = effects.model.locals[routine.parameters[i].local].name;
    json["arguments"][routine.field != check::no_id ? "self" : name] = report::value_json(call.arguments[i]);
  }
  report::add_place(json, routine.span, effects.sources);
}

Json step_json(const Step& step, const Effects& effects) {
  constexpr std::array kinds{"call", "base", "applied", "skipped", "rounding", "dice"};
  Json json{{"step", kinds.at(static_cast<std::size_t>(step.kind))}};
  if (step.kind == Step::Kind::call) {
    add_call(json, step, effects);
  } else if (step.effect != nullptr) {
    json.update(effects.json(*step.effect));
  } else if (step.kind == Step::Kind::base) {
    report::add_place(json, step.span, effects.sources);
  }
  if (step.kind == Step::Kind::skipped) {
    json.update({{"why", name_of(step.why)}, {"text", reason_for(step, effects)}});
  } else if (!step.detail.empty()) {
    json["text"] = step.detail;
  }
  if (step.amount) {
    json["amount"] = report::value_json(*step.amount);
  }
  if (step.total) {
    json["total"] = report::value_json(*step.total);
  }
  if (step.rival != nullptr) {
    json[step.kind == Step::Kind::skipped ? "overridden_by" : "swallowed_by"] = effects.json(*step.rival);
  }
  json["steps"] = explanation_json(step.inner, effects);
  return json;
}

}  // namespace

Json explanation_json(const std::vector<Step>& steps, const Effects& effects) {
  Json json = Json::array();
  for (const Step& step : steps) {
    json.push_back(step_json(step, effects));
  }
  return json;
}

}  // namespace drillbook::explain
