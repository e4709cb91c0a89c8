#include "tools/report/json.h"

namespace drillbook::report {
namespace {

bool is_word(const mpq_class& number) { return number.get_den() == 1 && number.get_num().fits_slong_p(); }

Json datum_json(const Datum& value) {
  Json json;
  switch (value.kind) {
    case Datum::Kind::none: break;
    case Datum::Kind::number:
    case Datum::Kind::distance:
      return is_word(value.number) ? Json(value.number.get_num().get_si()) : Json(ask::nearest_double(value.number));
    case Datum::Kind::truth: return value.number != 0;
    case Datum::Kind::choice:
    case Datum::Kind::text: return value.text;
    case Datum::Kind::list:
      json = Json::array();
      for (const Datum& item : value.items) {
        json.push_back(datum_json(item));
      }
      break;
    case Datum::Kind::record:
      json = Json::object();
      for (std::size_t field = 0; field < value.items.size(); ++field) {
        json[value.names[field]] = datum_json(value.items[field]);
      }
      break;
  }
  return json;
}

Json outcome_json(const ask::Outcome& outcome, const std::optional<ask::Sampling>& sampling) {
  Json json = value_json(outcome.value);
  json["probability"] = outcome.chance.probability;
  if (const auto& fraction = outcome.chance.fraction) {
    json["fraction"] = fraction->get_str();
  }
  if (sampling) {
    const auto [low, high] = ask::confidence(outcome.chance.count, sampling->trials);
    json["count"] = outcome.chance.count;
    json["low"] = low;
    json["high"] = high;
  }
  return json;
}

const char* name_of(Severity severity) {
  switch (severity) {
    case Severity::warning: return "warning";
    case Severity::limit: return "limit";
    case Severity::error: break;
  }
  return "error";
}

}  // namespace

void add_place(Json& json, Span span, const Sources& sources) {
  json.update({{"file", nullptr}, {"line", nullptr}, {"column", nullptr}});
  if (span.file != 0) {
    const Position position = sources.position(span);
    json["file"] = sources.name(span);
    json["line"] = position.line;
    json["column"] = position.column;
  }
}

Json value_json(const Datum& value) {
  Json json;
  json["value"] = datum_json(value);
  if (ask::is_quantity(value) && !is_word(value.number)) {
    json["text"] = value.number.get_str();
  }
  return json;
}

Json odds_json(const ask::Odds& odds, const Sources& sources) {
  Json json;
  json["method"] = odds.sampling ? "sampled" : "exact";
  if (odds.sampling) {
    json["engine"] = ask::name_of(odds.sampling->engine);
    json["trials"] = odds.sampling->trials;
    json["seed"] = odds.sampling->seed;
  }
  if (const auto mean = ask::mean_of(odds)) {
    json["mean"] = mean->value;
    if (mean->fraction) {
      json["mean_fraction"] = mean->fraction->get_str();
    }
  }
  if (!odds.measure.empty()) {
    json["measure"] = odds.measure;
  }
  json["assumptions"] = assumptions_json(odds.assumptions, sources);
  Json& outcomes = json["outcomes"] = Json::array();
  for (const ask::Outcome& outcome : odds.outcomes) {
    outcomes.push_back(outcome_json(outcome, odds.sampling));
  }
  return json;
}

Json story_json(const ask::Story& story) {
  Json lines = Json::array();
  for (const auto& [depth, text] : story.lines) {
    lines.push_back({{"depth", depth}, {"text", text}});
  }
  return {{"narration", std::move(lines)}, {"narration_cut_short", story.cut_short}};
}

Json assumptions_json(const std::vector<Assumption>& assumptions, const Sources& sources) {
  Json json = Json::array();
  for (const auto& [name, reason, span] : assumptions) {
    json.push_back({{"name", name}, {"reason", reason}});
    add_place(json.back(), span, sources);
  }
  return json;
}

Json diagnostic_json(const Diagnostic& diagnostic, const Sources& sources) {
  Json json{{"severity", name_of(diagnostic.severity)}, {"code", diagnostic.code}};
  add_place(json, diagnostic.span, sources);
  json["message"] = diagnostic.text;
  json["help"] = diagnostic.help;
  Json& related = json["related"] = Json::array();
  for (const auto& [span, text] : diagnostic.related) {
    related.push_back({{"message", text}});
    add_place(related.back(), span, sources);
  }
  return json;
}

std::string json_text(const Json& document) {
  return document.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace drillbook::report
