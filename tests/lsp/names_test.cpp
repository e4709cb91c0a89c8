#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/lsp/editor.h"

namespace drillbook::testing {
namespace {

const std::string game = "game.drill";
const std::string fire = "parts/fire.drill";

/// Asks at the `^` in a piece of a saved file.
Json ask_in(Editor& editor, const std::string& method, const std::string& file, const std::string& marked) {
  std::string text = editor.saved_text(file);
  const std::string plain = std::string(marked).erase(marked.find('^'), 1);
  editor.ask_at_mark(method, file, text.replace(text.find(plain), plain.size(), marked));
  return editor.result();
}

TEST_CASE("go to definition") {
  const auto [file, use, home, declaration] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {fire, "needing to_^hit", fire, "to_hit(shooter: Unit"},
      {fire, "shooter.^shots", game, "shots: int"},
      {fire, "(^target.cover)", fire, "target: Unit) -> int = 4"},
      {fire, "return hits^", fire, "hits = "},
      {fire, "{^hits}", fire, "hits = "},
      {fire, "penalty(^open)", game, "open, walled"},
      {fire, "| ^open ", game, "open, walled"},
      {fire, "unit: ^Unit", game, "Unit {"},
      {game, "| Dragoons  | ^open", game, "open, close"},
      {game, "| First ^Fire", game, "first_fire \""},
      {game, "| ^shots", game, "shots: int"},
      {game, "Cover = ^open", game, "open, walled"},
      {game, "after ^shoot", fire, "shoot(shooter"},
      {game, "as ^shooter: fire_roll", fire, "shooter: Unit, target: Unit) = ("},
      {game, "not ^spent", game, "spent: bool"},
      {game, "{ ^shots += 1", game, "shots: int"},
      {game, "\"parts/^fire", fire, "value stands"},
      {"variants/fog.drill", "../^game", game, "ruleset skirmish"},
  }));
  CAPTURE(use);
  Editor editor;
  const Json place = ask_in(editor, "definition", file, use);
  REQUIRE(place.is_object());
  REQUIRE(place["uri"] == editor.uri(home));
  const Json& start = place["range"]["start"];
  const std::string line = lines_of(editor.saved_text(home)).at(start["line"].get<std::size_t>());
  CHECK_THAT(line.substr(start["character"].get<std::size_t>()), Catch::StartsWith(declaration));
}

TEST_CASE("a library's name leads to its file, and words in comments and titles lead nowhere") {
  Editor editor;
  CHECK_THAT(ask_in(editor, "definition", game, "import ^rounding").at("uri").get<std::string>(),
             Catch::EndsWith("stdlib/rounding.drill"));
  CHECK(ask_in(editor, "definition", fire, "# The ^score").is_null());
  CHECK(ask_in(editor, "definition", fire, "in ^cover\"").is_null());
}

TEST_CASE("hover shows a declaration, and what bears on it") {
  const auto [file, use, shown] = GENERATE(table<std::string, std::string, std::vector<std::string>>({
      {"parts/mist.drill",
       "^to_hit",
       {"value to_hit(shooter: Unit, target: Unit) -> int = 4", "a whole number", "The score that a die needs.",
        "The text gives no number.", "Target in cover: `to_hit += penalty(target.cover)` (Skirmish, [fire.drill:7]",
        "Mist: `to_hit += 2` (Fog, [mist.drill:1]"}},
      {fire, "shooter.^shots", {"a stat of Unit", "Elite: `shots += 1`", "game.drill:32"}},
      {fire, "= ^fire_roll", {"First Fire: ", "fire_roll += 1 when not spent"}},
      {game, "| ^First Fire", {"a rule for Unit", "```\n\nThe first volley hits more easily."}},
      {game, "| ^foot", {"Line Foot", "shots: 2"}},
  }));
  Editor editor;
  const auto text = ask_in(editor, "hover", file, use).at("contents").at("value").get<std::string>();
  for (const std::string& part : shown) {
    CHECK_THAT(text, Catch::Contains(part));
  }
}

TEST_CASE("hover in a base lists a variant's modifiers only while that is open") {
  Editor editor;
  CHECK_FALSE(contains(ask_in(editor, "hover", fire, "value ^to_hit").dump(), "Mist"));
  editor.open("variants/fog.drill", editor.saved_text("variants/fog.drill"));
  CHECK(contains(ask_in(editor, "hover", fire, "value ^to_hit").dump(), "Mist"));
}

TEST_CASE("a title stays text in a hover") {
  Editor editor;
  editor.ask_at_mark("hover", "new.drill", "army ^a \"=<b>[x](y) ``` \x1b[31m\"\n");
  const auto text = editor.result().at("contents").at("value").get<std::string>();
  CHECK_THAT(text, Catch::Contains(R"(=\<b\>\[x\](y) \`\`\`)") && Catch::Contains("``````drill\n") &&
                       !Catch::Contains("\x1b"));
}

TEST_CASE("completion suits the place, in a file that is broken there") {
  const auto [typed, wanted, unwanted] = GENERATE(table<std::string, std::string, std::string>({
      {"^", "procedure", "to_hit"},
      {"value v = 1\npro^", "procedure", "to_hit"},
      {"value v(u: Unit) = u.^", "shots", "to_hit"},
      {"value v(u: Unit) = u.leader.leader.^", "otherwise", "to_hit"},
      {"value v(u: Unit) = u.first_fire.^", "spent", "shots"},
      {"value v(u: Unit) = u has ^", "elite", "in_cover"},
      {"value v(u: ^", "Cover", "to_hit"},
      {"value v = Cover.^", "walled", "close"},
      {"value v = every(Unit).count(it.^", "shots", "size"},
      {"value v = every(Unit).^", "sorted_by", "explode"},
      {"question \"q\": 3d6.^", "explode", "sorted_by"},
      {"question \"q\": 3d(2 + 2).^", "explode", "sorted_by"},
      {"question \"q\": north.foot(^", "elite", "to_hit"},
      {"question \"q\": north.foot(elite, ^)", "cover", "to_hit"},
      {"question \"q\": north.foot(cover: ^)", "walled", "let"},
      {"procedure p(all: [Unit]) {\n  for u in all {\n    let w = u\n    w.^\n  }\n}", "cover", "u"},
      {"procedure p(us: [Unit]) {\n  for u in us {\n  }\n  ^", "us", "u"},
      {"procedure p(u: Unit) {\n  say \"{u.^", "shots", "u"},
      {"procedure p {\n  end ^\n}", "turn", "shoot"},
      {"rule r for Unit {\n  as target: to_hit += 1 when shooter.^\n}", "order", "shooter"},
      {"rule r for Unit {\n  as target: to_hit += 1\n  gains elite when ^\n}", "shots", "shooter"},
      {"rule r for Unit {\n  fire_roll.^\n}", "dice", "natural"},
      {"rule r for Unit {\n  after ^\n}", "shoot", "to_hit"},
      {"amend ^", "north.foot", "to_hit"},
      {"amend rule ^", "elite", "north.foot"},
      {"amend north.foot { ^ }", "shots", "to_hit"},
      {"replace value ^", "to_hit", "shoot"},
      {"import ^", "rounding", "to_hit"},
      {"units Unit {\n  | id | order |\n  | a | ^\n}", "close", "walled"},
  }));
  CAPTURE(typed);
  Editor editor;
  editor.ask_at_mark("completion", "parts/mist.drill", typed);
  std::vector<std::string> labels;
  for (const Json& item : editor.result()) {
    labels.push_back(item["label"].get<std::string>());
  }
  CHECK_THAT(labels, Catch::VectorContains(wanted) && !Catch::VectorContains(unwanted));
}

TEST_CASE("completion outlasts a mistake that stops the ruleset from loading") {
  Editor editor;
  editor.ask_at_mark("completion", "parts/mist.drill", "^");
  editor.ask_at_mark("completion", "parts/mist.drill", "import \"absent.drill\"\nvalue v = north.^");
  CHECK(editor.result().at(0).at("label") == "foot");
}

}  // namespace
}  // namespace drillbook::testing
