#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

constexpr std::string_view skirmish = R"(ruleset skirmish "Skirmish"
enum Cover { open, wall "Stone wall" }
type Unit { attacks: int, save: int?, points: int, state cover: Cover = open, state shaken: bool = false }
army red "Reds"
units Unit for red {
  | id    | name  | attacks | save | points | rules       |
  | foot  | Foot  | 2       | -    | 10     |             |
  | guard | Guard | 3       | 4+   | 20     | stubborn(2) |
}
rule stubborn "Stubborn"(level: int) for Unit { text "Never runs." }
option elite "Elite" for Unit costs if save == none then 3 else 5 { attacks += 1 }
limit few "Few guards": at most 1 red.guard per 100 points
roll hit_roll "To hit"(attacker: Unit, target: Unit) = (attacker.attacks)d6 needing 4
assume "The text is silent on this."
modifier shaky "Shaken": hit_roll -= 1 when attacker.shaken and not (target has stubborn or target.cover == wall)
table penalty(cover: Cover) -> int {
  | cover | penalty |
  | open  | 0       |
  | wall  | 2       |
}
rule ambush "King: Ambush" { text "Fire first." }
)";

/// The words of a page, with one space for each run of tags.
std::string page_words(const std::string& html) {
  std::string words;
  bool is_in_tag = false;
  for (const char letter : html.substr(html.find("<body>"))) {
    const bool is_gap = is_in_tag || letter == '<' || letter == ' ' || letter == '\n';
    is_in_tag = letter == '<' || (is_in_tag && letter != '>');
    words += !is_gap ? std::string(1, letter) : words.ends_with(' ') ? "" : " ";
  }
  return words;
}

struct Skirmish : Scratch {
  Skirmish() { write("s.drill", skirmish); }
  std::string words(const std::string& arguments) const { return page_words(ask("sheet " + arguments).at("html")); }
};

TEST_CASE_METHOD(Skirmish, "An army sheet has stats, rules, each unit's costs and limits") {
  CHECK_THAT(words("s.drill --parts armies"),
             Contains("Foot 2 – 10 Guard 3 4+ Stubborn (2) 20") && Contains("Stubborn Never runs.") &&
                 Contains("Elite Attacks: +1. +3 Foot +5 Guard") && Contains("At most 1 Guard per 100 points.") &&
                 !Contains("Quick reference"));
}

TEST_CASE_METHOD(Skirmish, "The quick reference puts modifiers in words, and marks assumptions") {
  CHECK_THAT(words("s.drill --parts reference"),
             Contains("To hit Roll (attacker’s attacks) D6, needing 4+.") &&
                 Contains("Shaken †1 if attacker is shaken and not (target has Stubborn or target’s cover is Stone "
                          "wall) −1") &&
                 Contains("Open 0 Stone wall 2") && Contains("The text is silent on this."));
}

TEST_CASE_METHOD(Skirmish, "The quick reference gives the faces of a game's own dice") {
  write("v.drill", "ruleset v extends \"s.drill\"\ndie ground = [open, open, wall]\ndie average = [2, 3, 3, 4]\n");
  CHECK_THAT(words("v.drill --parts reference"),
             Contains("Its faces are open, open and Stone wall.") && Contains("Its faces are 2, 3, 3 and 4."));
}

TEST_CASE_METHOD(Skirmish, "There are cards for units, and for rules that no unit carries") {
  CHECK_THAT(words("s.drill --parts cards"),
             Contains("Guard 20 pts attacks 3 save 4+") && Contains("Ambush King Fire first."));
}

TEST_CASE_METHOD(Skirmish, "A variant's changes are what is printed") {
  write("v.drill", R"(ruleset v extends "s.drill"
amend red.guard { save: 3, points: points + 5 }
amend table penalty {
  | cover | penalty |
  | wall  | 7       |
})");
  CHECK_THAT(words("v.drill"), Contains("Guard 3 3+ Stubborn (2) 25") && Contains("Open 0 Stone wall 7"));
}

TEST_CASE_METHOD(Skirmish, "An amended row takes the place of the one with its keys, wherever they stand") {
  write("v.drill", R"(ruleset v extends "s.drill"
table bonus(cover: Cover) -> int {
  | bonus | cover |
  | 5     | open  |
  | 6     | wall  |
}
table reach(rank: int, file: int) -> int {
  | rank \ file | 1  | 2  |
  | 1           | 11 | 12 |
  | 2           | 21 | 22 |
})");
  write("w.drill", R"(ruleset w extends "v.drill"
amend table bonus {
  | bonus | cover |
  | 5     | wall  |
}
amend table reach {
  | rank \ file | 1  | 2  |
  | 2           | 31 | 32 |
})");
  CHECK_THAT(words("w.drill --parts reference"), Contains("5 Open 5 Stone wall") && Contains("1 11 12 2 31 32"));
}

TEST_CASE_METHOD(Skirmish, "A roster has the stats that its options give, and its verdict") {
  write("good.army", "Reds, 100 points\n2 x Foot, elite\n");
  CHECK_THAT(words("s.drill good.army --parts roster"),
             Contains("26 of 100 points. The list is legal.") && Contains("2 × Foot, elite 3 – 26"));
  write("bad.army", "Reds, 100 points\n2 x Guard\n");
  CHECK(run("sheet s.drill bad.army --out bad.html").status == 1);
  CHECK_THAT(page_words(read_file(folder() / "bad.html")), Contains("not legal: 1 problem") && Contains("Few guards"));
}

TEST_CASE_METHOD(Skirmish, "Names stay text on a sheet") {
  write("v.drill",
        "ruleset v \"</title><script>\" extends \"s.drill\"\nunits Unit for red {\n| id | name | attacks | points |\n"
        "| odd | =<img src=x> \"a\" \x1b[31m | 1 | 1 |\n}\nrule odder \"<i>\" { text \"<script>\" }\n");
  const std::string html = ask("sheet v.drill").at("html");
  CHECK_THAT(html, Contains("=&lt;img src=x&gt; &quot;a&quot;") && !Contains("<img") && !Contains("<script") &&
                       !Contains("<i>") && !Contains("\x1b"));
}

TEST_CASE_METHOD(Skirmish, "sheet refuses what it cannot print, and never saves over a ruleset") {
  for (const std::string flags :
       {"--parts maps", "--parts roster", "--army greens", "--out s.drill", "--out s.htmz", "--out no/folder.html"}) {
    CHECK(run("sheet s.drill " + flags).status == 2);
  }
  CHECK(read_file(folder() / "s.drill") == skirmish);
  write("bare.drill", "ruleset bare\n");
  CHECK_THAT(run("sheet bare.drill --json").out, Contains("nothing-to-print"));
}

TEST_CASE_METHOD(Skirmish, "Every shipped game has a sheet") {
  CHECK_THAT(words("acwarmaster --army union"), Contains("US Cavalry (Dismtd) Infantry 2 2 2 5+ 3"));
  CHECK_THAT(words("valour_and_fortitude --parts cards"), Contains("Battle Cry of Freedom King"));
  for (const std::string game : {"chamberlain", "hps_campaign", "rifle_wars", "warmaster --with revolution"}) {
    CHECK_THAT(words(game), Contains("Quick reference"));
  }
}

}  // namespace
}  // namespace drillbook::testing
