#include "tests/engines/random_ruleset.h"

#include "tests/engines/phrases.h"

namespace drillbook::testing {
namespace {

/// Expressions with no dice, which may use two units `a` and `b` and an int `n`.
Grammar expressions() {
  return {
      {"digit", {{"0", "1", "2", "3", "4"}}},
      {"few", {{"1", "2", "2", "3"}}},
      {"side", {{"a", "b"}}},
      {"unit", {{"$side"}, {"$side", "$side", "(if $bool then a else b)"}}},
      {"cover", {{"Cover.open", "Cover.hedge", "$side.cover"}, {"($cover + $int)"}}},
      {"order", {{"<", "<=", ">", ">=", "==", "!="}}},
      {"rounding", {{"round_up", "round_down", "round"}}},
      {"int",
       {{"$digit", "$few", "n", "$side.wounds", "$side.attacks", "$side.size", "(-$few)"},
        {"($int + $int)", "($int - $int)", "($int * $int)", "($int mod $few)", "min($int, $int)", "max($int, $int)",
         "abs($int)", "$rounding($ratio)", "(if $bool then $int else $int)", "$optional.otherwise($int)", "$list.size",
         "$list.sum", "$list.count($order $int)", "$unit.wounds", "$unit.attacks", "penalty($cover)", "band($int)",
         "stands($unit)", "$risk"}}},
      // These fault on some runs, on all or on none.
      {"risk", {{"($int mod $int)", "round($int / $int)", "$list[$int]", "($int * 2305843009213693952 mod 7)"}}},
      {"ratio",
       {{"(1 / 2)", "1.5", "40%", "($int / $few)"},
        {"($ratio + $ratio)", "($ratio * $int)", "($int - $ratio)", "($int / $few)", "($int * 5cm / 2in)"}}},
      {"bool",
       {{"($int $order $int)", "$side.fired", "($side has keen)", "($side is foot)"},
        {"($int $order $int)", "($ratio $order $int)", "($bool and $bool)", "($bool or $bool)", "(not $bool)",
         "($int in $list)", "($cover $order $cover)", "$list.any(it > $int)", "($unit.save != none)"}}},
      {"optional", {{"$side.save"}, {"$list.first", "$list.last", "$list.max", "$list.min", "$unit.save"}}},
      {"list",
       {{"[$int, $int]", "[3, 1, 2]", "$side.marks", "$side.dice_by_stand"},
        {"($list + $list)", "(1..min($int, 3))", "$list.sorted", "$list.where(i@: i@ $order $int)",
         "$list.map(i@: i@ * $int)", "[a, b].map(u@: u@.wounds)", "(if $bool then $list else $list)"}}},
  };
}

/// Dice are few and small, so that every way they can fall can be tried.
Grammar dice() {
  return {
      {"count", {{"$few", "1", "min($int, 2)"}}},
      {"test", {{"$order $few", ">= $int", "$order $int"}}},
      {"pool",
       {{"d3", "2d2", "2d3", "($count)d2", "($count)d3", "2d(lopsided)", "($count)d(2 + n mod 2)"},
        {"$pool.highest($int)", "$pool.lowest($few)", "$pool.reroll($test)", "$pool.reroll($test, at_most: $int)",
         "d3.explode($test, depth: $few)", "2d2.explode(== 2, depth: 1)", "2d2.compound($test, depth: 1)",
         "($pool.count($test))d2"}}},
      {"total",
       {{"sum", "size", "count($test)", "count($test)", "count(it mod 2 == 0)", "score(if it == 2 then $int else 1)",
         "sorted.first.otherwise(0)", "sorted.last.otherwise(0)"}}},
      {"chance",
       {{"$pool.$total", "$pool.$total", "d2.sum", "volley($unit, $unit, $few).$part", "$list.pick().otherwise(0)"}}},
      {"part", {{"score", "score", "successes", "failures", "natural.sum"}}},
  };
}

/// Statements, which may also use the variables `x`, `y` and `items`.
Grammar statements() {
  return {
      {"target", {{"x", "y", "$side.wounds", "$side.wounds", "morale"}}},
      {"change", {{"=", "+=", "+=", "-="}}},
      {"exit", {{"if $bool { break }", ""}}},
      {"quiet",
       {{"$target $change $int", "$target $change $int", "items.add($int)", "items.remove($int)",
         "$side.marks.add($int)", "$side.cover = $cover", "$side.fired = $bool", "$side gains $rule",
         "$side gains $rule lasting the turn", "$side loses keen", "end turn", "if $bool { return $int }",
         "let u@ = $unit\nu@.wounds += $int", "x += stands($fresh)", "y = best(a, b, $int).otherwise(0)"},
        {"if $bool {\n$quiet\n}", "if $bool {\n$quiet\n} else {\n$quiet\n$quiet\n}",
         "for i@ in $list {\ny += i@\n$exit\n$quiet\n}", "for u@ in [a, b] where u@.wounds < 2 {\nu@.wounds += 1\n}",
         "var k@ = 0\nwhile k@ < 3 and $bool {\nk@ += 1\n$quiet\n}", "$quiet\n$quiet"}}},
      {"statement",
       {{"$target $change $chance", "$target $change $chance", "$quiet", "y += items.draw().otherwise(0)",
         "x = $chance\nlet unused@ = $risk", "let p@ = $pool\nx = p@.$total\nif $bool {\ny += p@.$total\n}",
         "let p@ = $pool\n$quiet\n$target += p@.$total - p@.$total",
         "let s@ = 3d3.sorted\nif s@[1] > s@[$few] + $int {\n$quiet\n}", "for f@ in $pool {\nx += f@ * y\n}",
         "for i@ in 1..d3 {\n$tally\n}", "for i@ in 1..min($int, 2) {\n$tally\n$tally\n}",
         "require $chance < 5 else \"too high at {x}\""},
        {"if $bool {\n$statement\n} else {\n$statement\n}", "if $chance > $int {\n$quiet\n}", "$quiet\n$statement",
         "for i@ in 1..2 {\n$target += d2\n$quiet\n}", "$statement"}}},
      {"tally",
       {{"$target += d2", "if d3 > n {\n$target += $digit\n}", "$target -= 2d2.count($test)", "$target += $int",
         "if d2 == 1 and d2 > $int {\nx += 1\n} else {\ny $change 1\n}"},
        {"for j@ in 1..d2 {\n$target += d2\n}"}}},
      {"revisiting",
       {{"while a.wounds < 3 and b.wounds < 3 {\nlet loser@ = if d2 == 1 then a else b\nloser@.wounds += d3 - 1\n}",
         "while d3 > 1 {\nx = (x + $chance) mod 3\n}",
         "while b.wounds < 2 {\nb.wounds += max(0, min(2, volley(a, b, 1).score)) + d2 - 1\nend turn\n}"}}},
  };
}

Grammar rules() {
  return {
      {"rule", {{"keen", "steady", "lucky"}}},
      {"fresh", {{"foot", "horse", "foot($rule)", "horse($rule, cover: hedge)", "foot(keen, lucky, wounds: $few)"}}},
      {"role", {{"as a:", "as b:"}}},
      {"when", {{"", "when $bool"}}},
      {"die_test", {{"natural == $few", "modified $order needed", "natural > $int"}}},
      {"modifier",
       {{"to_hit += $int $when", "to_hit -= 1 $when", "to_hit at most $few", "to_hit *= 1 / 2 $when",
         "volley += $int $when", "volley.score += 1 when $die_test", "volley.dice at most 1 $when",
         "volley.succeeds finally = false when natural == 1"}}},
      {"reroll",
       {{"reroll failures of volley $when", "reroll up to 1 all of volley where $die_test",
         "once per turn, may reroll failures of volley prefer when result.successes == 0",
         "reroll successes of volley when result.score > 1"}}},
      {"effect",
       {{"$role $modifier", "$role $modifier", "$role after strike { result += $int }",
         "$role once per turn, before strike { self.wounds += 1 }", "$role after volley { self.fired = true }",
         "$role lasting the turn, before strike { self.attacks += 1 }", "self.attacks += 1 when self.wounds > 0",
         "for anyone: to_hit += 1 when a != self"}}},
      {"maybe_reroll", {{"", "$role $reroll"}}},
  };
}

constexpr std::string_view declarations = R"(ruleset random "Random"
enum Cover { open, hedge, wall }
die lopsided = [1, 1, 4]
period turn
state morale: int = $digit
type Unit {
  attacks: int
  size: int
  save: int?
  dice_by_stand: digits
  state cover: Cover = open
  state wounds: int = 0
  state fired: bool = false resets each turn
  state marks: [int] = []
}
units Unit {
  | id    | attacks | size | save | dice_by_stand | rules |
  | foot  | $few    | 3    | -    | 321           |       |
  | horse | 1       | $few | $few | 42            | $rule |
}
table penalty(cover: Cover) -> int {
  | cover | penalty |
  | open  | 0       |
  | hedge | $digit  |
  | wall  | 2       |
}
table band(men: int) -> int {
  | men  | band   |
  | 0..1 | $digit |
  | 2+   | $digit |
  | 5+   | 3      |
  | else | 1      |
}
value stands(unit: Unit) -> int = max(0, unit.size - round_down(unit.wounds / $few))
value to_hit(a: Unit, b: Unit, n: int) -> int rounded up = 2
roll volley(a: Unit, b: Unit, n: int) = (min(a.attacks, 2))d3 needing to_hit(a, b, n)
decision best(a: Unit, b: Unit, n: int): choose c from $list where c > $int prefer lowest c
modifier always: $modifier
rule keen for Unit {
  $effect
  $maybe_reroll
}
rule steady for Unit {
  $effect
  gains keen when self.wounds > 1
}
rule lucky for Unit {
  $effect
  $maybe_reroll
}
)";

constexpr std::string_view procedures = R"(procedure strike(a: Unit, b: Unit, n: int) -> int {
var x = 0
var y = n
var items = [1, 2]
$statement
return $int
}
procedure play(a: Unit, b: Unit, n: int) -> int {
var x = $few
var y = 0
var items = [n]
$body
return $int + x
}
type Outcome { score: int, wounds: [int], share: ratio, mark: int? }
procedure game() -> Outcome {
let a = $fresh
let b = $fresh
let score = play(a, b, $start)
return Outcome(score: score, wounds: [a.wounds, b.wounds], share: morale / 2, mark: a.marks.last)
}
question "Random": game()$field
)";

}  // namespace

std::string random_ruleset(std::uint64_t seed) {
  Grammar grammar{
      {"start", {{"$digit", "d2", "d3 - 2"}}},
      {"field", {{"", "", ".score", ".wounds"}}},
      {"strike", {{"$target += strike($unit, $unit, $int)", "x = volley($unit, $unit, n).score"}}},
      {"body",
       {{"$statement\n$quiet", "$quiet\n$statement\n$statement", "$strike\n$quiet", "$quiet\n$strike\n$statement",
         "$strike\n$quiet\n$strike", "$quiet\n$revisiting\n$quiet"}}},
  };
  for (Grammar part : {expressions(), dice(), statements(), rules()}) {
    grammar.merge(part);
  }
  Phrases phrases(std::move(grammar), seed);
  const std::string text = phrases.expand(declarations, static_cast<int>(phrases.below(2)));
  for (const char* variable : {"x", "y", "x", "y", "morale"}) {
    phrases.grammar["int"].plain.emplace_back(variable);
  }
  phrases.grammar["list"].plain.emplace_back("items");
  return text + phrases.expand(procedures, 1 + static_cast<int>(phrases.below(4)));
}

}  // namespace drillbook::testing
