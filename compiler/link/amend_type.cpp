// Amendments of types, enums and decisions.
#include <fmt/format.h>

#include <map>
#include <utility>

#include "compiler/link/amend.h"
#include "compiler/link/messages.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

std::string content_of(const ast::Field& field, const Sources& sources) {
  return fmt::format("{} {} {} {} {} {}", field.is_state, canonical_text(sources, field.type.name.span),
                     static_cast<int>(field.layering.rounding), field.layering.multiplied_first,
                     field.fallback ? canonical_text(sources, field.fallback->span) : "", field.resets_each.text);
}

bool claim_field(const Entry& entry, const ast::Field& field, Catalogue& catalogue) {
  return catalogue.claim(entry, part_called("field", field.name.text), content_of(field, catalogue.sources),
                         field.name.span);
}

const ast::Name& anchor_of(const ast::AmendEnum::Addition& addition) {
  return addition.before.empty() ? addition.after : addition.before;
}

}  // namespace

std::string part_called(const std::string& noun, const std::string& name) {
  return fmt::format("the {} `{}`", noun, name);
}

void add_field(const Entry& entry, std::vector<ast::Field>& fields, const ast::Field& field, Catalogue& catalogue) {
  if (!claim_field(entry, field, catalogue)) {
    return;
  }
  if (const auto old = find_part(fields, field.name.text); old != fields.end()) {
    const bool is_type = std::holds_alternative<ast::Record>(entry.syntax.node);
    catalogue.diagnostics
        .report(messages::part_exists, field.name.span,
                {entry.syntax.name.text, "field", field.name.text,
                 is_type ? "Put `replace` in front to swap it." : "Choose another name."})
        .also(old->name.span, "it is first declared here");
  } else {
    fields.push_back(field);
  }
}

void amend(Entry& entry, const ast::AmendRecord& amendment, Catalogue& catalogue) {
  std::vector<ast::Field>& fields = std::get<ast::Record>(entry.syntax.node).fields;
  for (const ast::Field& field : amendment.added) {
    add_field(entry, fields, field, catalogue);
  }
  for (const ast::Field& field : amendment.replaced) {
    if (const auto old = find_part(fields, field.name.text); old == fields.end()) {
      report_missing_part(entry, "field", field.name, names_of(fields), "To add a new one, leave out `replace`.",
                          catalogue);
    } else if (claim_field(entry, field, catalogue)) {
      *old = field;
    }
  }
}

void amend(Entry& entry, const ast::AmendEnum& amendment, Catalogue& catalogue) {
  std::vector<ast::EnumMember>& members = std::get<ast::Enum>(entry.syntax.node).members;
  std::map<std::string, std::string> last_placed_after;  // So that `a after x, b after x` keeps its written order.
  for (const ast::AmendEnum::Addition& addition : amendment.added) {
    const ast::Name& name = addition.member.name;
    const std::string content =
        fmt::format("{} {} {}", addition.before.text, addition.after.text, addition.member.title.text);
    if (!catalogue.claim(entry, part_called("member", name.text), content, name.span)) {
      continue;
    }
    if (const auto old = find_part(members, name.text); old != members.end()) {
      catalogue.diagnostics
          .report(messages::part_exists, name.span,
                  {entry.syntax.name.text, "member", name.text, "List only the new members."})
          .also(old->name.span, "it is first declared here");
      continue;
    }
    const ast::Name& anchor = anchor_of(addition);
    auto place = find_part(members, anchor.text);
    if (!anchor.empty() && place == members.end()) {
      report_missing_part(entry, "member", anchor, names_of(members), "", catalogue);
    } else if (!addition.after.empty()) {
      std::string& last = last_placed_after.try_emplace(anchor.text, anchor.text).first->second;
      place = find_part(members, std::exchange(last, name.text)) + 1;
    }
    members.insert(place, addition.member);
  }
}

void amend(Entry& entry, const ast::AmendDecision& amendment, Catalogue& catalogue) {
  std::string content;
  for (const ast::Preference& preference : amendment.preferences) {
    content += fmt::format("{} {};", static_cast<int>(preference.kind),
                           canonical_text(catalogue.sources, preference.value->span));
  }
  if (catalogue.claim(entry, "the preferences", content, amendment.preferences.front().value->span)) {
    std::get<ast::Decision>(entry.syntax.node).preferences = amendment.preferences;
  }
}

void report_missing_part(const Entry& entry, const std::string& noun, const ast::Name& name,
                         const std::vector<std::string>& known, const std::string& help, Catalogue& catalogue) {
  catalogue.diagnostics.report(messages::no_such_part, name.span, {entry.syntax.name.text, noun, name.text, help})
      .suggest(name.text, known);
}

}  // namespace drillbook::link
