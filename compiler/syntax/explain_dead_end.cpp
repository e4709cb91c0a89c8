#include <fmt/format.h>

#include "compiler/source/spelling.h"
#include "compiler/syntax/explain.h"
#include "compiler/syntax/messages.h"

namespace drillbook::syntax {
namespace {

constexpr std::size_t most_alternatives_listed = 7;
constexpr std::size_t longest_quoted_lexeme = 60;

class Explainer : private Scene {
 public:
  explicit Explainer(const Scene& scene) : Scene(scene) {}

  Diagnostic explain() const {
    for (const auto guess : {&Explainer::bad_start, &Explainer::spacing_slip, &Explainer::reserved_name,
                             &Explainer::equals_slip, &Explainer::incomplete_if, &Explainer::missing_sign}) {
      if (std::optional<Diagnostic> diagnostic = (this->*guess)()) {
        return *diagnostic;
      }
    }
    return with_suggestion(
        at_line_end() ? make_diagnostic(messages::syntax_unfinished, place(), {expected(), shown(previous), advice()})
                      : make_diagnostic(messages::syntax_unexpected, place(), {expected(), shown(found), advice()}));
  }

 private:
  std::string shown(const Lexeme& lexeme) const {
    if (lexeme.kind == Lex::ROW) {
      return "a table's row";
    }
    return text(lexeme).size() > longest_quoted_lexeme ? "this" : fmt::format("`{}`", text(lexeme));
  }

  std::optional<Diagnostic> bad_start() const {
    if (allows(Lex::RULESET) && !allows(Lex::NAME)) {
      if (at_line_end()) {
        return make_diagnostic(messages::dangling_assume, near(-2).span);
      }
      return with_suggestion(make_diagnostic(messages::not_a_declaration, place(), {shown(found)}));
    }
    const bool begins_value = found.is({Lex::NUMBER, Lex::QUOTED, Lex::ONE_DIE, Lex::SOME_DICE, Lex::TRUE, Lex::FALSE,
                                        Lex::NOT, Lex::MINUS, Lex::OPEN_SQUARE});
    const bool continues_value = found.is_operator() && found.kind != Lex::EQUAL;
    if ((wants_statement() && begins_value && !near(1).is_assignment()) || (follows_place() && continues_value)) {
      return make_diagnostic(messages::value_as_statement, place());
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> spacing_slip() const {
    if (found.kind == Lex::ONE_DIE && (previous.kind == Lex::NUMBER || previous.is_name()) && follows_value()) {
      return make_diagnostic(messages::bare_dice_count, previous.span, {text(previous), text(found)});
    }
    // `in` is an operator, so the parser gets one lexeme further with `18 in` than with `18 cm`.
    const std::ptrdiff_t measure = previous.kind == Lex::IN && wants_value() ? -1 : 0;
    const Lexeme& number = near(measure - 1);
    const bool could_be_measure = measure != 0 || (found.kind == Lex::NAME && text(found).size() <= 2);
    if (number.kind == Lex::NUMBER && could_be_measure) {
      return make_diagnostic(messages::spaced_measure, stretch(measure - 1, measure),
                             {text(number), text(near(measure))});
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> reserved_name() const {
    const auto follows_names = [](const Lexeme& next) { return next.kind == Lex::COLON || next.is_assignment(); };
    const bool only_names_fit = allows(Lex::NAME) && !wants_value() && !wants_statement() && !wants_effect();
    if (found.is_reserved() && (only_names_fit || follows_names(near(1)))) {
      return make_diagnostic(messages::reserved_word, found.span, {text(found)});
    }
    if (previous.is_reserved() && follows_names(found) && !previous.ends_value() &&
        !previous.is({Lex::ELSE, Lex::LET, Lex::VAR})) {
      return make_diagnostic(messages::reserved_word, previous.span, {text(previous)});
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> equals_slip() const {
    if (found.kind == Lex::EQUAL && allows(Lex::ASSIGN)) {
      return make_diagnostic(messages::double_equals, found.span);
    }
    if (found.kind == Lex::ASSIGN && allows(Lex::EQUAL)) {
      return make_diagnostic(
          messages::single_equals, found.span,
          {reading(Tree::RuleArguments) && previous.is_name() && near(-2).is({Lex::OPEN_ROUND, Lex::COMMA})
               ? fmt::format(" To pass a value by name, write `{}:`.", text(previous))
               : ""});
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> incomplete_if() const {
    if (follows_value() && end.required == std::set<Kind>{Lex::THEN}) {
      return with_suggestion(make_diagnostic(messages::missing_then, place()));
    }
    if (follows_value() && end.required == std::set<Kind>{Lex::ELSE}) {
      return with_suggestion(make_diagnostic(messages::missing_else, place()));
    }
    const bool wants_block = allows(Lex::OPEN_BRACE) && reading(Tree::RuleStatement);
    if (wants_block && (at_line_end() || found.is({Lex::THEN, Lex::COLON, Lex::RETURN, Lex::BREAK}))) {
      return make_diagnostic(messages::missing_braces, place());
    }
    return std::nullopt;
  }

  std::optional<Diagnostic> missing_sign() const {
    const bool begins_type = found.is({Lex::NAME, Lex::OPEN_SQUARE}) && !near(1).is({Lex::NAME, Lex::OPEN_ROUND});
    if (allows(Lex::ARROW) &&
        (begins_type || found.is({Lex::COLON, Lex::GREATER, Lex::MINUS}) || end.required.size() == 1)) {
      return make_diagnostic(messages::missing_arrow, place());
    }
    if (end.required == std::set<Kind>{Lex::COLON}) {
      return with_suggestion(
          make_diagnostic(messages::missing_colon, just_after(previous), {shown(previous), advice()}));
    }
    return std::nullopt;
  }

  std::string advice() const {
    if ((found.kind == Lex::NOT && follows_value()) || (near(-2).kind == Lex::HAS && text(previous) == "no")) {
      return std::string(messages::misplaced_not.help);
    }
    if (allows(Lex::WHEN) && found.is({Lex::IF, Lex::WHILE, Lex::WHERE})) {
      return fmt::format("Write `when` in place of `{}`.", text(found));
    }
    if (allows(Lex::WHEN) && text(found) == "unless") {
      return "Write `when not` in place of `unless`.";
    }
    if (reading(Tree::RuleSetting) && found.is_assignment() && found.kind != Lex::ASSIGN) {
      return fmt::format("Write the new value after a colon, as in `{0}: 3` or `{0}: {0} {1} 2`.", text(previous),
                         spelling_of(found.kind).front());
    }
    if (wants_effect()) {
      return "A condition goes last, as in `to_hit += 1 when ...`, and statements go inside `before` or `after`.";
    }
    return model();
  }

  /// An example of the innermost thing being read that has one.
  std::string model() const {
    for (const std::size_t rule : end.rules) {
      switch (rule) {
        case Tree::RuleExpression:
        case Tree::RuleBlock: return "";
        case Tree::RuleParameter: return "A parameter is a name and a type, as in `target: Unit`.";
        case Tree::RuleFieldBody: return "A field is a name and a type, as in `size: int` or `size: int = 3`.";
        case Tree::RuleSetting:
          return "An amendment holds lines such as `points: 35`, `gains elite` and `loses elite`.";
        case Tree::RuleModifier: return "A modifier is written like `to_hit += 1 when ...` or `to_hit at most 6`.";
        case Tree::RuleScope: return "Write, for example, `as attacker: to_hit -= 1`.";
        case Tree::RuleReroll: return "A reroll is written like `may reroll up to 2 failures of attack_roll`.";
        case Tree::RuleChoice: return "Write, for example, `choose target from enemies prefer lowest target.size`.";
        case Tree::RuleQuota: return "A quota is written like `at most 1 Unit with elite per 1000 points`.";
        case Tree::RuleGrid: return "Each row of a table starts with `|`.";
        default: break;
      }
    }
    return "";
  }

  /// Either the word found or, where that began a line and was taken for a name, the one before it may be misspelt.
  Diagnostic with_suggestion(Diagnostic diagnostic) const {
    const bool first_word_read_as_name = allows(Lex::PLUS_ASSIGN) || near(-2).is({Lex::AMEND, Lex::REMOVE}) ||
                                         (allows(Lex::COLON) && !reading(Tree::RuleParameter));
    if (previous.kind == Lex::NAME && first_word_read_as_name && (found.is_name() || !allows(Lex::COLON))) {
      diagnostic.suggest(
          text(previous), keywords([](Kind kind) {
            const Lexeme word{kind};
            return word.is_declaring_word() ||
                   word.is({Lex::LET,    Lex::VAR,     Lex::IF,     Lex::ELSE,  Lex::WHILE,  Lex::FOR,
                            Lex::RETURN, Lex::REQUIRE, Lex::SAY,    Lex::DICE,  Lex::EXPECT, Lex::TEXT,
                            Lex::COSTS,  Lex::ONLY,    Lex::GAINS,  Lex::LOSES, Lex::ONCE,   Lex::LASTING,
                            Lex::REROLL, Lex::EVERY,   Lex::PREFER, Lex::WHEN,  Lex::WHERE,  Lex::OVERRIDES});
          }));
    }
    if (found.is_name() && !allows(Lex::NAME)) {
      diagnostic.suggest(text(found), allowed_keywords());
    }
    return diagnostic;
  }

  std::string expected() const {
    if (wants_value() || wants_statement()) {
      return wants_value() ? "a value" : "a statement";
    }
    if (follows_place()) {
      return "a change, such as `=` or `gains`, or the end of the statement";
    }
    if (wants_effect()) {
      return "a modifier, a trigger or a reroll";
    }
    if (allows(Lex::NAME) && allows(Lex::OPEN_SQUARE)) {
      return "a type";
    }
    const std::vector<std::string> all = described(end.possible);
    return list_in_words(all.size() <= most_alternatives_listed ? all : described(end.required), "or");
  }

  /// Leaves out the many ways in which a finished value or name could have gone on.
  std::vector<std::string> described(const std::set<Kind>& kinds) const {
    std::vector<std::string> words;
    for (const Kind kind : kinds) {
      const Lexeme lexeme{kind};
      const bool extends_value =
          lexeme.is_operator() || lexeme.is({Lex::IS, Lex::OPEN_ROUND, Lex::OPEN_SQUARE, Lex::ONE_DIE, Lex::D});
      const bool passed_over = lexeme.is({Lex::DOT, Lex::QUESTION_MARK}) ||
                               (lexeme.is_soft_word() && allows(Lex::NAME)) || (extends_value && follows_value());
      if (!passed_over || kinds.size() == 1) {
        words.push_back(described(kind));
      }
    }
    return words;
  }

  static std::string described(Kind kind) {
    switch (kind) {
      case Lex::NAME: return "a name";
      case Lex::NUMBER: return "a number";
      case Lex::QUOTED: return "text in quotes";
      case Lex::ROW: return "a table's row";
      case Lex::ONE_DIE: return "a die";
      case Lex::LINE_END: return "a new line";
      case edge: return "the end of the line";
      default: return fmt::format("`{}`", spelling_of(kind));
    }
  }
};

}  // namespace

Diagnostic explain_dead_end(const Sources& sources, Lexemes lexemes, const DeadEnd& end) {
  const Scene scene(sources, lexemes, end);
  const std::optional<Diagnostic> phrase = explain_phrase(scene);
  return phrase ? *phrase : Explainer(scene).explain();
}

}  // namespace drillbook::syntax
