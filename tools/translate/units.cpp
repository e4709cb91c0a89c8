// The tables of units. One profile gives a unit its stats; its other profiles and its rules become text.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/parse.h"
#include "tools/translate/adaptation.h"
#include "tools/translate/queries.h"
#include "tools/translate/stats.h"
#include "tools/translate/steps.h"

namespace drillbook::translate {
namespace {

class UnitWriter {
 public:
  /// `adaptation` is null for a package with no base.
  UnitWriter(Package& package, Adaptation* adaptation) : package_(package), adaptation_(adaptation) {}

  UnitTables write() {
    for (Army& army : package_.armies) {
      for (Node* unit : army.units) {
        read_unit(army, *unit);
      }
      for (const Element* file : army.files) {
        for (const Element* info : infos_of(army, {file})) {
          text_rule(*info);
        }
      }
    }
    UnitTables result;
    for (const std::string& key : order_) {
      const check::Field* stat = adaptation_ != nullptr ? adaptation_->base.stat_for(key) : nullptr;
      if (stat != nullptr && std::find(fields_.begin(), fields_.end(), stat->name) == fields_.end()) {
        fill(*stat, columns_.at(key));
      } else {
        result.fields += settle(key, columns_.at(key));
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
  struct Stat {
    const Node* unit;
    const Element* characteristic;
  };
  struct Row {
    std::map<std::string, std::string> cells;
    std::vector<std::string> rules;
  };

  void gather_infos(Army& army, const Element& holder, Elements& seen) {
    for (const char* wrapper : {"profiles", "rules", "infoGroups", "infoLinks"}) {
      for (const Element& item : holder.items(wrapper)) {
        const Element* info = item.tag == "infoLink" ? package_.follow(army, item, item.attribute("type")) : &item;
        if (info == nullptr || std::find(seen.begin(), seen.end(), info) != seen.end()) {
          continue;
        }
        for (const Change& change : changes_of(army, {info, info == &item ? nullptr : &item})) {
          package_.note("modifier of a profile or rule", info->attribute("name"), *change.modifier);
        }
        if (!item.flag("hidden") && !info->flag("hidden")) {
          seen.push_back(info);
          gather_infos(army, *info, seen);
        }
      }
    }
  }

  /// Profiles and rules.
  Elements infos_of(Army& army, const Node& node) {
    Elements infos;
    gather_infos(army, *node.entry, infos);
    if (node.link != nullptr) {
      gather_infos(army, *node.link, infos);
    }
    std::erase_if(infos, [](const Element* info) { return info->tag == "infoGroup"; });
    return infos;
  }

  static std::string words_of(const Element& info) {
    std::vector<std::string> parts;
    for (const Element& each : info.items("characteristics")) {
      parts.push_back(each.attribute("name") + ": " + each.text);
    }
    return info.tag == "rule" ? info.child("description").text : join(parts, "; ");
  }

  std::string text_rule(const Element& info) {
    const std::string& title = info.attribute("name");
    const std::string words = words_of(info);
    std::string& rule = package_.text_rules[{title, words}];
    if (rule.empty()) {
      rule = package_.names.take(title + " " + info.tag);
      package_.rules_file += adaptation_ != nullptr ? Adaptation::mark_as_prose(title) : "";
      package_.rules_file +=
          fmt::format("rule {} {} for Unit {{ text {} }}\n", rule, in_quotes(title), in_quotes(words));
    }
    return rule;
  }

  /// How likely a profile is to describe the unit itself rather than a weapon or ability. 0 if it cannot.
  static int likeness(const Node& holder, const Element& profile) {
    const std::size_t size = profile.items("characteristics").size();
    const std::string type = name_from_words(profile.attribute("typeName"));
    const bool is_of_units = type == "unit" || type == "model" || type == "character" || type == "profile";
    const bool is_namesake = name_from_words(profile.attribute("name")) == name_from_words(holder.root().name);
    const bool is_own = holder.parent == nullptr;
    const bool is_body = holder.entry->attribute("type") != "upgrade" || holder.by_default > 0;
    if (size < 2 || type.find("weapon") != std::string::npos ||
        !(is_own || (is_body && (is_of_units || is_namesake)))) {
      return 0;
    }
    return 1 + (is_of_units && (is_own || holder.by_default > 0) ? 8 : 0) + (is_namesake ? 4 : 0) + (is_own ? 2 : 0);
  }

  void read_unit(Army& army, Node& unit) {
    const Element* main = nullptr;
    int best = 0;
    Elements own;
    for (const Node* node : unit.subtree()) {
      for (const Element* info : infos_of(army, *node)) {
        if (const int score = likeness(*node, *info); score > best) {
          best = score;
          main = info;
        }
        if (node == &unit || (adaptation_ != nullptr && is_standard(*node))) {
          own.push_back(info);
        }
        if (node->option != nullptr) {
          node->option->texts.insert(info->attribute("name") + ". " + words_of(*info));
        } else if (node != &unit) {
          text_rule(*info);
        }
      }
    }
    Row& row = rows_[&unit];
    for (const std::string& category : unit.categories) {
      add_rule(row, package_.category_rule(army, category));
    }
    for (const Element* info : own) {
      add_rule(row, info == main ? "" : rule_for(*info, unit));
    }
    if (adaptation_ != nullptr) {
      adapt_unit(army, unit, main != nullptr);
    }
    if (as_cell(unit.name) != unit.name) {
      package_.note("sign that a table cannot hold, replaced by one like it", unit.name, *unit.entry);
    }
    if (main != nullptr) {
      read_stats(unit, *main);
    }
  }

  /// Whether the unit has it without asking.
  static bool is_standard(const Node& node) {
    return node.parent == nullptr || (!node.is_group() && node.by_default > 0 && is_standard(*node.owner()));
  }

  std::string rule_for(const Element& info, const Node& unit) {
    const std::string modelled = adaptation_ != nullptr ? adaptation_->rule_for(info, *unit.entry) : "";
    return modelled.empty() ? text_rule(info) : modelled;
  }

  /// Adds its army's rules, and the base's rules for its categories, its standard equipment and itself.
  void adapt_unit(Army& army, Node& unit, bool has_stats) {
    const Base& base = adaptation_->base;
    Row& row = rows_[&unit];
    for (const Element* info : infos_of(army, {army.catalogue})) {
      add_rule(row, rule_for(*info, unit));
    }
    for (const std::string& id : unit.categories) {
      const Element* category = package_.find(army, id, "categoryEntry");
      add_rule(row, category == nullptr ? "" : base.rule_called(category->attribute("name")));
    }
    for (const Node* node : unit.subtree()) {
      add_rule(row, node != &unit && is_standard(*node) ? base.rule_called(node->name) : "");
    }
    add_rule(row, base.rule_titled(army.catalogue->attribute("name") + ": " + unit.name));
    add_rule(row, has_stats ? "" : adaptation_->rule_for_missing_stats(unit));
  }

  static void add_rule(Row& row, const std::string& rule) {
    if (!rule.empty() && std::find(row.rules.begin(), row.rules.end(), rule) == row.rules.end()) {
      row.rules.push_back(rule);
    }
  }

  void read_stats(const Node& unit, const Element& profile) {
    Names names;
    for (const Element& each : profile.items("characteristics")) {
      const std::string key = names.take(each.attribute("name"));
      if (!columns_.contains(key)) {
        order_.push_back(key);
      }
      columns_[key].push_back({&unit, &each});
    }
  }

  static std::vector<std::string> texts_of(const std::vector<Stat>& stats) {
    std::vector<std::string> texts;
    texts.reserve(stats.size());
    for (const Stat& stat : stats) {
      texts.push_back(tidy(stat.characteristic->text));
    }
    return texts;
  }

  /// Fills in a column that is a stat of the base.
  void fill(const check::Field& stat, const std::vector<Stat>& stats) {
    const std::vector<std::string> texts = texts_of(stats);
    const StatType usual(texts);
    const bool is_whole = stat.type.present().is(check::Is::integer);
    fields_.push_back(stat.name);
    for (std::size_t i = 0; i < stats.size(); ++i) {
      const auto& [unit, characteristic] = stats[i];
      if (const auto cell = adaptation_->base.read(stat, texts[i]); cell && !(is_whole && usual.finds_odd(texts[i]))) {
        rows_[unit].cells[stat.name] = *cell;
      } else {
        add_rule(rows_[unit], adaptation_->rule_for_cell(*unit, *characteristic, texts[i]));
      }
    }
  }

  void require_fields(const std::vector<std::string>& required) {
    for (const Army& army : package_.armies) {
      for (const Node* unit : army.units) {
        for (const std::string& field : required) {
          if (!rows_[unit].cells.contains(field)) {
            throw UnfitBase{fmt::format("its Unit's `{}` has no default, and the data has none that fits for {}", field,
                                        tidy(unit->name)),
                            "Give it a default in an adapter, with `amend type Unit` and `replace`."};
          }
        }
      }
    }
  }

  /// Fills in a column, and declares its field. Cells that do not fit are kept in a column of text.
  std::string settle(const std::string& key, const std::vector<Stat>& stats) {
    const std::vector<std::string> texts = texts_of(stats);
    if (adaptation_ != nullptr) {
      for (const Stat& stat : stats) {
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
        rows_[unit].cells[field] = *cell;
        continue;
      }
      if (spare.empty()) {
        spare = fields_.emplace_back(package_.names.take(field + " text"));
      }
      rows_[unit].cells[spare] = plain.read(texts[i]).value_or("");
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
                         [&](const Node* unit) { return rows_[unit].cells.contains(field); });
    });
    std::vector<std::vector<std::string>> rows{{"id", "name", "points"}};
    rows.front().insert(rows.front().end(), used.begin(), used.end());
    rows.front().emplace_back("rules");
    for (const Node* unit : army.units) {
      std::vector<std::string> cells{unit->id, as_cell(unit->name), decimal_text(price_of(*unit))};
      for (const std::string& field : used) {
        cells.push_back(rows_[unit].cells[field]);
      }
      cells.push_back(join(rows_[unit].rules, ", "));
      rows.push_back(std::move(cells));
    }
    return fmt::format("units Unit for {} {{\n{}}}\n", army.id, as_table(rows));
  }

  Package& package_;
  Adaptation* adaptation_;
  std::vector<std::string> order_;
  std::map<std::string, std::vector<Stat>> columns_;
  std::vector<std::string> fields_;
  std::map<const Node*, Row> rows_;
};

}  // namespace

UnitTables write_units(Package& package) { return UnitWriter(package, nullptr).write(); }

UnitTables write_units_onto(Package& package, Adaptation& adaptation) {
  return UnitWriter(package, &adaptation).write();
}

}  // namespace drillbook::translate
