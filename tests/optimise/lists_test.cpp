#include "tests/optimise/support.h"

namespace drillbook::testing {
namespace {

using enum Operator;

TEST_CASE("Units in global lists become words, even when dice pick the unit") {
  Sample s;
  const auto wounds = s.list(Lifetime::global);
  const auto [made, loser, x, i, a, b] = std::tuple(s.word(), s.word(), s.word(), s.word(), s.word(), s.word());
  const FunctionId make = s.function({}, {made}, {{Length{made, wounds}}, {Append{wounds, 0}}});
  s.entry({a, b}, {{Call{make, {}, {a}}},
                   {Call{make, {}, {b}}},
                   count(1, i, 200,
                         {die(x, 2),
                          increase(x, -1),
                          when(x, {copy(loser, a)}, {copy(loser, b)}),
                          {Get{x, wounds, loser}},
                          compute(x, 1, subtract, x),
                          {Set{wounds, loser, x}}}),
                   {Get{a, wounds, a}},
                   {Get{b, wounds, b}}});
  REQUIRE(has_only_words(s.optimised()));
}

TEST_CASE("A unit that is made and cut off again within a loop leaves no list") {
  Sample s;
  const auto field = s.list(Lifetime::global);
  const auto [mark, x, done] = std::tuple(s.word(), s.word(), s.word());
  s.entry({x}, {{Append{field, 9}},
                loop(1, {{Length{mark, field}},
                         die(x, 3),
                         {Append{field, x}},
                         {Get{x, field, mark}},
                         {Slice{field, field, 0, mark}},
                         compute(done, 1, less, x),
                         leave_when(done, 1)})});
  REQUIRE(has_only_words(s.optimised()));
}

TEST_CASE("A short count over a list is unrolled") {
  Sample s;
  const auto [items, x, y, i, sum] = std::tuple(s.list(), s.word(), s.word(), s.word(), s.word());
  s.entry({sum}, {die(x, 6),
                  die(y, 6),
                  {MakeList{items, {0, x, 4, y}}},
                  copy(sum, 0),
                  count(1, i, 3, {{Get{x, items, i}}, increase(sum, x)})});
  const Program result = s.optimised();
  REQUIRE(has_only_words(result));
  REQUIRE(all<Count>(result).empty());
}

TEST_CASE("An item that never changes is a literal, though its list grows") {
  Sample s;
  const auto items = s.list(Lifetime::global);
  const auto [n, i, first] = std::tuple(s.word(), s.word(), s.word());
  s.entry({items, first},
          {{Append{items, 7}}, die(n, 3), count(1, i, n, {{Append{items, i}}}), {Get{first, items, 0}}});
  const Program result = s.optimised();
  REQUIRE(all<Get>(result).empty());
  REQUIRE(std::none_of(result.variables.begin(), result.variables.end(),
                       [](const Variable& variable) { return variable.lifetime == Lifetime::global; }));
}

TEST_CASE("An unused walk along a list goes, unless it runs off the end") {
  Sample s;
  const auto [items, n, i, j, x] = std::tuple(s.list(), s.word(), s.word(), s.word(), s.word());
  const Word short_by = GENERATE(0, 1);
  s.entry({}, {{MakeList{items, {}}},
               die(n, 3),
               count(1, i, n, {{Append{items, i}}}),
               {Length{n, items}},
               increase(n, -short_by),
               {Count{Label{2}, j, 0, n, {{Get{x, items, j}}}}}});
  REQUIRE(all<Get>(s.optimised()).empty() == (short_by == 1));
}

TEST_CASE("A copy of a list keeps its items when the original changes") {
  Sample s;
  const auto [items, kept, n, i] = std::tuple(s.list(), s.list(), s.word(), s.word());
  s.entry(
      {items, kept},
      {{MakeList{items, {}}}, die(n, 3), count(1, i, n, {{Append{items, i}}}), copy(kept, items), {Set{items, 0, 8}}});
  s.optimised();
}

}  // namespace
}  // namespace drillbook::testing
