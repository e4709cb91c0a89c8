// What variants do to the rulesets that they build on.
#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/syntax/support.h"

namespace drillbook::testing {
namespace {

constexpr const char* base = R"(ruleset base "Base" version "2"
enum Cover { open, fortified }
type Unit { size: int = 3, WS: int = 1 }
army north
assume "a guess"
value reach "Reach" = 1
table penalty(cover: Cover) -> int {
  | cover | penalty |
  | else  | 0       |
}
rule elite "Crack Troops" for Unit costs 5 {
  self.size += 1
  shot += 1
  after shot { }
}
rule guard for Unit { gains elite }
decision pick: choose x from [1, 2] prefer lowest x
units Unit for north {
  | id              | name | Size/ws | rules               |
  | foot            | Foot | 1/2     | Crack Troops, guard |
  | foot as mounted |      | 2/2     |                     |
}
question "Q": 1
example "Q" { }
)";

Linked variant(const std::string& text) {
  Linked linked({{"main.drill", "ruleset top extends base\n" + text}, {"rules/base/main.drill", base}});
  REQUIRE(linked.rendered().empty());
  return linked;
}

Linked stacked(const std::string& a, const std::string& b) {
  return Linked({{"main.drill", base}, {"variants/a.drill", a}, {"variants/b.drill", b}}, {"b", "a"});
}

Strings effects_of(const Linked& linked, const std::string& rule) {
  Strings found;
  for (const ast::Effect& effect : linked.node<ast::Rule>(rule).effects) {
    found.push_back(std::string(linked.sources.text(effect.span)) + " @" + std::to_string(effect.layer));
  }
  return found;
}

}  // namespace

TEST_CASE("a ruleset's rows become units") {
  const Linked linked = variant("army south\nunits Unit for north, south {\n| Name |\n| King's Own |\n}");
  CHECK(linked.units() == Strings{"north.foot 'Foot' size/WS=1/2 +elite +guard", "north.kings_own 'King's Own'",
                                  "south.kings_own 'King's Own'"});
  CHECK(linked.ruleset->units[0].profiles.at(0).rule.text == "mounted");
  CHECK(linked.ruleset->layers.at(0).version == "2");
  CHECK(linked.ruleset->layers.at(1).bases == std::vector{0});
  CHECK(linked.ruleset->top == 1);
}

TEST_CASE("a replacement keeps the place and title, and drops the assumptions") {
  const Linked linked = variant("replace procedure reach = 2\nreplace question \"Q\": 2");
  CHECK(linked.names() == variant("").names());
  const link::Declaration& reach = linked.declaration("reach");
  CHECK(reach.layer == 1);
  CHECK(reach.syntax.title.text == "Reach");
  CHECK(reach.syntax.assumptions.empty());
  CHECK(show(linked.node<ast::Question>("Q").query) == "2");
}

TEST_CASE("the order of changes within a file does not matter") {
  Strings lines{"amend Unit { size: 4 }", "amend scouts { loses sly }",
                "rule sly for Unit",      "remove guard",
                "value guard = 1",        "units Unit {\n| id | rules |\n| scouts | sly |\n}"};
  for (std::size_t turn = 0; turn < 2 * lines.size(); ++turn) {
    std::rotate(lines.begin(), lines.begin() + 1, lines.end());
    if (turn == lines.size()) {
      std::reverse(lines.begin(), lines.end());
    }
    std::string text;
    for (const std::string& line : lines) {
      text += line + "\n";
    }
    const Linked linked = variant(text);
    CHECK(linked.units() == Strings{"north.foot 'Foot' size/WS=1/2 +elite", "scouts ''"});
    CHECK(show(linked.node<ast::Record>("Unit").fields[0].fallback) == "4");
    CHECK(linked.node<ast::Routine>("guard").is_value);
  }
}

TEST_CASE("a removed rule leaves whatever gave it") {
  const Linked linked = variant("amend every Unit { gains elite }\nassume \"why\"\nremove elite\nremove example \"Q\"");
  CHECK(linked.units().at(0).ends_with("1/2 +guard"));
  CHECK(effects_of(linked, "guard").empty());
  CHECK(std::get<ast::AmendUnit>(linked.ruleset->declarations.back().syntax.node).gains.empty());
  CHECK(linked.ruleset->removed == Strings{"elite"});
  CHECK(texts(linked.ruleset->assumptions) == Strings{"why"});
  CHECK(variant("remove north").units().empty());
}

TEST_CASE("amending units") {
  const Linked linked = variant(
      "assume \"why\"\namend foot { size: 9, name: \"Line\", loses guard, gains elite(2) }\n"
      "amend north.foot as mounted { size: 1 }");
  CHECK(linked.units() == Strings{"north.foot 'Line' size/WS=1/2 size:9 +elite(2)"});
  CHECK(texts(linked.ruleset->units[0].assumptions) == Strings{"why"});
  CHECK(linked.ruleset->units[0].profiles.at(0).settings.size() == 1);
  CHECK(variant("replace units Unit for north {\n| id | size |\n| foot | 7 |\n}").units() ==
        Strings{"north.foot 'Foot' size=7"});
}

TEST_CASE("amending rules") {
  const Linked linked = variant("amend rule elite { costs 9, WS += 1, replace size += 2, remove after shot }");
  CHECK(effects_of(linked, "elite") == Strings{"size += 2 @1", "shot += 1 @0", "WS += 1 @1"});
  CHECK(show(linked.node<ast::Rule>("elite").costs) == "9");
  CHECK(effects_of(variant("amend rule elite { remove shot }"), "elite") == Strings{"self.size += 1 @0"});
  CHECK_FALSE(variant("amend option elite { remove costs }").node<ast::Rule>("elite").costs);
}

TEST_CASE("amending enums, types, tables and decisions") {
  const Linked linked = variant(
      "amend enum Cover { a after open, b after open, c before open, e }\n"
      "amend type Unit { state damp: bool = false, replace size: ratio }\n"
      "amend table penalty {\n| cover | penalty |\n| a | 1 |\n}\namend decision pick { prefer highest x, prefer when x "
      "> 1 }");
  Strings members;
  for (const ast::EnumMember& member : linked.node<ast::Enum>("Cover").members) {
    members.push_back(member.name.text);
  }
  CHECK(members == Strings{"c", "open", "a", "b", "fortified", "e"});
  CHECK(linked.node<ast::Record>("Unit").fields.at(0).type.name.text == "ratio");
  CHECK(linked.node<ast::Record>("Unit").fields.at(2).is_state);
  CHECK(linked.node<ast::Table>("penalty").amendments.at(0).layer == 1);
  CHECK(linked.node<ast::Decision>("pick").preferences.size() == 2);
}

TEST_CASE("stacked variants clash, whichever comes first") {
  const auto [a, b] = GENERATE(table<std::string, std::string>({
      {"replace value reach = 2", "replace value reach = 3"},
      {"replace value reach = f(a, -b)", "replace value reach = f(a - b)"},
      {"remove reach", "replace value reach = 3"},
      {"remove north.foot", "amend foot { size: 1 }"},
      {"amend foot { size: 2 }", "amend north.foot { size: 1 }"},
      {"amend foot { gains guard }", "amend foot { loses guard }"},
      {"amend Unit { size: 2 }", "amend type Unit { replace size: int }"},
      {"amend rule elite { remove shot }", "amend rule elite { replace after shot { size = 1 } }"},
      {"amend rule elite { costs 1 }", "amend rule elite { remove costs }"},
      {"replace rule elite", "amend rule elite { WS += 1 }"},
      {"replace rule elite", "amend rule elite { remove size }"},
      {"replace type Unit { a: int }", "amend Unit { size: 2 }"},
      {"replace value penalty = 1", "amend table penalty {\n| cover | p |\n| open | 1 |\n}"},
      {"amend enum Cover { a }", "amend enum Cover { a before open }"},
      {"amend decision pick { prefer highest x }", "amend decision pick { prefer lowest x }"},
      {"amend every Unit { size: 1 }", "amend every Unit { size: 2 }"},
  }));
  INFO(a << "\n" << b);
  for (const Linked& linked : {stacked(a, b), stacked(b, a)}) {
    REQUIRE(linked.codes() == Strings{"changes-clash"});
    CHECK(linked.diagnostics[0].related.size() == 1);
  }
}

TEST_CASE("the same change made twice is made once") {
  const Linked linked = stacked(
      "remove guard\nreplace value reach=1+2 # why\namend rule elite { WS += 1 }\namend foot { loses elite }\nenum E { "
      "a, b, }",
      "remove rule guard\nreplace value reach = 1 +\n 2\namend rule elite {\n WS+=1\n}\namend foot { loses elite, "
      "size: 1 }\nenum E {\na\nb\n}");
  REQUIRE(linked.rendered().empty());
  CHECK(effects_of(linked, "elite").size() == 4);
  CHECK(linked.units() == Strings{"north.foot 'Foot' size/WS=1/2 size:1"});
}

TEST_CASE("a variant may amend what it and another have both declared") {
  const Linked linked = stacked("enum E { a }", "enum E { a }\namend enum E { b }\namend enum E { c }");
  REQUIRE(linked.rendered().empty());
  CHECK(linked.node<ast::Enum>("E").members.size() == 3);
}

TEST_CASE("a variant overrules its base, and cannot see its siblings") {
  const Linked chain = stacked("ruleset a extends \"b.drill\"\nreplace value reach = 3", "replace value reach = 2");
  REQUIRE(chain.rendered().empty());
  CHECK(chain.ruleset->layers.at(2).bases == std::vector{0, 1});
  CHECK(chain.declaration("reach").layer == 2);
  CHECK(stacked("value x = 1", "remove x").codes() == Strings{"nothing-to-change"});
  CHECK(stacked("remove x", "value x = 1").codes() == Strings{"nothing-to-change"});
}

TEST_CASE("the order of --with changes nothing") {
  const Files files{{"main.drill", base},
                    {"variants/b.drill", "value in_b = 1"},
                    {"x/c.drill", "value in_c = 1"},
                    {"x/variants/a.drill", "value in_a = 1"}};
  Strings order{"a", "b", "x/c.drill"};
  do {
    const Strings names = Linked(files, order).names();
    CHECK(Strings(names.end() - 3, names.end()) == Strings{"in_a", "in_b", "in_c"});
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("a variant may remove every example or question that it inherits") {
  const std::string base = "example \"A\" { }\nexample \"B\" { }\nquestion \"Q\": 1\n";
  const auto left = [](const std::string& inherited, const std::string& own, const Strings& variants = {}) {
    const Linked linked({{"base.drill", inherited},
                         {"main.drill", "ruleset m extends \"base.drill\"\n" + own},
                         {"v.drill", "remove examples"},
                         {"w.drill", "remove examples\nexample \"W\" { }"}},
                        variants);
    CHECK(linked.rendered().empty());
    return linked.names();
  };
  CHECK(left(base, "remove examples") == Strings{"Q"});
  CHECK(left(base, "remove questions") == Strings{"A", "B"});
  CHECK(left(base, "example \"B\" { }\nexample \"C\" { }\nremove examples") == Strings{"B", "Q", "C"});
  CHECK(left(base, "example \"C\" { }", {"v.drill", "w.drill"}) == Strings{"Q", "W"});
  CHECK(left(base + "value examples = 1", "remove examples") == Strings{"A", "B", "Q"});
  CHECK(left(base, "value examples = 1\nremove examples") == Strings{"A", "B", "Q"});
}

TEST_CASE("imports join their layer once") {
  const Linked linked(
      {{"main.drill", "army a\nimport \"parts/b.drill\"\nimport lib\nimport \"./parts/c.drill\"\narmy e"},
       {"parts/b.drill", "import \"c.drill\"\nimport \"../main.drill\"\narmy b"},
       {"parts/c.drill", "import \"b.drill\"\narmy c"},
       {"stdlib/lib.drill", "value d = 1"},
       {"v.drill", "import lib\nreplace value d = 2"}},
      {"v.drill"});
  REQUIRE(linked.rendered().empty());
  CHECK(linked.names() == Strings{"a", "c", "b", "d", "e"});
  CHECK(linked.declaration("d").layer == 1);
}

TEST_CASE("chains of files stop at 64") {
  const std::string link = GENERATE("import", "ruleset r extends");
  for (const int length : {64, 65}) {
    Files files{{std::to_string(length) + ".drill", ""}};
    for (int number = 0; number < length; ++number) {
      files[(number == 0 ? "main" : std::to_string(number)) + ".drill"] =
          link + " \"" + std::to_string(number + 1) + ".drill\"";
    }
    CHECK(Linked(files).codes() == (length == 64 ? Strings{} : Strings{"file-chain-too-long"}));
  }
}

TEST_CASE("no ruleset at all is one empty layer") {
  Sources sources;
  Diagnostics diagnostics;
  CHECK(link::link({}, sources, diagnostics).value().layers.size() == 1);
}

}  // namespace drillbook::testing
