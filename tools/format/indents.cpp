#include "tools/format/indents.h"

#include "compiler/syntax/lines.h"

namespace drillbook::format {
namespace {

using syntax::Inside;
using syntax::Lex;
using syntax::Lexeme;

constexpr std::size_t step = 2;

struct Level {
  std::size_t written = 0;
  std::size_t spaces = 0;
};

/// The file, or a bracket that is open.
struct Frame {
  Inside inside = Inside::nothing;
  std::size_t closer = 0;    // Where its closing bracket stands, if that begins a line.
  std::vector<Level> steps;  // The statement under way: its first line, then each deeper one.
  bool lists_preferences = false;
};

class Indenter {
 public:
  explicit Indenter(syntax::Lexemes lexemes) : lexemes_(lexemes) {}

  std::vector<Indent> run() {
    std::vector<Indent> indents;
    for (std::size_t at = 0; at < lexemes_.size(); ++at) {
      const Lexeme& lexeme = lexemes_[at];
      if (at == 0 || lexemes_[at - 1].kind == Lex::LINE_END) {
        line_ = spaces_before(at);
        indents.push_back({at, line_, lexeme.is_closer() ? line_ + step : line_});
      }
      if (lexeme.kind == Lex::OPEN_BRACE) {
        const Level statement = frames_.back().steps.front();
        frames_.push_back({Inside::braces, statement.spaces, {statement}});
      } else if (lexeme.is_opener()) {
        frames_.push_back({Inside::brackets, line_, {{lexeme.indent, line_}}});
      } else if (lexeme.is_closer() && frames_.size() > 1) {
        frames_.pop_back();
      }
    }
    return indents;
  }

 private:
  std::size_t spaces_before(std::size_t at) {
    Frame& frame = frames_.back();
    const Lexeme& first = lexemes_[at];
    if (first.is_closer()) {
      return frame.closer;
    }
    if (first.kind == Lex::OPEN_BRACE || (first.kind == Lex::ELSE && lexemes_[at - 2].kind == Lex::CLOSE_BRACE)) {
      return frame.steps.front().spaces;
    }
    if (begins_statement(at)) {
      frame.steps = {{first.indent, frame.inside == Inside::braces ? frame.closer + step : 0}};
      frame.lists_preferences = first.kind == Lex::PREFER;
      return frame.steps.front().spaces;
    }
    return continued(frame.steps, first.indent);
  }

  bool begins_statement(std::size_t at) const {
    const Frame& frame = frames_.back();
    const Lexeme& last = lexemes_[at - 2];
    if (at == 0 || last.is({Lex::OPEN_BRACE, Lex::ROW}) ||
        (frame.lists_preferences && lexemes_[at].kind == Lex::PREFER)) {
      return true;
    }
    if (frame.inside == Inside::braces && last.kind == Lex::COMMA) {
      // A comma may end one member or stand within it, and only the author's indent tells which.
      return lexemes_[at].indent <= frame.steps.front().written;
    }
    const bool follows_assumption =
        frame.inside == Inside::nothing && last.kind == Lex::QUOTED && lexemes_[at - 3].kind == Lex::ASSUME;
    return follows_assumption || !syntax::line_goes_on(lexemes_, at - 1, frame.inside);
  }

  /// One step in from the statement, or more where the author stepped further in.
  std::size_t continued(std::vector<Level>& steps, std::size_t written) const {
    while (steps.size() > 1 && (steps.back().written > written || steps.back().spaces > line_ + step)) {
      steps.pop_back();
    }
    if (steps.size() == 1 || (steps.back().written < written && steps.back().spaces <= line_)) {
      steps.push_back({written, steps.back().spaces + step});
    }
    return steps.back().spaces;
  }

  syntax::Lexemes lexemes_;
  std::vector<Frame> frames_{{Inside::nothing, 0, {{}}}};
  std::size_t line_ = 0;  // The indent of the latest line.
};

}  // namespace

std::vector<Indent> indents_of(syntax::Lexemes lexemes) { return Indenter(lexemes).run(); }

}  // namespace drillbook::format
