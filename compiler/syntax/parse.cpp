#include "compiler/syntax/parse.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "compiler/source/language.h"
#include "compiler/source/look_alikes.h"
#include "compiler/source/messages.h"
#include "compiler/syntax/builder.h"
#include "compiler/syntax/depth.h"
#include "compiler/syntax/explain.h"
#include "compiler/syntax/lines.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/messages.h"
#include "compiler/syntax/outline.h"
#include "compiler/syntax/salvage.h"
#include "compiler/syntax/skim.h"

namespace drillbook {
namespace {

using namespace syntax;

constexpr std::size_t most_mistakes_in_a_file = 25;

/// The lexemes that may hold a name. Prose is only ever shown, so a look-alike letter does no harm there.
std::vector<Span> names_among(Lexemes lexemes) {
  std::vector<Span> spans;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    const Kind kind = lexemes[at].kind;
    if (kind == Lex::QUOTED ? !lexemes[at - 1].is({Lex::TEXT, Lex::SAY, Lex::ASSUME})
                            : kind == Lex::NAME || kind == Lex::NUMBER || kind == Lex::ROW) {
      spans.push_back(lexemes[at].span);
    }
  }
  return spans;
}

/// Takes one piece of text from lexemes to a tree. `read` picks the grammar's rule and builds its result.
template <typename Read>
auto parse(const Sources& sources, Lexemes lexemes, const std::optional<Diagnostic>& bracket_fault, Inside inside,
           Diagnostics& diagnostics, Read read) -> std::optional<std::invoke_result_t<Read, Tree&, const Builder&>> {
  // A bad lexeme comes first, since it may have swallowed a bracket.
  const std::optional<Diagnostic> bad_lexeme = explain_bad_lexeme(sources, lexemes);
  if (bad_lexeme || bracket_fault) {
    diagnostics.add(bad_lexeme ? *bad_lexeme : *bracket_fault);
    return std::nullopt;
  }
  const std::vector<Lexeme> joined = join_lines(lexemes, inside);
  try {
    check_depth(joined);
    Recogniser recogniser(joined);
    return read(recogniser.parser(), Builder(sources, lexemes[0].span.file));
  } catch (const DeadEnd& end) {
    diagnostics.add(explain_dead_end(sources, joined, end));
  } catch (const Mistake& mistake) {
    diagnostics.add(mistake.diagnostic);
  }
  return std::nullopt;
}

template <typename Read>
auto parse_alone(const Sources& sources, Span text, Diagnostics& diagnostics, Read read) {
  const std::vector<Lexeme> lexemes = split_into_lexemes(sources.text(text), text);
  warn_of_look_alikes(sources, names_among(lexemes), {}, diagnostics);
  const std::optional<Diagnostic> fault =
      lexemes.empty() ? make_diagnostic(messages::syntax_empty, text) : unmatched_bracket(lexemes);
  return parse(sources, lexemes, fault, Inside::brackets, diagnostics, read);
}

}  // namespace

ast::File parse_file(const Sources& sources, Span file, Diagnostics& diagnostics) {
  return parse_parts(sources, {file}, diagnostics);
}

ast::File parse_parts(const Sources& sources, const std::vector<Span>& parts, Diagnostics& diagnostics) {
  ast::File parsed;
  const Span whole{parts.empty() ? 0 : parts.front().file, 0, std::numeric_limits<std::uint32_t>::max()};
  if (!is_known_language(sources, whole, diagnostics)) {
    parsed.is_cut_short = true;
    return parsed;
  }
  const std::uint32_t start = below_language_line(sources, whole).begin;
  std::vector<Lexeme> lexemes;
  for (Span part : parts) {
    part.begin = std::max(part.begin, start);
    const std::vector<Lexeme> more = split_into_lexemes(sources.text(part), part);
    if (!lexemes.empty() && !more.empty()) {
      const Lexeme last = lexemes.back();
      lexemes.push_back({Lex::LINE_END, {part.file, last.span.end, last.span.end + 1}, last.indent});
    }
    lexemes.insert(lexemes.end(), more.begin(), more.end());
  }
  warn_of_look_alikes(sources, names_among(lexemes), whole, diagnostics);
  std::size_t mistakes = 0;
  for (std::size_t at = 0; at < lexemes.size();) {
    const Lexemes rest(Lexemes(lexemes).subspan(at));
    if (mistakes == most_mistakes_in_a_file) {
      diagnostics.report(messages::too_many_syntax_errors, rest[0].span, {std::to_string(mistakes)});
      parsed.is_cut_short = true;
      break;
    }
    if (rest[0].kind == Lex::NAME && language_stated_by(trimmed(sources.text(sources.line(rest[0].span))))) {
      diagnostics.report(messages::language_misplaced, rest[0].span);
      parsed.is_cut_short = true;  // What follows may be in a later language.
      break;
    }
    Extent extent = declaration_extent(rest);
    std::optional<ast::Declaration> declaration =
        parse(sources, Lexemes(rest.first(extent.size)), extent.fault, Inside::nothing, diagnostics,
              [](Tree& parser, const Builder& build) { return build.declaration(parser.wholeDeclaration()); });
    if (declaration) {
      parsed.declarations.push_back(std::move(*declaration));
    } else {
      ++mistakes;
      extent.size = with_remains(rest, extent.size);
      for (ast::Declaration& broken : salvage(sources, Lexemes(rest.first(extent.size)))) {
        parsed.declarations.push_back(std::move(broken));
      }
    }
    at += extent.size + 1;
  }
  return parsed;
}

ast::Expr parse_expression(const Sources& sources, Span text, Diagnostics& diagnostics) {
  const auto read = [](Tree& parser, const Builder& build) {
    return build.expression(parser.wholeExpression()->expression());
  };
  return parse_alone(sources, text, diagnostics, read).value_or(nullptr);
}

std::optional<std::vector<ast::Argument>> parse_arguments(const Sources& sources, Span text, Diagnostics& diagnostics) {
  return parse_alone(sources, text, diagnostics, [](Tree& parser, const Builder& build) {
    return build.arguments(parser.wholeArguments()->arguments());
  });
}

bool is_name(std::string_view text) {
  const std::vector<Lexeme> lexemes = split_into_lexemes(text, {});
  return lexemes.size() == 1 && lexemes[0].is_name() && lexemes[0].span.end - lexemes[0].span.begin == text.size();
}

std::string canonical_text(const Sources& sources, Span text) {
  const std::vector<Lexeme> written = split_into_lexemes(sources.text(text), text);
  const std::vector<Lexeme> joined = join_lines(written, Inside::nothing);
  std::string canonical;
  for (std::size_t at = 0; at < joined.size(); ++at) {
    const Lexeme& lexeme = joined[at];
    if (lexeme.is({Lex::COMMA, Lex::LINE_END})) {
      canonical += Lexemes(joined)[at + 1].is_closer() ? "" : ", ";
    } else if (lexeme.kind == Lex::ROW) {
      for (const ast::Name& cell : split_row(sources, lexeme.span)) {
        canonical += cell.text + "|";
      }
    } else {
      canonical += plain_form(sources.text(lexeme.span)) + " ";
    }
  }
  return canonical;
}

}  // namespace drillbook
