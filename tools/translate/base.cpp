#include "tools/translate/base.h"

#include <algorithm>

#include "compiler/check/cells.h"
#include "compiler/check/checker.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/parse.h"
#include "tools/translate/stats.h"

namespace drillbook::translate {
namespace {

/// In lower case, without spaces.
std::string title_key(const std::string& title) {
  const std::string line = tidy(title);
  std::string key;
  for (std::size_t at = 0; at < line.size();) {
    if (const auto letter = next_letter(line, at); letter != ' ') {
      append_letter(key, lower_case(letter));
    }
  }
  return key;
}

}  // namespace

Base::Base(Compilation& rules) : rules_(rules) {
  const check::Model& model = rules.model();
  const auto unit = std::find_if(model.records.begin(), model.records.end(),
                                 [](const check::Record& record) { return record.name == "Unit"; });
  if (unit == model.records.end()) {
    throw UnfitBase{"it has no `type Unit`", "Declare one, with a field for each stat that its rules read."};
  }
  unit_ = &*unit;
  if (const check::Field* cost = points(); cost != nullptr && (cost->is_state || !cost->type.is_number())) {
    throw UnfitBase{"its Unit's `points` is not a stat that holds a number", "Declare it as `points: int = 0`."};
  }
  for (const check::Rule& rule : model.rules) {
    if (rule.record == unit - model.records.begin() && rule.kind == ast::Rule::Kind::rule && rule.parameters.empty()) {
      rules_by_words_[name_from_words(rule.name)] = rule.name;
      rules_by_words_.emplace(name_from_words(rule.title), rule.name);
      rules_by_title_.emplace(title_key(rule.title), rule.name);
    }
  }
  rules_by_words_.erase("");
}

void Base::reserve(Names& names) const {
  const check::Context& context = rules_.checker().context();
  for (const auto& symbol : context.symbols) {
    names.reserve(symbol.first);
  }
  for (const auto& member : context.enum_members) {
    names.reserve(member.first);
  }
  for (const int field : unit_->fields) {
    names.reserve(context.model.fields[field].name);
  }
  for (const std::string& name : rules_.ruleset().removed) {
    names.reserve(name);
  }
}

void Base::reserve_ruleset_names(Names& names) const {
  for (const link::Layer& layer : rules_.ruleset().layers) {
    names.reserve(layer.name);
  }
}

const check::Field* Base::field_called(const std::string& name) const {
  const int field = rules_.model().find_field(unit_->fields, name);
  return field == check::no_id ? nullptr : &rules_.model().fields[field];
}

const check::Field* Base::points() const { return field_called("points"); }

const check::Field* Base::stat_for(const std::string& column) const {
  for (const int id : unit_->fields) {
    const check::Field& field = rules_.model().fields[id];
    const bool is_special = field.name == "id" || field.name == "name" || field.name == "rules" || &field == points();
    if (!is_special && !field.is_state && !field.type.mentions(check::Is::unit) &&
        (check::spells(column, field.name) || column == Names().take(field.name))) {
      return &field;
    }
  }
  return nullptr;
}

std::vector<std::string> Base::required_fields() const {
  std::vector<std::string> required;
  for (const int id : unit_->fields) {
    const check::Field& field = rules_.model().fields[id];
    if (!field.has_default && field.name != "name" && &field != points()) {
      required.push_back(field.name);
    }
  }
  return required;
}

std::optional<std::string> Base::read(const check::Field& stat, const std::string& text) const {
  const check::Type& type = stat.type.present();
  if (type.is(check::Is::text)) {
    return StatType({}).read(text);
  }
  std::string cell = text.empty() ? "-" : as_cell(text);
  if (type.is(check::Is::list)) {
    std::replace(cell.begin(), cell.end(), '/', ',');
  }
  check::Scope scope(rules_.checker().context(), unit_->vertex, "a unit's row");
  try {
    check::read_cell(scope, {cell, rules_.sources.add("cell", cell)}, stat.type);
    return cell;
  } catch (const check::Refusal&) {
    return std::nullopt;
  }
}

std::string Base::rule_called(const std::string& words) const {
  const auto found = rules_by_words_.find(name_from_words(words));
  return found == rules_by_words_.end() ? "" : found->second;
}

std::string Base::rule_titled(const std::string& title) const {
  const auto found = rules_by_title_.find(title_key(title));
  return found == rules_by_title_.end() ? "" : found->second;
}

}  // namespace drillbook::translate
