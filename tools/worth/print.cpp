#include "tools/worth/print.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string_view>
#include <utility>

#include "compiler/source/unicode.h"
#include "tools/report/csv.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::worth {
namespace {

struct Wording {
  std::string_view key;
  std::string_view words;
};

/// In the order of the enums.
constexpr std::array<Wording, 3> kinds{{{"unit", "Unit"}, {"option", "Option"}, {"rule", "Rule"}}};
constexpr std::array<Wording, 9> verdicts{{{"not_measured", "not measured by these "},
                                           {"not_priced", ""},
                                           {"alone", "the only one of its kind"},
                                           {"yardstick", "the yardstick"},
                                           {"fair", "about right"},
                                           {"unclear", "too close to call"},
                                           {"everybody", "everybody should buy"},
                                           {"nobody", "nobody should buy"},
                                           {"depends", "depends on the unit"}}};

const Wording& wording_of(Price::Kind kind) { return kinds.at(static_cast<std::size_t>(kind)); }
const Wording& wording_of(Verdict verdict) { return verdicts.at(static_cast<std::size_t>(verdict)); }

/// To one decimal place, and never "-0.0".
std::string tenths(double number) { return fmt::format("{:.1f}", std::round(number * 10) / 10 + 0.0); }

std::string percent_change(double share) { return (share > 0 ? "+" : "") + tenths(100 * share) + "%"; }

std::string strength_in_words(double strength) { return fmt::format("{:.2f}", strength); }

std::string table_of(const Appraisal& appraisal, Price::Kind kind, bool with_carriers, bool colour) {
  const bool by_battles = appraisal.is_by_battles;
  const auto effect_in_words = kind == Price::Kind::unit && !by_battles ? strength_in_words : percent_change;
  std::vector<report::Column> columns{{std::string(wording_of(kind).words), false},
                                      {"Units"},
                                      {by_battles ? "Win rate" : "Strength"},
                                      {"Cost"},
                                      {"Worth"},
                                      {"95% interval", true, report::Ink::faint},
                                      {"Verdict", false}};
  const auto add_line = [&](const Price& price, bool is_carrier) {
    const auto& ranged = appraisal.rate ? price.worth : price.effect;
    const auto in_words = appraisal.rate ? tenths : effect_in_words;
    const std::string_view tests = by_battles ? "battles" : "fights";
    const std::array<std::string, 7> cells{
        (is_carrier ? "  " : "") + price.title,
        is_carrier || price.carrier_count == 0 ? "" : std::to_string(price.carrier_count),
        price.effect ? effect_in_words(price.effect->value) : "",
        price.cost ? report::decimal(std::round(*price.cost * 100) / 100) : "",
        price.worth ? tenths(price.worth->value) : "",
        ranged ? in_words(ranged->low) + " to " + in_words(ranged->high) : "",
        fmt::format("{}{}", wording_of(price.verdict).words, price.verdict == Verdict::unmeasured ? tests : "")};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      columns[i].cells.push_back(cells[i]);
    }
  };
  for (const Price& price : appraisal.prices) {
    if (price.kind != kind) {
      continue;
    }
    add_line(price, false);
    for (std::size_t i = 0; with_carriers && i < price.carriers.size(); ++i) {
      add_line(price.carriers[i], true);
    }
  }
  std::erase_if(columns, [](const report::Column& column) {
    return std::all_of(column.cells.begin(), column.cells.end(), std::mem_fn(&std::string::empty));
  });
  return columns.empty() ? "" : "\n" + report::lay_out(columns, colour);
}

report::Json estimate_json(const std::optional<Estimate>& estimate) {
  return estimate ? report::Json{{"value", estimate->value}, {"low", estimate->low}, {"high", estimate->high}}
                  : report::Json();
}

report::Json figures_json(const Price& price) {
  return {{"id", price.id},
          {"title", price.title},
          {"cost", price.cost ? report::Json(*price.cost) : report::Json()},
          {"worth", estimate_json(price.worth)},
          {"effect", estimate_json(price.effect)},
          {"verdict", wording_of(price.verdict).key}};
}

std::string csv_row(const Price& subject, const Price* carrier) {
  const Price& price = carrier != nullptr ? *carrier : subject;
  std::vector<std::string> fields{std::string(wording_of(subject.kind).key), report::csv_text(subject.id),
                                  report::csv_text(subject.title), carrier != nullptr ? report::csv_text(price.id) : "",
                                  price.cost ? report::csv_number(*price.cost) : ""};
  for (const auto& estimate : {price.worth, price.effect}) {
    for (const auto figure : {&Estimate::value, &Estimate::low, &Estimate::high}) {
      fields.push_back(estimate ? report::csv_number((*estimate).*figure) : "");
    }
  }
  fields.emplace_back(wording_of(price.verdict).key);
  return report::csv_line(fields);
}

}  // namespace

std::string appraisal_text(const Appraisal& appraisal, bool with_carriers, bool colour) {
  std::string text;
  for (const std::string& sentence : appraisal.basis) {
    text += printable(sentence) + "\n";
  }
  for (const Price::Kind kind : {Price::Kind::unit, Price::Kind::option, Price::Kind::rule}) {
    text += table_of(appraisal, kind, with_carriers, colour);
  }
  return text +
         (appraisal.is_by_battles
              ? "\nThese are the figures of this side in this scenario, with both sides following doctrine.\n"
              : "\nOnly what tells in these fights is counted. For speed, range or command, add --scenario NAME.\n");
}

std::string appraisal_csv(const Appraisal& appraisal) {
  std::string text(report::csv_start);
  text += report::csv_line({"kind", "id", "title", "carrier", "cost", "worth", "worth_low", "worth_high", "effect",
                            "effect_low", "effect_high", "verdict"});
  for (const Price& price : appraisal.prices) {
    text += csv_row(price, nullptr);
    for (const Price& carrier : price.carriers) {
      text += csv_row(price, &carrier);
    }
  }
  return text;
}

report::Json appraisal_json(const Appraisal& appraisal) {
  report::Json prices = report::Json::array();
  for (const Price& price : appraisal.prices) {
    report::Json json = {{"kind", wording_of(price.kind).key}};
    json.update(figures_json(price));
    json["units"] = price.carrier_count;
    json["carriers"] = report::Json::array();
    for (const Price& carrier : price.carriers) {
      json["carriers"].push_back(figures_json(carrier));
    }
    prices.push_back(std::move(json));
  }
  return {{"method", appraisal.is_by_battles ? "battles" : "match-ups"},
          {"basis", appraisal.basis},
          {"rate", estimate_json(appraisal.rate)},
          {"prices", std::move(prices)}};
}

}  // namespace drillbook::worth
