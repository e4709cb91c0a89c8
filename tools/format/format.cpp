#include "tools/format/format.h"

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/source/language.h"
#include "compiler/source/read_file.h"
#include "compiler/syntax/parse.h"
#include "tools/format/encoding.h"
#include "tools/format/indents.h"
#include "tools/format/messages.h"
#include "tools/format/rows.h"

namespace drillbook::format {
namespace {

/// By where it begins, each row that has a line to itself.
std::map<std::uint32_t, std::string> all_rows(const Sources& sources, syntax::Lexemes lexemes) {
  std::map<std::uint32_t, std::string> aligned;
  std::vector<Span> table;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    if (lexemes[at].kind == syntax::Lex::ROW && lexemes[at - 1].kind == syntax::Lex::LINE_END) {
      table.push_back(lexemes[at].span);
    } else if (lexemes[at].kind == syntax::Lex::CLOSE_BRACE) {
      const std::vector<std::string> lines = aligned_rows(sources, table);
      for (std::size_t row = 0; row < table.size(); ++row) {
        aligned[table[row].begin] = lines[row];
      }
      table.clear();
    }
  }
  return aligned;
}

std::string laid_out(const Sources& sources, Span file) {
  const std::vector<syntax::Lexeme> lexemes = syntax::split_into_lexemes(sources.text(file), file);
  const std::vector<Indent> indents = indents_of(lexemes);
  const std::map<std::uint32_t, std::string> rows = all_rows(sources, lexemes);
  std::string text;
  std::size_t blank_lines = 0;
  auto next = indents.begin();
  for (std::uint32_t at = file.begin; at < file.end;) {
    const Span line = sources.line({file.file, at, at});
    at = line.end + 1;
    std::string_view words = trimmed(sources.text(line));
    std::size_t spaces = next == indents.end() ? 0 : next->comments;
    if (next != indents.end() && lexemes[next->first].span.begin < line.end) {
      const auto row = rows.find(lexemes[next->first].span.begin);
      words = row == rows.end() ? words : row->second;
      spaces = (next++)->spaces;
    }
    if (words.empty()) {
      ++blank_lines;
      continue;
    }
    text.append(text.empty() ? 0 : blank_lines, '\n').append(spaces, ' ').append(words).append("\n");
    blank_lines = 0;
  }
  return text;
}

/// Nothing if it does not parse.
std::optional<std::vector<std::string>> tokens_by_declaration(const Sources& sources, Span file,
                                                              Diagnostics& diagnostics) {
  const std::size_t errors = diagnostics.error_count();
  std::vector<std::string> tokens{canonical_text(sources, file)};
  for (const ast::Declaration& declaration : parse_file(sources, file, diagnostics).declarations) {
    tokens.push_back(canonical_text(sources, declaration.span));
  }
  return diagnostics.error_count() == errors ? std::optional(tokens) : std::nullopt;
}

}  // namespace

std::optional<std::string> format_file(const Sources& sources, Span file, Diagnostics& diagnostics) {
  if (!is_known_language(sources, file, diagnostics)) {
    return std::nullopt;
  }
  const auto before = tokens_by_declaration(sources, file, diagnostics);
  if (!before) {
    diagnostics.report(messages::not_formatted, {}, {sources.name(file), "it has mistakes", "Mend those first."});
    return std::nullopt;
  }
  std::string text = laid_out(sources, file);
  Sources result;
  Diagnostics ignored;
  if (text != sources.text(file) && tokens_by_declaration(result, result.add("", text), ignored) != before) {
    diagnostics.report(messages::not_formatted, {},
                       {sources.name(file), "laying it out would change its meaning",
                        "This is a defect in Drillbook. Please report it, with the file."});
    return std::nullopt;
  }
  return text;
}

std::optional<std::string> format_text(std::string_view text) {
  const std::optional<std::string> plain = decode_text(text);
  if (!plain) {
    return std::nullopt;
  }
  Sources sources;
  Diagnostics ignored;
  const auto formatted = format_file(sources, sources.add("", *plain), ignored);
  return formatted ? encode_like(text, *formatted) : std::nullopt;
}

}  // namespace drillbook::format
