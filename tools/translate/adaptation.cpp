#include "tools/translate/adaptation.h"

#include <fmt/format.h>

namespace drillbook::translate {

std::string Adaptation::mark_as_prose(const std::string& title) {
  return "assume " + in_quotes("The special rule " + title + " is not modelled, and is taken to do nothing.") + "\n";
}

std::string Adaptation::rule_for(const Element& info, const Element& carrier) {
  std::string rule = base.rule_called(info.attribute("name"));
  if (rule.empty()) {
    package_.note("special rule that is not modelled", info.attribute("name"), carrier);
  }
  return rule;
}

std::string Adaptation::marker(const std::string& title, const std::string& reason) {
  std::string& rule = markers_[title];
  if (rule.empty()) {
    rule = package_.names.take(title);
    package_.rules_file += fmt::format("assume {}\nrule {} {} for Unit\n", in_quotes(reason), rule, in_quotes(title));
  }
  return rule;
}

std::string Adaptation::rule_for_cell(const Node& unit, const Element& characteristic, const std::string& text) {
  const std::string& column = characteristic.attribute("name");
  const std::string title = column + ": " + (text.empty() ? "-" : text);
  std::string rule = base.rule_titled(title);
  package_.note(rule.empty() ? "stat that does not fit, left at its default" : "stat that does not fit, read by a rule",
                fmt::format("{}: {} \"{}\"", unit.name, column, text), characteristic);
  if (!rule.empty()) {
    return rule;
  }
  return marker(title,
                fmt::format("The data's {} of \"{}\" cannot be read, so that stat has its default.", column, text));
}

std::string Adaptation::rule_for_missing_stats(const Node& unit) {
  package_.note("unit with no stats", unit.name, *unit.entry);
  return marker("No stats", "The data gives one of these units no stats, so each has its default.");
}

std::string Adaptation::write_option_effects() {
  std::map<const Option*, Elements> entries;
  for (const Army& army : package_.armies) {
    for (const Node& node : army.nodes) {
      if (node.option != nullptr) {
        entries[node.option].push_back(node.entry);
      }
    }
  }
  std::string text;
  for (const auto& [key, option] : package_.options) {
    if (const std::string rule = base.rule_called(option.title); !rule.empty()) {
      text += fmt::format("amend option {} {{ gains {} when count > 0 }}\n", option.id, rule);
      continue;
    }
    text += fmt::format("assume {}\namend option {} {{}}\n",
                        in_quotes("The option " + option.title + " is priced, but what it does is not modelled."),
                        option.id);
    for (const Element* entry : entries[&option]) {
      package_.note("option whose effect is not modelled", option.title, *entry);
    }
  }
  return text;
}

std::string Adaptation::write_unit_type(const std::string& fields) const {
  const check::Field* points = base.points();
  if (points != nullptr && package_.has_fractions && points->type.is(check::Is::integer)) {
    throw UnfitBase{"its Unit's `points` is an int, and some of the data's costs have fractions",
                    "In an adapter, write: amend type Unit { replace points: ratio = 0 }"};
  }
  const std::string added =
      (points != nullptr ? "" : fmt::format("  points: {} = 0\n", package_.has_fractions ? "ratio" : "int")) + fields;
  return added.empty() ? "" : "\namend type Unit {\n" + added + "}\n";
}

}  // namespace drillbook::translate
