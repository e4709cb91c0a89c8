#include "tools/diff/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <map>
#include <utility>

#include "compiler/link/catalogue.h"
#include "tools/diff/version.h"
#include "tools/inventory/table_rows.h"

namespace drillbook::diff {
namespace {

using Parts = std::vector<Part>;
using Cells = std::vector<ast::Name>;

Span stretch(Span first, Span last) { return first.file == last.file ? Span{first.file, first.begin, last.end} : last; }

Part worded(std::string words, Span place) { return {std::move(words), {}, place, place}; }

Part coded(std::string words, Span code) { return {std::move(words), code, code, code}; }

/// For what has no bearing on any odds.
Part remark(const std::string& keyword, const std::string& text, Span place) {
  return {fmt::format("{} \"{}\"", keyword, text), {}, place, {}};
}

void add_assumptions(const std::vector<ast::Name>& assumptions, Parts& parts) {
  for (const ast::Name& reason : assumptions) {
    parts.push_back(remark("assume", reason.text, reason.span));
  }
}

std::string titled(const std::string& name, const ast::Name& title) {
  return title.empty() ? name : fmt::format("{} \"{}\"", name, title.text);
}

std::string spell_type(const ast::Type& type) {
  return (type.item ? "[" + spell_type(*type.item) + "]" : type.name.text) + (type.optional ? "?" : "");
}

Part field_part(const ast::Field& field) {
  constexpr std::array roundings{"", " rounded up", " rounded down", " rounded nearest"};
  const std::string words =
      fmt::format("{}{}: {}{}{}{}", field.is_state ? "state " : "", field.name.text, spell_type(field.type),
                  roundings.at(static_cast<std::size_t>(field.layering.rounding)),
                  field.layering.multiplied_first ? " multiplied first" : "",
                  field.resets_each.empty() ? "" : " (resets each " + field.resets_each.text + ")");
  return field.fallback ? Part{words + " = ", field.fallback->span, field.fallback->span, field.name.span}
                        : worded(words, field.name.span);
}

void add_parameters(const std::vector<ast::Parameter>& parameters, Span anchor, Parts& parts) {
  for (const auto& [name, type, fallback] : parameters) {
    parts.push_back({fmt::format("({}: {}){}", name.text, spell_type(type), fallback ? " = " : ""),
                     fallback ? fallback->span : Span{}, name.span, anchor});
  }
}

/// The span of an effect in a group leaves out the group's roles.
Part effect_part(const ast::Effect& effect, const Sources& sources) {
  std::vector<std::string> roles;
  roles.reserve(effect.roles.size());
  for (const ast::Name& role : effect.roles) {
    roles.push_back(role.text);
  }
  if (effect.for_anyone) {
    roles.emplace_back("anyone");
  }
  Span code = effect.span;
  const std::string_view text = sources.text(code);
  if (const std::size_t colon = text.find(':'); !roles.empty() && text.starts_with("as ") && colon != text.npos) {
    code = sources.span_of(trimmed(text.substr(colon + 1)), code);
  }
  return {roles.empty() ? "" : fmt::format("as {}: ", fmt::join(roles, " or ")), code, effect.span, effect.span};
}

/// The tree does not say where an amendment's text stands, so only words that the rule itself holds get a place.
Span place_of_text(const ast::Declaration& declaration, const ast::Rule& rule, const Sources& sources) {
  const std::string_view written = sources.text(declaration.span);
  const std::size_t at = written.find('"' + rule.text + '"');
  return at == std::string_view::npos ? Span{}
                                      : sources.span_of(written.substr(at, rule.text.size()), declaration.span);
}

void add_rule(const ast::Declaration& declaration, const ast::Rule& rule, const Sources& sources, Parts& parts) {
  constexpr std::array keywords{"rule", "option", "profile", "modifier"};
  const Span name = declaration.name.span;
  if (!declaration.name.empty()) {
    parts.push_back(worded(fmt::format("{} {}{}{}", keywords.at(static_cast<std::size_t>(rule.kind)),
                                       titled(declaration.name.text, declaration.title),
                                       rule.carrier.empty() ? "" : " for " + rule.carrier.text,
                                       rule.category.empty() ? "" : " in " + rule.category.text),
                           name));
  }
  add_parameters(rule.parameters, name, parts);
  if (rule.costs) {
    parts.push_back(coded("costs ", rule.costs->span));
  }
  for (const auto& [test, message] : rule.only_if) {
    parts.push_back(coded("only if ", test->span));
    std::string words;
    for (const ast::Expr& piece : message) {
      const auto* text = std::get_if<ast::Text>(&piece->node);
      words += text != nullptr ? text->value : fmt::format("{{{}}}", sources.text(piece->span));
    }
    if (!words.empty()) {
      parts.push_back(remark("else", words, message.front()->span));
    }
  }
  if (!rule.text.empty()) {
    parts.push_back(remark("text", rule.text, place_of_text(declaration, rule, sources)));
  }
  for (const ast::Field& field : rule.state) {
    parts.push_back(field_part(field));
  }
  for (const ast::Effect& effect : rule.effects) {
    parts.push_back(effect_part(effect, sources));
  }
}

std::string spell_row(const Cells& row) {
  std::string text = "|";
  for (const ast::Name& cell : row) {
    text += " " + cell.text + " |";
  }
  return text;
}

/// A row of an amendment takes the place of an earlier one that has its very keys and columns.
void add_rows(const ast::Table& table, Span anchor, Parts& parts) {
  std::map<std::string, std::size_t> places;
  std::vector<const ast::Grid*> grids{&table.grid};
  for (const ast::Grid& amendment : table.amendments) {
    grids.push_back(&amendment);
  }
  for (const ast::Grid* grid : grids) {
    if (grid->rows.empty()) {
      continue;
    }
    const Cells& header = grid->rows.front();
    for (const Cells& row : grid->rows) {
      const std::string key =
          fmt::format("{}{}", spell_row(header), fmt::join(inventory::key_cells(table, header, row), "|"));
      const Part part{spell_row(row), {}, stretch(row.front().span, row.back().span), anchor};
      const auto [earlier, is_new] = places.try_emplace(key, parts.size());
      if (is_new || grid == &table.grid || std::any_of(row.begin(), row.end(), std::mem_fn(&ast::Name::empty))) {
        parts.push_back(part);
      } else {
        parts[earlier->second] = part;
      }
    }
  }
}

/// A `replace` in front is no change.
Part whole_part(const ast::Declaration& declaration, const std::string& kind, const Sources& sources) {
  Span code = declaration.span;
  constexpr std::string_view replace = "replace";
  if (declaration.replaces) {
    code = sources.span_of(trimmed(sources.text(code).substr(replace.size())), code);
  }
  return {"", code, code, kind == "example" ? Span{} : declaration.span};
}

Declared declared_by(const ast::Declaration& declaration, const Sources& sources) {
  Declared declared{link::kind_of(declaration), declaration.name.text, declaration.span};
  Parts& parts = declared.parts;
  const Span name = declaration.name.span;
  add_assumptions(declaration.assumptions, parts);
  const auto add_heading = [&](const std::string& ending) {
    parts.push_back(worded(declared.kind + " " + titled(declared.name, declaration.title) + ending, name));
  };
  if (const auto* rule = std::get_if<ast::Rule>(&declaration.node)) {
    add_rule(declaration, *rule, sources, parts);
    if (const auto* trigger = rule->effects.empty() ? nullptr : std::get_if<ast::Trigger>(&rule->effects[0].action);
        trigger != nullptr && declared.name.empty()) {
      declared.kind = trigger->is_after ? "after" : "before";
      declared.name = trigger->procedure.text;
    }
  } else if (const auto* record = std::get_if<ast::Record>(&declaration.node)) {
    add_heading("");
    std::transform(record->fields.begin(), record->fields.end(), std::back_inserter(parts), field_part);
  } else if (const auto* choices = std::get_if<ast::Enum>(&declaration.node)) {
    add_heading("");
    for (const ast::EnumMember& member : choices->members) {
      parts.push_back({titled(member.name.text, member.title), {}, member.name.span, name});
    }
  } else if (const auto* table = std::get_if<ast::Table>(&declaration.node)) {
    add_heading(" -> " + spell_type(table->result));
    add_parameters(table->keys, name, parts);
    add_rows(*table, name, parts);
  } else {
    parts.push_back(whole_part(declaration, declared.kind, sources));
  }
  if (const auto* decision = std::get_if<ast::Decision>(&declaration.node)) {
    constexpr std::array keywords{"prefer when ", "prefer lowest ", "prefer highest "};
    for (const auto& [kind, value] : decision->preferences) {
      if (!overlaps(value->span, declaration.span)) {
        parts.push_back(coded(keywords.at(static_cast<std::size_t>(kind)), value->span));
      }
    }
  } else if (std::holds_alternative<ast::AmendUnit>(declaration.node)) {
    declared.kind = "amend every";
  }
  return declared;
}

/// A setting that is a plain value hides what it is set over. Any other may read it.
void add_stats(const std::string& prefix, const std::vector<link::Cell>& cells,
               const std::vector<ast::Setting>& settings, Parts& parts) {
  std::map<std::string, Parts> by_field;
  for (const link::Cell& cell : cells) {
    if (!cell.text.empty()) {
      by_field[cell.column.text].push_back(worded(prefix + cell.column.text + ": " + cell.text.text, cell.text.span));
    }
  }
  for (const auto& [field, value] : settings) {
    const auto& node = value->node;
    if (std::holds_alternative<ast::Number>(node) || std::holds_alternative<ast::Truth>(node) ||
        std::holds_alternative<ast::Text>(node) || std::holds_alternative<ast::None>(node)) {
      by_field[field.text].clear();
    }
    by_field[field.text].push_back(coded(prefix + field.text + ": ", value->span));
  }
  for (const auto& [field, given] : by_field) {
    parts.insert(parts.end(), given.begin(), given.end());
  }
}

Declared declared_by(const link::Unit& unit) {
  Declared declared{"unit", unit.army.empty() ? unit.id.text : unit.army + "." + unit.id.text, unit.id.span, {}, false};
  Parts& parts = declared.parts;
  add_assumptions(unit.assumptions, parts);
  parts.push_back(worded(fmt::format("{} \"{}\"", unit.type.text, unit.title), unit.id.span));
  add_stats("", unit.cells, unit.settings, parts);
  for (const ast::Expr& rule : unit.rules) {
    const auto* plain = std::get_if<ast::Reference>(&rule->node);
    parts.push_back(plain != nullptr ? worded("has " + plain->name, rule->span) : coded("has ", rule->span));
  }
  for (const link::Profile& profile : unit.profiles) {
    parts.push_back(remark("as " + profile.rule.text + ",", profile.title, profile.rule.span));
    add_stats("as " + profile.rule.text + ", ", profile.cells, profile.settings, parts);
  }
  return declared;
}

}  // namespace

std::vector<Declared> declarations_in_parts(const link::Ruleset& ruleset, const Sources& sources) {
  std::vector<Declared> all;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const link::Declaration& declaration : ruleset.declarations) {
    Declared declared = declared_by(declaration.syntax, sources);
    const auto [place, is_new] = places.try_emplace({declared.kind, declared.name}, all.size());
    if (is_new) {
      all.push_back(std::move(declared));
    } else {
      Parts& parts = all[place->second].parts;
      parts.insert(parts.end(), declared.parts.begin(), declared.parts.end());
    }
  }
  for (const link::Unit& unit : ruleset.units) {
    all.push_back(declared_by(unit));
  }
  return all;
}

}  // namespace drillbook::diff
