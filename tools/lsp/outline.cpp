// A file's declarations and their parts, from its text alone.
#include <algorithm>
#include <variant>

#include "compiler/syntax/parse.h"
#include "tools/lsp/answers.h"
#include "tools/lsp/places.h"

namespace drillbook::lsp {
namespace {

/// The protocol's SymbolKind.
enum class Icon : std::uint8_t {
  module = 2,
  type = 5,
  field = 8,
  enumeration = 10,
  rule = 11,
  function = 12,
  constant = 14,
  text = 15,
  unit = 19,
  member = 22,
};

Icon icon_of(const Word& keyword) {
  return keyword.is({"ruleset", "import", "army", "units"})                                  ? Icon::module
         : keyword.is({"type"})                                                              ? Icon::type
         : keyword.is({"enum"})                                                              ? Icon::enumeration
         : keyword.is({"value", "procedure", "fight", "roll", "decision", "table"})          ? Icon::function
         : keyword.is({"rule", "option", "profile", "modifier", "before", "after", "amend"}) ? Icon::rule
         : keyword.is({"question", "example"})                                               ? Icon::text
                                                                                             : Icon::constant;
}

/// Editors refuse a symbol with a blank name, or whose name lies outside it.
Json symbol_json(const Sources& sources, const ast::Name& name, Icon icon, Span whole) {
  const std::string shown = printable(name.text);
  return {{"name", trimmed(shown).empty() ? "\"\"" : shown},
          {"kind", static_cast<int>(icon)},
          {"range", range_json(sources, whole)},
          {"selectionRange", range_json(sources, covers(whole, name.span) ? name.span : whole)}};
}

Json parts_json(const Sources& sources, const ast::Declaration& declaration) {
  Json parts = Json::array();
  const auto add = [&](const ast::Name& name, Icon icon) {
    parts.push_back(symbol_json(sources, name, icon, name.span));
  };
  if (const auto* record = std::get_if<ast::Record>(&declaration.node)) {
    for (const ast::Field& field : record->fields) {
      add(field.name, Icon::field);
    }
  } else if (const auto* enumeration = std::get_if<ast::Enum>(&declaration.node)) {
    for (const ast::EnumMember& member : enumeration->members) {
      add(member.name, Icon::member);
    }
  } else if (const auto* units = std::get_if<ast::Units>(&declaration.node); units && !units->grid.rows.empty()) {
    const auto& rows = units->grid.rows;
    const auto id =
        std::ranges::find_if(rows[0], [](const ast::Name& cell) { return name_from_words(cell.text) == "id"; });
    const std::size_t column = id == rows[0].end() ? 0 : id - rows[0].begin();
    for (std::size_t row = 1; row < rows.size(); ++row) {
      if (column < rows[row].size()) {
        add(rows[row][column], Icon::unit);
      }
    }
  }
  return parts;
}

}  // namespace

Json answer_symbols(const Document& document) {
  Sources sources;
  Diagnostics ignored;
  Json symbols = Json::array();
  std::uint32_t end = 0;
  for (const ast::Declaration& declaration :
       parse_file(sources, sources.add("", document.text), ignored).declarations) {
    if (declaration.span.begin < end) {
      continue;  // It was salvaged from the broken one before it.
    }
    end = declaration.span.end;
    const Words words = words_of(sources, declaration.span);
    std::size_t at = 0;
    while (words[at].is({"assume", "replace", "\n"}) || words[at].sort == Word::Sort::quoted) {
      ++at;
    }
    const std::string keyword(words[at].text);
    const ast::Name name = !declaration.name.empty()
                               ? declaration.name
                               : ast::Name{keyword + " " + std::string(words[at + 1].text), words[at].span};
    Json& symbol = symbols.emplace_back(symbol_json(sources, name, icon_of(words[at]), declaration.span));
    symbol["detail"] = printable(keyword + (declaration.title.empty() ? "" : " \"" + declaration.title.text + "\""));
    symbol["children"] = parts_json(sources, declaration);
  }
  return symbols;
}

}  // namespace drillbook::lsp
