// Slips that span several words, which get a message of their own in place of a list of what was expected.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "compiler/source/spelling.h"
#include "compiler/syntax/explain.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/messages.h"
#include "compiler/syntax/parse.h"

namespace drillbook::syntax {
namespace {

using Guess = std::optional<Diagnostic>;

Guess times_as_letter(const Scene& scene) {
  const std::string word = scene.text(scene.found);
  const Lexeme& next = scene.near(1);
  const bool begins_value = next.is({Lex::NAME, Lex::NUMBER, Lex::ONE_DIE, Lex::SOME_DICE, Lex::OPEN_ROUND});
  if ((word == "x" || word == "X") && scene.follows_value() && begins_value) {
    return make_diagnostic(messages::stray_sign, scene.found.span, {"`" + word + "`", "To multiply, write `*`."});
  }
  return std::nullopt;
}

/// Where a comma may end an item, the parser gets as far as the digits after it.
Guess comma_in_number(const Scene& scene) {
  return explain_comma_in_number(scene.lexemes, scene.end.at - (scene.found.kind == Lex::NUMBER ? 1 : 0));
}

Guess unquoted_path(const Scene& scene) {
  const std::ptrdiff_t first = scene.previous.is({Lex::EXTENDS, Lex::IMPORT}) ? 0 : -1;
  if (!scene.near(first - 1).is({Lex::EXTENDS, Lex::IMPORT}) ||
      !scene.found.is({Lex::DOT, Lex::DOTS, Lex::SLASH, Lex::MINUS})) {
    return std::nullopt;
  }
  std::ptrdiff_t last = 0;
  while (scene.near(last).touches(scene.near(last + 1))) {
    ++last;
  }
  const Span path = scene.stretch(first, last);
  return make_diagnostic(messages::unquoted_path, path, {std::string(scene.sources.text(path))});
}

Guess bare_replace(const Scene& scene) {
  if (scene.previous.kind != Lex::REPLACE || !scene.allows(Lex::ENUM) || scene.allows(Lex::NAME)) {
    return std::nullopt;
  }
  const std::string help =
      scene.near(1).is({Lex::DOT, Lex::OPEN_BRACE})
          ? "To change a unit, write `amend` in place of `replace`. To swap its whole row, use `replace units`."
          : "Write the whole new declaration after it, as in `replace value to_hit -> int = 4`.";
  return make_diagnostic(messages::bare_replace, scene.place(), {help})
      .suggest(scene.text(scene.found), scene.allowed_keywords());
}

Guess amendment_of_whole(const Scene& scene) {
  const bool has_no_parts =
      scene.previous.is({Lex::VALUE, Lex::PROCEDURE, Lex::FIGHT, Lex::ROLL, Lex::MEASURE, Lex::DIE, Lex::PERIOD,
                         Lex::STATE, Lex::ARMY, Lex::CATEGORY, Lex::LIMIT, Lex::QUESTION, Lex::EXAMPLE});
  if (scene.near(-2).kind == Lex::AMEND && has_no_parts && (scene.found.is_name() || scene.found.kind == Lex::QUOTED)) {
    return make_diagnostic(messages::cannot_be_amended, scene.stretch(-2, -1),
                           {scene.text(scene.previous), scene.text(scene.found)});
  }
  return std::nullopt;
}

/// Whether a name of the writer's own choosing follows this word.
bool introduces_name(const Lexeme& word) {
  return word.is({Lex::LET, Lex::VAR}) || (word.is_declaring_word() && !word.is({Lex::IMPORT, Lex::ASSUME, Lex::REPLACE,
                                                                                 Lex::AMEND, Lex::REMOVE, Lex::UNITS}));
}

Guess title_without_name(const Scene& scene) {
  if (scene.found.kind != Lex::QUOTED || !scene.previous.is_declaring_word() || !introduces_name(scene.previous) ||
      !scene.reading(Tree::RuleHeading)) {
    return std::nullopt;
  }
  const std::string title = scene.text(scene.found);
  const std::string name = name_from_words(between_quotes(title));
  return make_diagnostic(messages::title_without_name, scene.found.span,
                         {scene.text(scene.previous), is_name(name) ? name : "my_name", title});
}

bool looks_like_type(const std::string& word) {
  return word == "int" || word == "ratio" || word == "bool" || word == "distance" || word == "text" ||
         std::isupper(static_cast<unsigned char>(word.front())) != 0;
}

/// How many lexemes, from the one found, could be further words of the name before it.
std::ptrdiff_t further_words(const Scene& scene) {
  std::ptrdiff_t count = 0;
  for (;;) {
    const Lexeme& next = scene.near(count);
    const Lexeme& after = scene.near(count + 1);
    if (next.kind == Lex::MINUS && scene.near(count - 1).touches(next) && next.touches(after) &&
        (after.is_name() || after.is_reserved())) {
      count += 2;
    } else if (next.is_name() && !scene.allows(next.kind)) {
      ++count;
    } else {
      return count;
    }
  }
}

Guess name_of_several_words(const Scene& scene) {
  const std::ptrdiff_t count = scene.previous.is_name() ? further_words(scene) : 0;
  const Lexeme& follower = scene.near(count);
  const bool is_labelled =
      follower.kind == Lex::COLON &&
      (scene.reading(Tree::RuleFieldBody) || scene.reading(Tree::RuleParameter) || scene.reading(Tree::RuleSetting));
  if (count == 0 || !scene.allows(follower.kind) || !(is_labelled || introduces_name(scene.near(-2)))) {
    return std::nullopt;
  }
  // `value size int = 3` lacks an arrow, `rule elite Unit` lacks `for`, and `extend` is a keyword misspelt.
  const std::string second = scene.text(scene.found);
  const bool may_be_type = count == 1 && looks_like_type(second) &&
                           (scene.allows(Lex::ARROW) || scene.allows(Lex::FOR) || scene.allows(Lex::COLON)) &&
                           !follower.is({Lex::ARROW, Lex::OPEN_ROUND, Lex::COLON, Lex::FOR, Lex::QUOTED});
  if (may_be_type || !nearest_spellings(second, scene.allowed_keywords()).empty()) {
    return std::nullopt;
  }
  const Span words = scene.stretch(-1, count - 1);
  const std::string written(scene.sources.text(words));
  const bool takes_title = scene.allows(Lex::QUOTED) && follower.kind != Lex::QUOTED;
  return make_diagnostic(
      messages::name_of_several_words, words,
      {name_from_words(written),
       takes_title ? fmt::format(" A title may follow in quotes: `{} \"{}\"`.", name_from_words(written), written)
                   : ""});
}

Guess unclear_reroll(const Scene& scene) {
  if (!scene.allows(Lex::FAILURES) || scene.allows(Lex::NAME)) {
    return std::nullopt;
  }
  return make_diagnostic(messages::unclear_reroll, scene.place())
      .suggest(scene.text(scene.found), {"all", "failures", "successes"});
}

bool is_in_example(const Scene& scene) {
  const auto keyword = std::find_if(scene.lexemes.begin(), scene.lexemes.end(), [](const Lexeme& lexeme) {
    return !lexeme.is({Lex::ASSUME, Lex::QUOTED, Lex::REPLACE});
  });
  return keyword != scene.lexemes.end() && keyword->kind == Lex::EXAMPLE;
}

Guess test_without_expect(const Scene& scene) {
  if (scene.follows_place() && (scene.found.is_comparison() || scene.found.kind == Lex::HAS) && is_in_example(scene)) {
    return make_diagnostic(messages::missing_expect, scene.found.span,
                           {scene.found.kind == Lex::EQUAL ? " To set the value, write a single `=`." : ""});
  }
  return std::nullopt;
}

Guess dice_without_commas(const Scene& scene) {
  std::ptrdiff_t first = -1;
  while (scene.near(first).is({Lex::NUMBER, Lex::COMMA})) {
    --first;
  }
  const bool begins_with_dice =
      scene.near(first).kind == Lex::DICE && scene.near(first - 1).is({Lex::LINE_END, Lex::OPEN_BRACE});
  if (begins_with_dice && scene.found.is({Lex::NUMBER, Lex::COLON, Lex::QUOTED}) && is_in_example(scene)) {
    return make_diagnostic(messages::bad_dice_line, scene.found.span);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> explain_phrase(const Scene& scene) {
  for (const auto guess :
       {times_as_letter, comma_in_number, unquoted_path, bare_replace, amendment_of_whole, title_without_name,
        name_of_several_words, unclear_reroll, test_without_expect, dice_without_commas}) {
    if (Guess diagnostic = guess(scene)) {
      return diagnostic;
    }
  }
  return std::nullopt;
}

}  // namespace drillbook::syntax
