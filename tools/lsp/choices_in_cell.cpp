#include <algorithm>

#include "compiler/syntax/literals.h"
#include "compiler/syntax/parse.h"
#include "tools/lsp/choices.h"

namespace drillbook::lsp {
namespace {

Things choices_in_units(const Site& site, int record, bool is_header, const std::string& column) {
  const check::Model& model = site.context.model;
  const std::vector<int>& fields = model.records[record].fields;
  if (is_header) {
    Things things = plain_things(Thing::Kind::keyword, {"id", "name", "rules"});
    things += field_things(model, fields);
    return things;
  }
  if (column == "rules" || column == "id") {
    return column == "rules" || site.words().back().text.ends_with(" as ") ? carried_things(site.context, record)
                                                                           : Things{};
  }
  const int field = model.find_field(fields, column);
  return field == check::no_id ? Things{} : member_things(model, model.fields[field].type);
}

Things choices_in_table(const Site& site, bool is_header, std::size_t position, const std::string& column) {
  const check::Model& model = site.context.model;
  Things keys;
  for (const auto& [name, local] : site.scope.names) {
    keys.push_back(local_thing(model, local));
  }
  const check::Symbol* table =
      symbol_named(site.context, site.words()[site.words()[0].is({"amend"}) ? 2 : 1].text, check::Names::routine);
  const check::Type result = table != nullptr ? model.routines[table->id].result.present() : check::Type();
  const std::vector<int> parts = result.is(check::Is::record) ? model.records[result.id].fields : std::vector<int>{};
  if (is_header) {
    Things things = keys;
    things += field_things(model, parts);
    things += keys.empty() ? Things{} : member_things(model, model.locals[keys.back().id].type);
    return things;
  }
  const Word& header = site.words()[*site.opener() + 1];
  const bool is_two_way = header.text.find('\\') != std::string_view::npos;
  if (position + (is_two_way ? 1 : 0) < keys.size()) {
    const auto named = std::ranges::find(keys, column, &Thing::name);
    return member_things(model, model.locals[named != keys.end() ? named->id : keys[position].id].type);
  }
  const int part = model.find_field(parts, column);
  return member_things(model, part != check::no_id ? model.fields[part].type : result);
}

}  // namespace

Things choices_in_cell(Site& site) {
  const Words& words = site.words();
  if (!site.opener()) {
    return {};
  }
  const Word& header = words[*site.opener() + 1];
  const bool is_header = &header == &words.back();
  const auto position = static_cast<std::size_t>(std::ranges::count(words.back().text, '|') - 1);
  const std::vector<ast::Name> columns =
      header.sort == Word::Sort::row ? syntax::split_row(site.context.sources, header.span) : std::vector<ast::Name>{};
  const std::string column = position < columns.size() ? name_from_words(columns[position].text) : "";
  if (!words[0].is({"units"})) {
    return choices_in_table(site, is_header, position, column);
  }
  const check::Symbol* type = symbol_named(site.context, words[1].text, check::Names::record);
  return type == nullptr ? Things{} : choices_in_units(site, type->id, is_header, column);
}

}  // namespace drillbook::lsp
