// Amendments of units, of their profiles and of a type's defaults.
#include <algorithm>
#include <utility>

#include "compiler/link/amend.h"
#include "compiler/link/messages.h"
#include "compiler/link/rules_cell.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

/// Claims the lines of one amendment.
class Lines {
 public:
  Lines(std::string thing, Catalogue& catalogue) : thing_(std::move(thing)), catalogue_(catalogue) {}

  bool claim(const ast::Setting& setting, const ast::Name& profile = {}) const {
    const std::string part = part_called("field", setting.field.text) +
                             (profile.empty() ? "" : " in " + part_called("profile", profile.text));
    return catalogue_.claim(thing_, part, canonical_text(catalogue_.sources, setting.value->span),
                            {setting.field.span.file, setting.field.span.begin, setting.value->span.end});
  }
  bool claim_gain(const ast::Expr& rule) const {
    return catalogue_.claim(thing_, part_called("rule", rule_name(rule)),
                            canonical_text(catalogue_.sources, rule->span), rule->span);
  }
  bool claim_loss(const ast::Name& rule) const {
    return catalogue_.claim(thing_, part_called("rule", rule.text), "", rule.span);
  }

 private:
  std::string thing_;
  Catalogue& catalogue_;
};

void forbid_rules(const ast::AmendUnit& amendment, const std::string& subject, const std::string& help,
                  Catalogue& catalogue) {
  if (!amendment.gains.empty() || !amendment.loses.empty()) {
    catalogue.diagnostics.report(messages::amendment_misplaced,
                                 amendment.gains.empty() ? amendment.loses.front().span : amendment.gains.front()->span,
                                 {subject, help});
  }
}

/// `name` is no field, but the title.
void apply_setting(std::string& title, std::vector<ast::Setting>& settings, const ast::Setting& setting,
                   Catalogue& catalogue) {
  if (setting.field.text != "name") {
    settings.push_back(setting);
  } else if (const auto* text = std::get_if<ast::Text>(&setting.value->node)) {
    title = text->value;
  } else {
    catalogue.diagnostics.report(messages::unit_name_not_text, setting.value->span);
  }
}

void amend_defaults(Entry& entry, const ast::AmendUnit& amendment, Catalogue& catalogue) {
  const std::string& type = entry.syntax.name.text;
  forbid_rules(amendment, "a type", "To change all its units, write `amend every " + type + "`.", catalogue);
  std::vector<ast::Field>& fields = std::get<ast::Record>(entry.syntax.node).fields;
  for (const ast::Setting& setting : amendment.settings) {
    if (const auto field = find_part(fields, setting.field.text); field == fields.end()) {
      report_missing_part(entry, "field", setting.field, names_of(fields),
                          "To add a field, write `amend type " + type + "`.", catalogue);
    } else if (Lines(type, catalogue).claim(setting)) {
      field->fallback = setting.value;
    }
  }
}

void amend_profile(Entry& entry, const ast::AmendUnit& amendment, Catalogue& catalogue) {
  forbid_rules(amendment, "a profile's row", "Use `amend rule " + amendment.profile.text + "`.", catalogue);
  std::vector<std::string> known;
  for (Profile& profile : entry.unit->profiles) {
    known.push_back(profile.rule.text);
    if (profile.rule.text != amendment.profile.text) {
      continue;
    }
    for (const ast::Setting& setting : amendment.settings) {
      if (Lines(entry.syntax.name.text, catalogue).claim(setting, amendment.profile)) {
        apply_setting(profile.title, profile.settings, setting, catalogue);
      }
    }
    return;
  }
  report_missing_part(entry, "profile", amendment.profile, known, "A new profile is an `as` row in a `units` table.",
                      catalogue);
}

/// `rules` heads a column of the unit's table, and so looks like a field.
bool sets_rules_column(const ast::Setting& setting, const Unit& unit, const Catalogue& catalogue) {
  const Entry* type = setting.field.text == "rules" ? catalogue.find(unit.type.text) : nullptr;
  const auto* record = type == nullptr ? nullptr : std::get_if<ast::Record>(&type->syntax.node);
  return record != nullptr && std::none_of(record->fields.begin(), record->fields.end(),
                                           [](const ast::Field& field) { return field.name.text == "rules"; });
}

void amend_unit(Entry& entry, const ast::AmendUnit& amendment, Catalogue& catalogue) {
  Unit& unit = *entry.unit;
  const Lines lines(entry.syntax.name.text, catalogue);
  const auto take_away = [&](const std::string& name) {
    return std::erase_if(unit.rules, [&](const ast::Expr& rule) { return rule_name(rule) == name; }) > 0;
  };
  for (const ast::Setting& setting : amendment.settings) {
    if (sets_rules_column(setting, unit, catalogue)) {
      catalogue.diagnostics.report(messages::rules_set_as_field, setting.field.span);
    } else if (lines.claim(setting)) {
      apply_setting(unit.title, unit.settings, setting, catalogue);
    }
  }
  for (const ast::Expr& rule : amendment.gains) {
    if (lines.claim_gain(rule)) {
      take_away(rule_name(rule));
      unit.rules.push_back(rule);
    }
  }
  for (const ast::Name& rule : amendment.loses) {
    // Losing a rule is the plain way to say that it is to be gained afresh with other parameters.
    const bool is_regained = std::any_of(amendment.gains.begin(), amendment.gains.end(), [&](const ast::Expr& gained) {
      return rule_name(gained) == rule.text && std::holds_alternative<ast::Call>(gained->node);
    });
    if (!is_regained && lines.claim_loss(rule) && !take_away(rule.text)) {
      std::vector<std::string> carried(unit.rules.size());
      std::transform(unit.rules.begin(), unit.rules.end(), carried.begin(), rule_name);
      report_missing_part(entry, "rule", rule, carried, "A unit can lose only a rule that its row gives it.",
                          catalogue);
    }
  }
}

}  // namespace

void amend(Entry& entry, const ast::AmendUnit& amendment, Catalogue& catalogue) {
  if (!entry.unit) {
    amend_defaults(entry, amendment, catalogue);
  } else if (amendment.profile.empty()) {
    amend_unit(entry, amendment, catalogue);
  } else {
    amend_profile(entry, amendment, catalogue);
  }
}

void claim_every(const std::string& type, ast::AmendUnit& amendment, Catalogue& catalogue) {
  const std::string where = amendment.where ? " where " + canonical_text(catalogue.sources, amendment.where->span) : "";
  const Lines lines(std::string(trimmed("every " + type + where)), catalogue);
  std::erase_if(amendment.settings, [&](const ast::Setting& setting) { return !lines.claim(setting); });
  std::erase_if(amendment.gains, [&](const ast::Expr& rule) { return !lines.claim_gain(rule); });
  std::erase_if(amendment.loses, [&](const ast::Name& rule) { return !lines.claim_loss(rule); });
}

}  // namespace drillbook::link
