// The tables of units: gives each column of stats a field, and writes the rows.
#include <fmt/format.h>

#include <algorithm>

#include "tools/translate/adaptation.h"
#include "tools/translate/stats.h"
#include "tools/translate/steps.h"
#include "tools/translate/unit_rows.h"

namespace drillbook::translate {
namespace {

class TableWriter {
 public:
  TableWriter(Package& package, Adaptation* adaptation)
      : package_(package), adaptation_(adaptation), rows_(read_units(package, adaptation)) {}

  UnitTables write() {
    UnitTables result;
    for (const std::string& key : rows_.column_order) {
      const check::Field* stat = adaptation_ != nullptr ? adaptation_->base.stat_for(key) : nullptr;
      if (stat != nullptr && std::find(fields_.begin(), fields_.end(), stat->name) == fields_.end()) {
        fill(*stat, rows_.columns.at(key));
      } else {
        result.fields += settle(key, rows_.columns.at(key));
      }
    }
    if (adaptation_ != nullptr) {
      require_fields(adaptation_->base.required_fields());
    }
    for (const Army& army : package_.armies) {
      result.tables.push_back(army.units.empty() ? "" : table_of(army));
    }
    return result;
  }

 private:
  static std::vector<std::string> texts_of(const std::vector<WrittenStat>& stats) {
    std::vector<std::string> texts;
    texts.reserve(stats.size());
    for (const WrittenStat& stat : stats) {
      texts.push_back(tidy(stat.characteristic->text));
    }
    return texts;
  }

  /// Fills in a column that is a stat of the base.
  void fill(const check::Field& stat, const std::vector<WrittenStat>& stats) {
    const std::vector<std::string> texts = texts_of(stats);
    const StatType usual(texts);
    const bool is_whole = stat.type.present().is(check::Is::integer);
    fields_.push_back(stat.name);
    for (std::size_t i = 0; i < stats.size(); ++i) {
      const auto& [unit, characteristic] = stats[i];
      if (const auto cell = adaptation_->base.read(stat, texts[i]); cell && !(is_whole && usual.finds_odd(texts[i]))) {
        rows_.of_unit[unit].cells[stat.name] = *cell;
      } else {
        rows_.of_unit[unit].add_rule(adaptation_->rule_for_cell(*unit, *characteristic, texts[i]));
      }
    }
  }

  void require_fields(const std::vector<std::string>& required) {
    for (const Army& army : package_.armies) {
      for (const Node* unit : army.units) {
        for (const std::string& field : required) {
          if (!rows_.of_unit[unit].cells.contains(field)) {
            throw UnfitBase{fmt::format("its Unit's `{}` has no default, and the data has none that fits for {}", field,
                                        tidy(unit->name)),
                            "Give it a default in an adapter, with `amend type Unit` and `replace`."};
          }
        }
      }
    }
  }

  /// Fills in a column, and declares its field. Cells that do not fit are kept in a column of text.
  std::string settle(const std::string& key, const std::vector<WrittenStat>& stats) {
    const std::vector<std::string> texts = texts_of(stats);
    if (adaptation_ != nullptr) {
      for (const WrittenStat& stat : stats) {
        package_.note("stat that no rule reads", stat.characteristic->attribute("name"), *stat.characteristic);
      }
    }
    const StatType type(texts);
    const StatType plain({});
    const std::string field = fields_.emplace_back(package_.names.take(key));
    std::string spare;
    for (std::size_t i = 0; i < stats.size(); ++i) {
      const auto& [unit, characteristic] = stats[i];
      if (const auto cell = type.read(texts[i])) {
        rows_.of_unit[unit].cells[field] = *cell;
        continue;
      }
      if (spare.empty()) {
        spare = fields_.emplace_back(package_.names.take(field + " text"));
      }
      rows_.of_unit[unit].cells[spare] = plain.read(texts[i]).value_or("");
      package_.note("stat kept as text",
                    fmt::format("{}: {} \"{}\"", unit->name, characteristic->attribute("name"), texts[i]),
                    *characteristic);
    }
    return fmt::format("  {}: {}\n", field, type.declaration()) +
           (spare.empty() ? "" : fmt::format("  {}: {}\n", spare, plain.declaration()));
  }

  std::string table_of(const Army& army) {
    std::vector<std::string> used;
    std::copy_if(fields_.begin(), fields_.end(), std::back_inserter(used), [&](const std::string& field) {
      return std::any_of(army.units.begin(), army.units.end(),
                         [&](const Node* unit) { return rows_.of_unit[unit].cells.contains(field); });
    });
    std::vector<std::vector<std::string>> rows{{"id", "name", "points"}};
    rows.front().insert(rows.front().end(), used.begin(), used.end());
    rows.front().emplace_back("rules");
    for (const Node* unit : army.units) {
      std::vector<std::string> cells{unit->id, as_cell(unit->printed_name), decimal_text(price_of(*unit))};
      for (const std::string& field : used) {
        cells.push_back(rows_.of_unit[unit].cells[field]);
      }
      cells.push_back(join(rows_.of_unit[unit].rules, ", "));
      rows.push_back(std::move(cells));
    }
    return fmt::format("units Unit for {} {{\n{}}}\n", army.id, as_table(rows));
  }

  Package& package_;
  Adaptation* adaptation_;
  UnitRows rows_;
  std::vector<std::string> fields_;
};

}  // namespace

UnitTables write_units(Package& package, Adaptation* adaptation) { return TableWriter(package, adaptation).write(); }

}  // namespace drillbook::translate
