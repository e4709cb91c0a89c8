#include "tools/sweep/series.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace drillbook::sweep {
namespace {

/// Beyond this many, as for lists of dice, only the first outcomes get a series.
constexpr std::size_t most_outcomes = 200;

/// By cell. Null where there is no answer.
using CellOdds = std::vector<const ask::Odds*>;

struct Earlier {
  bool operator()(const Datum& left, const Datum& right) const { return compare(left, right) < 0; }
};

report::Figure chance_figure(const ask::Odds& odds, const Datum& value) {
  const auto found = std::find_if(odds.outcomes.begin(), odds.outcomes.end(),
                                  [&](const ask::Outcome& one) { return compare(one.value, value) == 0; });
  const ask::Chance chance = found == odds.outcomes.end() ? ask::Chance{} : found->chance;
  if (!odds.sampling) {
    const double sure = found != odds.outcomes.end() && odds.outcomes.size() == 1 ? 1 : chance.probability;
    return {sure, sure, sure};
  }
  const auto [low, high] = ask::confidence(chance.count, odds.sampling->trials);
  return {chance.probability, low, high};
}

report::Figure mean_figure(const ask::Odds& odds) {
  const ask::Mean mean = *ask::mean_of(odds);
  return {mean.value, mean.value - mean.margin, mean.value + mean.margin};
}

template <class ToFigure>
report::Series series_of(std::string name, bool is_chance, const CellOdds& cells, const ToFigure& to_figure) {
  report::Series series{std::move(name), is_chance};
  series.figures.reserve(cells.size());
  for (const ask::Odds* odds : cells) {
    series.figures.push_back(odds == nullptr ? std::nullopt : std::optional(to_figure(*odds)));
  }
  return series;
}

/// One outcome of each kind that comes up.
std::vector<const Datum*> kinds_in(const CellOdds& cells) {
  std::vector<const Datum*> kinds;
  for (const ask::Odds* odds : cells) {
    for (std::size_t i = 0; odds != nullptr && i < odds->outcomes.size(); ++i) {
      const Datum& value = odds->outcomes[i].value;
      if (std::none_of(kinds.begin(), kinds.end(), [&](const Datum* seen) { return seen->kind == value.kind; })) {
        kinds.push_back(&value);
      }
    }
  }
  return kinds;
}

void add_outcomes(const CellOdds& cells, const std::string& path, std::vector<Reading>& readings) {
  std::set<Datum, Earlier> values;
  for (const ask::Odds* odds : cells) {
    for (std::size_t i = 0; odds != nullptr && i < std::min(odds->outcomes.size(), most_outcomes); ++i) {
      values.insert(odds->outcomes[i].value);
      if (values.size() > most_outcomes) {
        values.erase(std::prev(values.end()));
      }
    }
  }
  for (const Datum& value : values) {
    const std::string text = to_text(value);
    const std::string name = path.empty() ? text : fmt::format("{}: {}", path, text);
    readings.push_back({{text, path, name}, series_of(name, true, cells, [&](const ask::Odds& odds) {
                          return chance_figure(odds, value);
                        })});
  }
}

void add_readings(const CellOdds& cells, const std::string& path, std::vector<Reading>& readings);

void add_fields(const CellOdds& cells, const Datum& record, const std::string& path, std::vector<Reading>& readings) {
  for (std::size_t field = 0; field < record.names.size(); ++field) {
    std::vector<ask::Odds> kept(cells.size());
    CellOdds parts(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells[cell] != nullptr) {
        kept[cell] = ask::field_odds(*cells[cell], field);
        parts[cell] = &kept[cell];
      }
    }
    add_readings(parts, (path.empty() ? "" : path + ".") + record.names[field], readings);
  }
}

void add_readings(const CellOdds& cells, const std::string& path, std::vector<Reading>& readings) {
  const std::vector<const Datum*> kinds = kinds_in(cells);
  const auto record =
      std::find_if(kinds.begin(), kinds.end(), [](const Datum* one) { return one->kind == Datum::Kind::record; });
  if (record != kinds.end()) {
    add_fields(cells, **record, path, readings);
  } else if (kinds.size() == 1 && ask::is_quantity(*kinds[0])) {
    const std::string measure = kinds[0]->kind == Datum::Kind::distance ? " (" + kinds[0]->text + ")" : "";
    const std::string name = (path.empty() ? "mean" : "mean " + path) + measure;
    readings.push_back({{path.empty() ? "mean" : path, name}, series_of(name, false, cells, mean_figure)});
  } else if (kinds.size() == 1 && kinds[0]->kind == Datum::Kind::truth) {
    const std::string name = path.empty() ? "true" : path;
    readings.push_back({{name}, series_of(name, true, cells, [](const ask::Odds& odds) {
                          return chance_figure(odds, {Datum::Kind::truth, 1});
                        })});
  } else {
    add_outcomes(cells, path, readings);
  }
}

}  // namespace

std::vector<Reading> readings_of(const std::vector<Cell>& cells) {
  CellOdds odds;
  odds.reserve(cells.size());
  for (const Cell& cell : cells) {
    odds.push_back(std::get_if<ask::Odds>(&cell.answer));
  }
  std::vector<Reading> readings;
  add_readings(odds, "", readings);
  return readings;
}

}  // namespace drillbook::sweep
