// The trees that well-formed text gives.
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <fstream>
#include <sstream>

#include "tests/syntax/support.h"
#include "tools/ask/large_stack.h"

namespace drillbook::testing {
namespace {

std::string contents(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Parsed parse_well(const std::string& text) {
  Parsed parsed(text);
  INFO(text);
  REQUIRE(parsed.rendered().empty());
  return parsed;
}

ast::Block body_of(const std::string& lines) {
  return parse_well("procedure p {\n" + lines + "\n}").node<ast::Routine>().body;
}
ast::Rule rule_of(const std::string& lines) {
  return parse_well("rule r for Unit {\n" + lines + "\n}").node<ast::Rule>();
}

template <typename Node>
const Node& as(const ast::Statement& statement) {
  return std::get<Node>(statement.node);
}
template <typename Node>
const Node& as(const ast::Effect& effect) {
  return std::get<Node>(effect.action);
}

Strings show_all(const std::vector<ast::Expr>& expressions) {
  Strings shown(expressions.size());
  std::transform(expressions.begin(), expressions.end(), shown.begin(), show);
  return shown;
}

/// Every quoted word of the lexer's grammar that is not reserved.
Strings soft_words() {
  const std::string grammar = contents(DRILLBOOK_SOURCE_DIR "/grammar/DrillbookLexer.g4");
  Strings words;
  for (std::size_t at = grammar.find(": '"); at != std::string::npos; at = grammar.find(": '", at + 1)) {
    if (const std::string word = grammar.substr(at + 3, grammar.find('\'', at + 3) - at - 3); is_name(word)) {
      words.push_back(word);
    }
  }
  return words;
}

}  // namespace

TEST_CASE("operators bind as the reference orders them") {
  CHECK(tree_of("a or b and not c == d") == "(a or (b and (not (c == d))))");
  CHECK(tree_of("x in 1 .. 2 + 3 * -y.z[1]") == "(x in (1 .. (2 + (3 * (-y.z[1])))))");
  CHECK(tree_of("a - b - c / e mod f") == "((a - b) - ((c / e) mod f))");
  CHECK(tree_of("-7 mod 3") == "((-7) mod 3)");
  CHECK(tree_of("not u has elite and u is north.foot") == "((not (u has elite)) and (u is north.foot))");
  CHECK(tree_of("1 + if a then 2 else 3 + 4") == "(1 + (a ? 2 : (3 + 4)))");
  CHECK(tree_of("if a then if b then 1 else 2 else if c then 3 else 4") == "(a ? (b ? 1 : 2) : (c ? 3 : 4))");
  CHECK(tree_of("(a < b) == true") == "((a < b) == TRUE)");
}

TEST_CASE("dice") {
  CHECK(tree_of("d6") == "dice<_ 6>");
  CHECK(tree_of("2D6+1") == "(dice<2 6> + 1)");
  CHECK(tree_of("-3d6.highest(2)") == "(-dice<3 6>.highest(2))");
  CHECK(tree_of("d(average).sum") == "dice<_ average>.sum");
  CHECK(tree_of("3d(n + 1)") == "dice<3 (n + 1)>");
  CHECK(tree_of("2 * (n)d6") == "(2 * dice<n 6>)");
  CHECK(tree_of("(d3)d(d)") == "dice<dice<_ 3> d>");
  CHECK(tree_of("d6_roll + d") == "(d6_roll + d)");
}

TEST_CASE("numbers, text and arguments") {
  CHECK(tree_of("[1.50, 28%, 12.5%, 40cm, 18in, 0.5bw, 2.0, none,]") == "[3/2 7/25 1/8 40cm 18in 1/2bw 2/1 NONE]");
  CHECK(tree_of("1..6") == "(1 .. 6)");
  CHECK(tree_of("9223372036854775807") == "9223372036854775807");
  CHECK(tree_of("9223372036854775808") == "number-too-large");
  CHECK(tree_of("0.0000000000000000001") == "number-too-large");
  CHECK(tree_of("f(save: 5+, +1, 4+)") == "f(save:5 1 4)");
  CHECK(show(parse_well("limit l: at most 1+extra Unit").node<ast::Limit>().amount) == "(1 + extra)");
  CHECK(tree_of("5+ 1") == "(5 + 1)");
  CHECK(tree_of("p.reroll(< 4, at_most: 1,)") == "p.reroll((_ < 4) at_most:1)");
  CHECK(tree_of(">= 4") == "syntax-unexpected");
  CHECK(tree_of(R"("a \"b\" \\ \n # c")") == R"('a "b" \ \n # c')");
  for (const char* text : {"", "-1", "1.", ".5", "1 cm", "5+", "1%cm", "1,5"}) {
    CHECK_FALSE(parse_number(text));
  }
}

TEST_CASE("what a word processor does to text is undone outside quotes") {
  CHECK(tree_of("a\u00A0–\u00A0b − 1") == "((a - b) - 1)");
  CHECK(tree_of("f(“Iron – Brigade”, „Garde“)") == "f('Iron - Brigade' 'Garde')");
  CHECK(tree_of("\"the “Old” Guard\"") == "'the \"Old\" Guard'");
  CHECK(tree_of("größe + сила * 士気") == "(größe + (сила * 士気))");
}

TEST_CASE("lines go on where the reference says") {
  CHECK(body_of("let a = 1 +\n2\nlet b = f(\n1,\n\n# why\n2\n)\nlet c = x\n.size\n- 1").size() == 3);
  CHECK(show(as<ast::Let>(body_of("let a = if b\nthen 1\nelse 2").at(0)).value) == "(b ? 1 : 2)");
  CHECK(body_of("if a {\n}\nelse {\n}\nfor u in units\nwhere u.alive\n{\n}").size() == 2);
  CHECK(body_of("let a = b\n(c).hits = 1").size() == 2);
  CHECK(body_of("return\nf(x)").size() == 2);
  CHECK(rule_of("as a:\nx += 1\nwhen b\nand c\noverrides other\ny = 2").effects.size() == 2);
  CHECK(parse_well("ruleset a \"A\"\nversion \"1\"\nextends b\nroll r = d6\nneeding 4+\nscoring 2\narmy c").names() ==
        Strings{"a", "r", "c"});
  CHECK(parse_well("option o\nfor Unit\ncosts 1\nonly if a\nelse \"no\"\n{\n}").node<ast::Rule>().only_if.size() == 1);
  CHECK(parse_well("amend u {\nsave: 5+\npoints: 3\nhits: 4+\n}").node<ast::AmendUnit>().settings.size() == 3);
}

TEST_CASE("every word that is not reserved serves as a name") {
  const Strings words = soft_words();
  REQUIRE(words.size() > 80);
  for (const std::string& word : words) {
    const auto with_word = [&](std::string_view text) { return fmt::format(fmt::runtime(text), word); };
    INFO(word);
    CHECK(
        parse_well(with_word("enum {0} {{\na\n{0}\n{0} \"Title\"\n{0}, b\n{0}\n}}")).node<ast::Enum>().members.size() ==
        6);
    CHECK(parse_well(
              with_word("type {0} {{\na: int\n{0}: {0} rounded up, {0}: int = {0}\nstate {0}: [{0}]?\n{0}: int }}"))
              .node<ast::Record>()
              .fields.size() == 5);
    CHECK(parse_well(with_word("value {0}({0}: {0} = {0}) -> {0} = {0}\nroll {0} = {0} needing {0}\narmy {0}\n"
                               "state {0}: int\nrule {0} for {0} in {0} costs {0}\nremove {0}\nremove rule {0}\n"
                               "limit {0}: at most 1 {0} with {0}\ndecision {0}: choose {0} from {0}\nperiod {0}"))
              .names() == Strings(10, word));
    CHECK(tree_of(with_word("{0} + f({0}: {0}.{0}[{0}]) * {0}")) == with_word("({0} + (f({0}:{0}.{0}[{0}]) * {0}))"));

    const ast::Block body =
        body_of(with_word("var {0} = {0}\n{0} = {0}\n{0} += 1\n{0}.{0} -= {0}\n{0}[1] = 2\n{0}.add(1)\n"
                          "{0} gains {0}\n{0} loses {0}\nfor {0} in {0} {{ }}\nif {0} {{ }}\nreturn {0}"));
    REQUIRE(body.size() == 11);
    CHECK(show(as<ast::Assign>(body[4]).target) == word + "[1]");
    CHECK(show(as<ast::Gain>(body[6]).unit) == word);

    const ast::Rule rule =
        rule_of(with_word("a = {0}\n{0} += 1\n{0} at most 6\n{0} finally = {0}\n{0}.dice = 1 when {0}\n"
                          "{0} *= 2 overrides {0}\nas {0}: {0} at least 1\ngains {0}\n"
                          "before {0} {{ }}\nreroll all of {0}\nstate {0}: int"));
    REQUIRE(rule.effects.size() == 10);
    CHECK(as<ast::Modifier>(rule.effects[2]).target.text == word);
    CHECK_FALSE(rule.costs);

    const Parsed changes =
        parse_well(with_word("amend {0} {{\na: 1\n{0}: {0}\ngains {0}\n}}\namend enum {0} {{\na\n{0} after {0}\n}}"));
    CHECK(changes.node<ast::AmendUnit>().settings.size() == 2);
    CHECK(changes.node<ast::AmendEnum>(1).added.size() == 2);
  }
}

TEST_CASE("a procedure named like a statement is called with any arguments but one unnamed") {
  const std::string word = GENERATE("require", "expect");
  for (const std::string arguments : {"", "()", "(a, b)", "(unit: a)"}) {
    CHECK(std::holds_alternative<ast::Evaluate>(body_of(word + arguments).at(0).node));
  }
  CHECK_FALSE(std::holds_alternative<ast::Evaluate>(body_of(word + "(a)").at(0).node));
}

TEST_CASE("a sign may follow an equals sign where no slip is likely") {
  CHECK(body_of("x = +1\nx = - 1\nx=-1\nx = [1,0,10,100]").size() == 4);
}

TEST_CASE("statements") {
  const ast::Block body = body_of(
      "if a { x = 1 } else if b { break } else { end turn }\nexpect (a + b) * 2 == 4\nrequire(a) else \"no\"\n"
      "dice 1, 2,\n3\ndice(unit)\nu gains stubborn(1) lasting the turn\nexpect -1 < 0");
  const ast::If& second = as<ast::If>(as<ast::If>(body.at(0)).otherwise.at(0));
  CHECK(show(second.condition) == "b");
  CHECK(as<ast::EndPeriod>(second.otherwise.at(0)).period.text == "turn");
  CHECK(show(as<ast::Expect>(body.at(1)).condition) == "(((a + b) * 2) == 4)");
  CHECK(show(as<ast::Require>(body.at(2)).condition) == "a");
  CHECK(as<ast::ScriptDice>(body.at(3)).faces.size() == 3);
  CHECK(show(as<ast::Evaluate>(body.at(4)).expression) == "dice(unit)");
  CHECK(show(as<ast::Gain>(body.at(5)).rule) == "stubborn(1)");
  CHECK(as<ast::Gain>(body.at(5)).lasting.text == "turn");
  CHECK(show(as<ast::Expect>(body.at(6)).condition) == "((-1) < 0)");
}

TEST_CASE("braces in a message hold expressions, with their own places") {
  const Parsed parsed = parse_well(R"(procedure p { say "\"{unit}\" löses { a + 1 }" })");
  const ast::Template& message = as<ast::Say>(parsed.node<ast::Routine>().body.at(0)).message;
  CHECK(show_all(message) == Strings{"'\"'", "unit", "'\" löses '", "(a + 1)"});
  CHECK(parsed.sources.text(message.back()->span) == "a + 1");
  CHECK(show_all(as<ast::Require>(body_of(R"(require a else "one of {1, 2} {} { or {b}")").at(0)).message) ==
        Strings{"'one of {1, 2} {} { or '", "b"});
}

TEST_CASE("the parts of a rule") {
  const ast::Rule rule = rule_of(
      "text \"One.\"\ntext \"Two.\"\ncosts 5, only if a\n"
      "as a or b: { self.x = 1 overrides p and q, y finally = 6 when c overrides p }\n"
      "for anyone: once per game, may reroll up to 2 failure of shot again where natural == 1 when c\n prefer when e { "
      "n += 1 }\n"
      "may act lasting the turn, once per phase, after shoot when c prefer when e { as a: x += 1, y -= 1 }");
  CHECK(rule.text == "One. Two.");
  CHECK(show(rule.costs) == "5");
  CHECK(rule.only_if.at(0).message.empty());
  REQUIRE(rule.effects.size() == 4);
  CHECK(as<ast::Modifier>(rule.effects[0]).owner.text == "self");
  CHECK(texts(as<ast::Modifier>(rule.effects[0]).overrides) == Strings{"p", "q"});
  CHECK(texts(rule.effects[1].roles) == Strings{"a", "b"});
  CHECK(as<ast::Modifier>(rule.effects[1]).change == ast::Change::finally);

  const ast::Effect& reroll = rule.effects[2];
  CHECK((reroll.for_anyone && reroll.is_optional && as<ast::Reroll>(reroll).again));
  CHECK(as<ast::Reroll>(reroll).which == ast::Reroll::Which::failures);
  CHECK(show_all({as<ast::Reroll>(reroll).up_to, as<ast::Reroll>(reroll).where, reroll.when, reroll.prefer_when}) ==
        Strings{"2", "(natural == 1)", "c", "e"});

  const ast::Effect& trigger = rule.effects[3];
  CHECK((trigger.is_optional && as<ast::Trigger>(trigger).is_after));
  CHECK(texts({trigger.once_per, as<ast::Trigger>(trigger).lasting}) == Strings{"phase", "turn"});
  CHECK(as<ast::Trigger>(trigger).effects.size() == 2);
}

TEST_CASE("declarations") {
  const Parsed parsed = parse_well(
      "assume \"one\"\nassume \"two\"\nreplace value v \"V\" -> int rounded down, multiplied first = 1\n"
      "roll r(n: int) = (n)d6 rounded up needing <= 4 scoring 2\n"
      "after shoot when a { }\n"
      "decision pick by a { choose t from all where b prefer lowest c\n prefer when e }\n"
      "limit l for a, b in each brigade: at most 25% * cap points of a.guns with elite where x per 3 Unit when y\n"
      "limit m: exactly 1 Unit per 1000 points\n"
      "amend unit north.horse as mounted { name: \"Riders\" }\nremove question \"Q\"");
  const ast::Declaration& value = parsed.file.declarations.at(0);
  CHECK(texts(value.assumptions) == Strings{"one", "two"});
  CHECK((value.replaces && parsed.sources.text(value.span).starts_with("replace value")));
  CHECK(parsed.node<ast::Routine>().layering.rounding == ast::Rounding::down);
  CHECK(parsed.node<ast::Routine>().layering.multiplied_first);
  CHECK(show(parsed.node<ast::Roll>(1).needing) == "(_ <= 4)");
  CHECK(parsed.node<ast::Rule>(2).kind == ast::Rule::Kind::modifier);
  CHECK(parsed.node<ast::Decision>(3).preferences.size() == 2);
  const auto& limit = parsed.node<ast::Limit>(4);
  CHECK(limit.counts_points);
  CHECK(texts({limit.in_each, limit.counted.subject, limit.counted.with, limit.per_selection.value().subject}) ==
        Strings{"brigade", "a.guns", "elite", "Unit"});
  CHECK(show_all({limit.amount, limit.counted.where, limit.per, limit.when}) == Strings{"(1/4 * cap)", "x", "3", "y"});
  CHECK_FALSE(parsed.node<ast::Limit>(5).per_selection);
  CHECK(parsed.node<ast::AmendUnit>(6).profile.text == "mounted");
  CHECK(parsed.names() == Strings{"v", "r", "", "pick", "l", "m", "north.horse", "Q"});
}

TEST_CASE("pipe rows are split into trimmed cells") {
  const Parsed parsed = parse_well(
      "table t(a: int) -> int {\n| a | b |\n|---|:-:|\n# aside\n|\u00A01 |  – | # why\n| 2 | 5+\n| 3 |  |\n}");
  const auto& rows = parsed.node<ast::Table>().grid.rows;
  REQUIRE(rows.size() == 4);
  CHECK(texts(rows[1]) == Strings{"1", "-"});
  CHECK(texts(rows[2]) == Strings{"2", "5+"});
  CHECK(texts(rows[3]) == Strings{"3", ""});
  CHECK(parsed.sources.text(rows[2][1].span) == "5+");
}

TEST_CASE("a mistake costs one declaration and one message") {
  const std::string broken = GENERATE(
      Catch::Generators::as<std::string>{}, "value b = (1 +", "value b = 1 +", "value b = f(1]",
      "procedure b {\n  if x {\n    y = 1\n}", "procedure b {\n  x = (1\n  y = 2\n}", "procedure b {\n  x = 1)\n}",
      "rule b \"Title for Unit {\n  x += 1\n}", "type b {\nstate x: int\ny int\n}",
      "type b {\n  x: int\nassume \"why\"", "valeu b = 1", "value b = 1; value x = 2",
      "procedure b {\n  if x || y {\n  }\n}", "b(x: int) = 1", "assume \"why\"\nreplace value b 1");
  const Parsed parsed("army a\n" + broken + "\nvalue c = 1\n");
  INFO(parsed.rendered());
  CHECK(parsed.diagnostics.size() == 1);
  CHECK(parsed.names() == Strings{"a", "b!", "c"});
}

TEST_CASE("a broken enum or table of units still gives its names") {
  CHECK(Parsed("enum E { a b, c }").names() == Strings{"E!", "a!", "b!", "c!"});
  CHECK(Parsed("units Unit for n, s {\n| name | id |\n| Foot | foot |\narmy n").names() ==
        Strings{"!", "n.foot!", "s.foot!", "n"});
}

TEST_CASE("no prefix of a file upsets the parser") {
  const std::string text =
      "assume \"a\"\nrule r \"R\"(n: [int]?) for U costs if a then 1 else 2 {\n as a: may reroll all of s { say "
      "\"{x[1]}\" }\n}\n"
      "units U for a {\n| id |\n| b |\n}\namend enum E { a after b }";
  for (std::size_t size = 0; size < text.size(); ++size) {
    const Parsed parsed(text.substr(0, size));
    INFO(text.substr(0, size));
    CHECK(parsed.diagnostics.size() <= 1);
  }
}

TEST_CASE("nesting stops at 200") {
  const auto nested = [](const std::string& open, const std::string& close, std::size_t depth) {
    std::string text = "1";
    for (; depth > 0; --depth) {
      text.insert(0, open).append(close);
    }
    return tree_of(text);
  };
  for (const auto& [open, close] :
       {std::pair{"(", ")"}, {"[", "]"}, {"- ", ""}, {"not ", ""}, {"if a then ", " else 0"}}) {
    CHECK(nested(open, close, 200) != "syntax-too-deep");
    CHECK(nested(open, close, 201) == "syntax-too-deep");
  }
  CHECK(nested("if a then 0 else ", "", 300).starts_with("(a ? 0"));
}

TEST_CASE("a chain may have 10,000 steps, counting the chains within it") {
  std::string half = "1";
  for (int step = 0; step < 5000; ++step) {
    half += "+1";
  }
  // Trees this deep need the stack that the program gives its compiler.
  ask::on_large_stack([&] {
    CHECK(Parsed("value v = (" + half + ")" + half.substr(1)).codes().empty());
    CHECK(Parsed("value v = (" + half + ")+" + half).codes() == Strings{"syntax-chain-too-long"});
    CHECK(Parsed("value v = [" + half + "," + half + "," + half + "]").codes().empty());
  });
}

TEST_CASE("the reference's snippets parse") {
  const std::string page = contents(DRILLBOOK_SOURCE_DIR "/docs/language.md");
  int snippets = 0;
  for (std::size_t at = page.find("```drill"); at != std::string::npos;
       at = page.find("```drill", at + 1), ++snippets) {
    const std::size_t begin = page.find('\n', at);
    parse_well(page.substr(begin, page.find("```", begin) - begin));
  }
  CHECK(snippets > 10);
}

TEST_CASE("the core examples link") {
  const std::filesystem::path variant = DRILLBOOK_SHARED_DIR "/examples/muddy_fields.drill";
  if (!std::filesystem::exists(variant)) {
    WARN("skipped: there is no " << variant);
    return;
  }
  const Linked linked({{"main.drill", fmt::format("ruleset mine extends \"{}\"", variant.string())}});
  REQUIRE(linked.rendered().empty());
  CHECK(linked.ruleset->removed == Strings{"first_fire"});
  CHECK(linked.units().at(0) == "regulars 'Regular Infantry' attacks=3 hits=3 save=- size=3 points=45");
  CHECK(linked.units().at(1).ends_with("hits:3 points:40"));
}

}  // namespace drillbook::testing
