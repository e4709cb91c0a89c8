#include "tools/translate/unit_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/syntax/parse.h"
#include "tools/translate/queries.h"

namespace drillbook::translate {
namespace {

class UnitReader {
 public:
  UnitReader(Package& package, Adaptation* adaptation) : package_(package), adaptation_(adaptation) {}

  UnitRows read() && {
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
    return std::move(rows_);
  }

 private:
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
    UnitRow& row = rows_.of_unit[&unit];
    for (const std::string& category : unit.categories) {
      row.add_rule(package_.category_rule(army, category));
    }
    for (const Element* info : own) {
      row.add_rule(info == main ? "" : rule_for(*info, unit));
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
    UnitRow& row = rows_.of_unit[&unit];
    for (const Element* info : infos_of(army, {army.catalogue})) {
      row.add_rule(rule_for(*info, unit));
    }
    for (const std::string& id : unit.categories) {
      const Element* category = package_.find(army, id, "categoryEntry");
      row.add_rule(category == nullptr ? "" : base.rule_called(category->attribute("name")));
    }
    for (const Node* node : unit.subtree()) {
      row.add_rule(node != &unit && is_standard(*node) ? base.rule_called(node->name) : "");
    }
    row.add_rule(base.rule_titled(army.catalogue->attribute("name") + ": " + unit.name));
    row.add_rule(has_stats ? "" : adaptation_->rule_for_missing_stats(unit));
  }

  void read_stats(const Node& unit, const Element& profile) {
    Names names;
    for (const Element& each : profile.items("characteristics")) {
      const std::string key = names.take(each.attribute("name"));
      if (!rows_.columns.contains(key)) {
        rows_.column_order.push_back(key);
      }
      rows_.columns[key].push_back({&unit, &each});
    }
  }

  Package& package_;
  Adaptation* adaptation_;
  UnitRows rows_;
};

}  // namespace

void UnitRow::add_rule(const std::string& rule) {
  if (!rule.empty() && std::find(rules.begin(), rules.end(), rule) == rules.end()) {
    rules.push_back(rule);
  }
}

UnitRows read_units(Package& package, Adaptation* adaptation) { return UnitReader(package, adaptation).read(); }

}  // namespace drillbook::translate
