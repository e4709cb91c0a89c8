// A grid's answers as CSV, JSON and SVG.
#include <algorithm>
#include <iterator>
#include <utility>

#include "tools/report/csv.h"
#include "tools/sweep/ranges.h"
#include "tools/sweep/views.h"

namespace drillbook::sweep {
namespace {

using report::csv_number;
using report::csv_text;
using report::Json;

constexpr std::size_t most_lines = 14;

std::string status_of(const Cell& cell) {
  if (const auto* odds = std::get_if<ask::Odds>(&cell.answer)) {
    return odds->sampling ? "sampled" : "exact";
  }
  return cell.is_refused ? "refused" : "error";
}

std::string label_field(const Value& value) {
  const auto quantity = read_quantity(value.expression);
  return quantity && quantity->suffix.empty() && value.label == value.expression ? value.label : csv_text(value.label);
}

std::vector<std::string> csv_fields(const Results& results, std::size_t cell) {
  std::vector<std::string> fields;
  const std::vector<std::size_t> positions = positions_of(results.axes, cell);
  fields.reserve(positions.size());
  for (std::size_t axis = 0; axis < positions.size(); ++axis) {
    fields.push_back(label_field(results.axes[axis].values[positions[axis]]));
  }
  for (const report::Series& series : results.series) {
    if (const auto& figure = series.figures[cell]) {
      fields.insert(fields.end(), {csv_number(figure->value), csv_number(figure->low), csv_number(figure->high)});
    } else {
      fields.resize(fields.size() + 3);
    }
  }
  const auto* failure = std::get_if<ask::Failure>(&results.cells[cell].answer);
  fields.push_back(csv_text(status_of(results.cells[cell])));
  fields.push_back(failure == nullptr ? "" : csv_text(failure->diagnostic.text));
  return fields;
}

Json cell_json(const Results& results, std::size_t cell, const Sources& sources) {
  Json json{{"at", Json::object()}, {"status", status_of(results.cells[cell])}, {"figures", Json::array()}};
  const std::vector<std::size_t> positions = positions_of(results.axes, cell);
  for (std::size_t axis = 0; axis < positions.size(); ++axis) {
    json["at"][results.axes[axis].name] = results.axes[axis].values[positions[axis]].expression;
  }
  const auto* odds = std::get_if<ask::Odds>(&results.cells[cell].answer);
  if (odds == nullptr) {
    json["diagnostic"] =
        report::diagnostic_json(std::get<ask::Failure>(results.cells[cell].answer).diagnostic, sources);
    return json;
  }
  for (const report::Series& series : results.series) {
    const report::Figure& figure = *series.figures[cell];
    json["figures"].push_back({{"value", figure.value}, {"low", figure.low}, {"high", figure.high}});
  }
  json.update(report::odds_json({odds->outcomes, odds->sampling, odds->measure}, sources));
  json.erase("assumptions");  // They are the same for every cell.
  return json;
}

/// Numbers in one measure lie where they belong.
report::ChartAxis chart_axis(const Axis& axis) {
  report::ChartAxis drawn{axis.name};
  const auto first = read_quantity(axis.values.front().label);
  for (const Value& value : axis.values) {
    drawn.labels.push_back(value.label);
    if (const auto quantity = read_quantity(value.label); first && quantity && quantity->suffix == first->suffix) {
      drawn.places.push_back(quantity->number.get_d());
    }
  }
  if (drawn.places.size() != drawn.labels.size()) {
    drawn.places.clear();
  }
  return drawn;
}

}  // namespace

std::string grid_csv(const Results& results) {
  std::vector<std::string> headings;
  headings.reserve(results.axes.size());
  for (const Axis& axis : results.axes) {
    headings.push_back(csv_text(axis.name));
  }
  for (const report::Series& series : results.series) {
    headings.insert(headings.end(),
                    {csv_text(series.name), csv_text(series.name + " low"), csv_text(series.name + " high")});
  }
  headings.insert(headings.end(), {csv_text("status"), csv_text("reason")});
  std::string text = std::string(report::csv_start) + report::csv_line(headings);
  for (std::size_t cell = 0; cell < results.cells.size(); ++cell) {
    text += report::csv_line(csv_fields(results, cell));
  }
  return text;
}

Json grid_json(const Results& results, const Sources& sources) {
  Json axes = Json::array();
  for (const Axis& axis : results.axes) {
    axes.push_back({{"name", axis.name}, {"values", Json::array()}});
    for (const Value& value : axis.values) {
      axes.back()["values"].push_back({{"label", value.label}, {"expression", value.expression}});
    }
  }
  Json series = Json::array();
  for (const report::Series& one : results.series) {
    series.push_back({{"name", one.name}, {"kind", one.is_chance ? "chance" : "mean"}});
  }
  Json cells = Json::array();
  Json assumptions = Json::array();
  for (std::size_t cell = 0; cell < results.cells.size(); ++cell) {
    cells.push_back(cell_json(results, cell, sources));
    if (const auto* odds = std::get_if<ask::Odds>(&results.cells[cell].answer);
        odds != nullptr && assumptions.empty()) {
      assumptions = report::assumptions_json(odds->assumptions, sources);
    }
  }
  return {{"axes", std::move(axes)},
          {"series", std::move(series)},
          {"cells", std::move(cells)},
          {"assumptions", std::move(assumptions)}};
}

std::string grid_svg(const Results& results) {
  const report::Caption caption{results.title, method_note(results)};
  const report::Series& first = results.series.front();
  if (results.axes.size() == 2) {
    return heat_map_svg(caption, chart_axis(results.axes[0]), chart_axis(results.axes[1]), first);
  }
  // Chances and means cannot share a scale.
  std::vector<report::Series> lines;
  std::copy_if(results.series.begin(), results.series.end(), std::back_inserter(lines), [&](const report::Series& one) {
    return one.is_chance == first.is_chance && lines.size() < most_lines;
  });
  return line_chart_svg(caption, chart_axis(results.axes[0]), lines);
}

}  // namespace drillbook::sweep
