#include "compiler/link/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/link/messages.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

struct KindOf {
  std::string operator()(const ast::Broken& broken) const { return kind_named(broken.keyword); }
  std::string operator()(const ast::Enum& /*node*/) const { return "enum"; }
  std::string operator()(const ast::Record& /*node*/) const { return "type"; }
  std::string operator()(const ast::Measure& /*node*/) const { return "measure"; }
  std::string operator()(const ast::Die& /*node*/) const { return "die"; }
  std::string operator()(const ast::Period& /*node*/) const { return "period"; }
  std::string operator()(const ast::State& /*node*/) const { return "state"; }
  std::string operator()(const ast::Army& /*node*/) const { return "army"; }
  std::string operator()(const ast::Routine& routine) const {
    return routine.is_value ? "value" : routine.is_fight ? "fight" : "procedure";
  }
  std::string operator()(const ast::Roll& /*node*/) const { return "roll"; }
  std::string operator()(const ast::Decision& /*node*/) const { return "decision"; }
  std::string operator()(const ast::Table& /*node*/) const { return "table"; }
  std::string operator()(const ast::Units& /*node*/) const { return "unit"; }
  std::string operator()(const ast::Rule& /*node*/) const { return "rule"; }
  std::string operator()(const ast::Category& /*node*/) const { return "category"; }
  std::string operator()(const ast::Limit& /*node*/) const { return "limit"; }
  std::string operator()(const ast::Question& /*node*/) const { return "question"; }
  std::string operator()(const ast::Example& /*node*/) const { return "example"; }
  std::string operator()(const auto& /*change*/) const { return ""; }
};

/// These are all used alike, as `name(arguments)`, so one may replace another.
bool is_called(const std::string& kind) {
  return kind == "value" || kind == "table" || kind == "procedure" || kind == "fight" || kind == "decision";
}

std::string key_of(const std::string& name, const std::string& kind) {
  return goes_by_title(kind) ? fmt::format("{} \"{}\"", kind, name) : name;
}

/// Empty for what has no name of its own: a trigger at the top of a file, or an `amend every`.
std::string key_of(const Entry& entry) {
  return std::holds_alternative<ast::AmendUnit>(entry.syntax.node)
             ? ""
             : key_of(entry.syntax.name.text, kind_of(entry.syntax));
}

}  // namespace

void add_assumptions(Entry& entry, const std::vector<ast::Name>& assumptions) {
  std::vector<ast::Name>& held = entry.syntax.assumptions;
  for (const ast::Name& assumption : assumptions) {
    if (std::none_of(held.begin(), held.end(), [&](const ast::Name& other) { return other.span == assumption.span; })) {
      held.push_back(assumption);
    }
  }
}

std::string kind_of(const ast::Declaration& declaration) { return std::visit(KindOf{}, declaration.node); }

bool goes_by_title(const std::string& kind) { return kind == "question" || kind == "example"; }

std::string kind_named(const std::string& keyword) {
  return keyword == "option" || keyword == "profile" || keyword == "modifier" ? "rule" : keyword;
}

bool Catalogue::is_visible(const Entry& entry) const {
  return std::any_of(entry.declared_in.begin(), entry.declared_in.end(), [&](int other) { return builds_on(other); });
}

bool Catalogue::is_gone(const Entry& entry) const {
  return entry.removal && entry.removal->layer != layer && builds_on(entry.removal->layer);
}

std::string Catalogue::content_of(const Entry& entry) const {
  std::string content = canonical_text(sources, entry.syntax.span);
  if (entry.unit) {
    for (const Cell& cell : entry.unit->cells) {
      content += fmt::format("{}={}|", cell.column.text, cell.text.text);
    }
  } else if (const auto* table = std::get_if<ast::Table>(&entry.syntax.node);
             table != nullptr && !table->grid.file.empty()) {
    content += content_of(table->grid);
  }
  return content;
}

std::string Catalogue::content_of(const ast::Grid& grid) {
  std::string content;
  for (const std::vector<ast::Name>& row : grid.rows) {
    for (const ast::Name& cell : row) {
      content += cell.text + "|";
    }
    content += "\n";
  }
  return content;
}

void Catalogue::declare(Entry entry) {
  // Whichever layer happens to import part of the standard library first, all may change it.
  const int home = stack_.origins.at(entry.syntax.span.file).is_stdlib ? 0 : layer;
  entry.layer = layer;
  entry.declared_in = {home};
  const std::string key = key_of(entry);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) {
    Entry& added = entries.emplace_back(std::move(entry));
    if (!key.empty()) {
      by_key_[key] = &added;
    }
    if (added.unit) {
      units_by_id_.emplace(added.unit->id.text, &added);
    }
    return;
  }
  Entry& old = *found->second;
  const bool is_free = old.removal && builds_on(old.removal->layer);
  if (is_free || (old.is_broken() && !entry.is_broken())) {
    entry.declared_in.insert(entry.declared_in.end(), old.declared_in.begin(), old.declared_in.end());
    entry.vacated_by = is_free && kind_of(old.syntax) == "rule" ? old.removal->layer : old.vacated_by;
    old = std::move(entry);
  } else if (entry.is_broken() || (!is_visible(old) && content_of(old) == content_of(entry))) {
    old.declared_in.push_back(home);
  } else {
    const bool may_replace = is_visible(old) && old.syntax.span.file != entry.syntax.span.file;
    diagnostics
        .report(messages::declared_twice, entry.syntax.name.span,
                {key, may_replace ? "Put `replace` in front to swap it, or choose another name."
                                  : "Choose another name for one of them."})
        .also(old.syntax.name.span, "it is first declared here");
  }
}

void Catalogue::declare_broken(const ast::Name& name) {
  declare({{.node = ast::Broken{}, .name = name, .span = name.span}});
}

void Catalogue::replace(Entry entry) {
  Entry* old = target(entry.syntax.name, kind_of(entry.syntax), "replace");
  if (old == nullptr) {
    declare({{.node = ast::Broken{kind_of(entry.syntax)}, .name = entry.syntax.name, .span = entry.syntax.span}});
    return;
  }
  if (!claim(*old, "", content_of(entry), entry.syntax.span)) {
    return;
  }
  if (entry.syntax.title.empty()) {
    entry.syntax.title = old->syntax.title;
  }
  if (entry.unit) {
    entry.unit->army = old->unit->army;
    entry.unit->title = entry.unit->title.empty() ? old->unit->title : entry.unit->title;
    entry.unit->profiles = std::move(old->unit->profiles);
  }
  entry.syntax.name.text = old->syntax.name.text;
  *old = {std::move(entry.syntax), std::move(entry.unit), layer, old->declared_in, std::nullopt, old->vacated_by};
}

void Catalogue::remove(Entry& entry, Span removal) {
  if (claim(entry, "", "removed", removal)) {
    entry.removal = {layer, removal};
  }
}

void Catalogue::remove_all(const std::string& kind, Span removal) {
  for (Entry& entry : entries) {
    if (kind_of(entry.syntax) == kind && is_present(entry) && !entry.is_broken()) {
      remove(entry, removal);
    }
  }
}

bool Catalogue::has(const std::string& name) const {
  const Entry* named = find(name);
  const auto [first, last] = units_by_id_.equal_range(name);
  return (named != nullptr && is_present(*named)) ||
         std::any_of(first, last, [&](const auto& unit) { return is_present(*unit.second); });
}

const Entry* Catalogue::find(const std::string& name, const std::string& kind) const {
  const auto found = by_key_.find(key_of(name, kind));
  return found == by_key_.end() ? nullptr : found->second;
}

std::string Catalogue::help_on_missing(const std::string& verb) const {
  std::string help = verb == "replace" ? "To add a new one, leave out `replace`. " : "";
  if (!has_base() && (verb == "replace" || verb == "amend" || verb == "remove")) {
    help += "To change another game, begin the file with `ruleset NAME extends GAME`.";
  }
  return std::string(trimmed(help));
}

Entry* Catalogue::existing(const ast::Name& name, const std::string& kind, const std::string& verb) {
  if (const auto found = by_key_.find(key_of(name.text, kind)); found != by_key_.end() && is_visible(*found->second)) {
    return found->second;
  }
  std::vector<std::string> full_names;
  Entry* unit = nullptr;
  for (auto [at, end] = units_by_id_.equal_range(name.text); at != end && !goes_by_title(kind); ++at) {
    if (is_present(*at->second)) {
      unit = at->second;
      full_names.push_back("`" + unit->syntax.name.text + "`");
    }
  }
  if (full_names.size() > 1) {
    diagnostics.report(messages::change_of_ambiguous_unit, name.span, {name.text, list_in_words(full_names, "or")});
    return nullptr;
  }
  if (unit == nullptr) {
    diagnostics
        .report(messages::nothing_to_change, name.span,
                {kind.empty() ? "declaration" : kind, name.text, verb, help_on_missing(verb)})
        .suggest(name.text, names(goes_by_title(kind) ? kind : ""));
  }
  return unit;
}

Entry* Catalogue::target(const ast::Name& name, const std::string& kind, const std::string& verb) {
  Entry* entry = existing(name, kind, verb);
  if (entry == nullptr || entry->is_broken()) {
    return nullptr;
  }
  if (is_gone(*entry)) {
    diagnostics.report(messages::change_of_removed, name.span, {name.text, verb})
        .also(entry->removal->span, "it is removed here");
    return nullptr;
  }
  // Another variant has swapped or removed the whole of it, so its parts and even its kind are no guide.
  const bool is_out_of_reach = entry->removal || !builds_on(entry->layer);
  if (verb == "amend" && is_out_of_reach &&
      !claim(*entry, fmt::format("the part at {}:{}", name.span.file, name.span.begin), "", name.span)) {
    return nullptr;
  }
  const std::string actual = kind_of(entry->syntax);
  if (kind.empty() || kind == actual || (verb == "replace" && is_called(kind) && is_called(actual))) {
    return entry;
  }
  report_wrong_kind(name, *entry, kind, verb);
  return nullptr;
}

void Catalogue::report_wrong_kind(const ast::Name& name, const Entry& entry, const std::string& kind,
                                  const std::string& verb) {
  const std::string actual = kind_of(entry.syntax);
  const bool has_parts = actual == "type" || actual == "enum" || actual == "table" || actual == "rule" ||
                         actual == "decision" || actual == "unit";
  const std::string help =
      verb == "replace" ? fmt::format("Write `remove {}`, and declare the new one without `replace`.", name.text)
      : verb == "remove" || has_parts ? fmt::format("Write `{} {} {}`.", verb, actual, name.text)
                                      : fmt::format("Swap the whole of it with `replace {} {}`.", actual, name.text);
  diagnostics
      .report(messages::change_of_wrong_kind, name.span, {name.text, with_article(actual), with_article(kind), help})
      .also(entry.syntax.name.span, "it is declared here");
}

bool Catalogue::claim(const std::string& thing, const std::string& part, const std::string& content, Span span) {
  return claims_.stake({thing, part, content, span, layer});
}

bool Catalogue::claim(const Entry& entry, const std::string& part, const std::string& content, Span span) {
  return claim(key_of(entry), part, content, span);
}

std::vector<std::string> Catalogue::names(const std::string& kind) const {
  std::vector<std::string> found;
  if (diagnostics.error_count() > most_errors_with_suggestions) {
    return found;
  }
  for (const Entry& entry : entries) {
    const std::string actual = kind_of(entry.syntax);
    if (is_visible(entry) && !entry.removal && (kind.empty() ? !goes_by_title(actual) : actual == kind)) {
      found.push_back(entry.syntax.name.text);
    }
  }
  return found;
}

}  // namespace drillbook::link
