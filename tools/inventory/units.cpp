#include "tools/inventory/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/check/model.h"
#include "compiler/link/imported.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/literals.h"
#include "tools/ask/play.h"
#include "tools/inventory/layers.h"
#include "tools/inventory/quietly.h"

namespace drillbook::inventory {
namespace {

std::optional<Datum> fixed_result(const Compilation& compilation, const std::optional<Lowered>& lowered) {
  if (!lowered) {
    return std::nullopt;
  }
  ask::Played played = ask::play_example(*lowered, compilation.sources, compilation.limits);
  auto* value = std::get_if<Datum>(&played.result);
  return value != nullptr ? std::optional(std::move(*value)) : std::nullopt;
}

/// An imported unit keeps the data's own quotes and dashes, by which other tools know it.
std::string printed_name(const Compilation& compilation, const check::Unit& unit) {
  const Sources& sources = compilation.sources;
  const std::string_view line = trimmed(sources.text(sources.line(unit.span)));
  if (count_letters(line) == line.size() || !line.starts_with('|')) {
    return unit.title;
  }
  const link::Ruleset& ruleset = compilation.ruleset();
  const auto layer = ruleset.layer_of_file.find(unit.span.file);
  if (layer == ruleset.layer_of_file.end() || !link::is_imported_package(ruleset.layers[layer->second].file)) {
    return unit.title;
  }
  const std::vector<ast::Name> cells = syntax::split_row(sources, sources.span_of(line, sources.line(unit.span)));
  const auto cell = std::ranges::find(cells, unit.title, &ast::Name::text);
  return cell == cells.end() ? unit.title : std::string(sources.text(cell->span));
}

}  // namespace

std::vector<Unit> units_of(const Compilation& compilation) {
  const check::Model& model = compilation.model();
  std::vector<Unit> units;
  for (const check::Unit& row : model.units) {
    Unit& unit =
        units.emplace_back(Unit{{}, {}, row.id, printed_name(compilation, row), row.name, row.record, row.span});
    if (row.army != check::no_id) {
      unit.army = model.armies[row.army].name;
      unit.army_title = model.armies[row.army].title;
    }
  }
  return units;
}

std::vector<Unit> own_units_first(const Compilation& compilation) {
  std::map<std::string, int> layer_of_army;
  for (const auto& [layer, armies] : armies_by_layer(compilation.ruleset())) {
    for (const std::string& army : armies) {
      layer_of_army[army] = layer;
    }
  }
  std::vector<Unit> units = units_of(compilation);
  std::stable_sort(units.begin(), units.end(), [&](const Unit& left, const Unit& right) {
    return layer_of_army[left.army] > layer_of_army[right.army];
  });
  return units;
}

std::optional<Datum> value_of(Compilation& compilation, std::string_view query) {
  const auto lowered = quietly(compilation, [&] { return compilation.lower_query(query, Narration::off); });
  return fixed_result(compilation, lowered);
}

std::optional<Datum> value_of(Compilation& compilation, const check::Job& job) {
  const auto lowered = quietly(compilation, [&] { return compilation.lower(job, Narration::off); });
  return fixed_result(compilation, lowered);
}

std::optional<mpq_class> points_of(Compilation& compilation, const std::string& unit) {
  const auto points = value_of(compilation, unit + ".points");
  return points && points->kind == Datum::Kind::number ? std::optional(points->number) : std::nullopt;
}

bool needs_no_arguments(const check::Model& model, const check::Rule& rule) {
  return std::all_of(rule.parameters.begin(), rule.parameters.end(),
                     [&](int parameter) { return model.fields[parameter].has_default; });
}

std::vector<Offer> offers_for(Compilation& compilation, const Unit& unit) {
  const check::Model& model = compilation.model();
  const auto plain_points = points_of(compilation, unit.reference);
  std::vector<Offer> offers;
  for (const check::Rule& rule : model.rules) {
    if (!rule.can_be_bought || rule.record != unit.record || !needs_no_arguments(model, rule)) {
      continue;
    }
    const auto may_take =
        value_of(compilation, fmt::format("can_take({0}, {1}) and not ({0} has {1})", unit.reference, rule.name));
    if (!may_take || may_take->number == 0) {
      continue;
    }
    Offer& offer = offers.emplace_back(Offer{rule.name, rule.title,
                                             rule.category == check::no_id ? "" : model.categories[rule.category].title,
                                             rule.kind == ast::Rule::Kind::profile});
    if (const auto points = points_of(compilation, with_options(unit, {rule.name})); points && plain_points) {
      offer.cost = *points - *plain_points;
    }
  }
  return offers;
}

std::string with_options(const Unit& unit, const std::vector<std::string>& options) {
  return options.empty() ? unit.reference : fmt::format("{}({})", unit.reference, fmt::join(options, ", "));
}

}  // namespace drillbook::inventory
