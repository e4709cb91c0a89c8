#include <catch2/catch.hpp>

#include "compiler/jit/jit.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

const Words awkward_words{smallest_word, smallest_word + 1, -7, -4, -1, 0, 1, 3, 4, 7, largest_word};
constexpr Site here{42};

TEST_CASE("Division rounds down, and the remainder takes the divisor's sign") {
  Sketch s;
  const VariableId a = s.word(), b = s.word(), c = s.word(), d = s.word();
  CHECK(outcome_of(s.entry({a, b, c, d}, {{Compute{a, Operator::floor_divide, -7, 3}},
                                          {Compute{b, Operator::floor_modulo, -7, 3}},
                                          {Compute{c, Operator::floor_modulo, 7, -3}},
                                          {Compute{d, Operator::gcd, -12, 18}}})) == Words{-3, 2, -2, 6});
}

TEST_CASE("Every operator means what arithmetic.h says, whatever LLVM knows of its operands") {
  const auto op = static_cast<Operator>(GENERATE(range(0, static_cast<int>(Operator::either) + 1)));
  const bool literal_right = GENERATE(false, true);
  const bool checked = GENERATE(false, true);
  const Words values = op >= Operator::both ? Words{0, 1} : awkward_words;
  CAPTURE(op, literal_right, checked);

  Sketch s;
  const VariableId pairs = s.list(), results = s.list(), left = s.word(), right = s.word(), i = s.word();
  Block body{{MakeList{results}}};
  Words expected{0};
  for (const Word r : values) {
    Words lefts;
    for (const Word l : values) {
      if (const std::optional<Word> result = apply(op, l, r)) {
        lefts.push_back(l);
        expected.push_back(*result);
      }
    }
    lefts.push_back(r);
    body.push_back({Copy{pairs, s.constant(lefts)}});
    body.push_back({Get{right, pairs, std::ssize(lefts) - 1}});
    body.push_back({Count{s.label(),
                          i,
                          0,
                          std::ssize(lefts) - 2,
                          {{Get{left, pairs, i}},
                           {Compute{left, op, left, literal_right ? Operand(r) : right, checked}},
                           {Append{results, left}}}}});
  }
  expected[0] = std::ssize(expected) - 1;
  CHECK(outcome_of(s.entry({results}, body)) == expected);
}

TEST_CASE("Overflow and a zero divisor are faults") {
  const auto [op, left, right, kind] = GENERATE(table<Operator, Word, Word, Kind>({
      {Operator::add, largest_word, 1, Kind::overflow},
      {Operator::subtract, smallest_word, 1, Kind::overflow},
      {Operator::multiply, smallest_word, -1, Kind::overflow},
      {Operator::floor_divide, smallest_word, -1, Kind::overflow},
      {Operator::gcd, smallest_word, 0, Kind::overflow},
      {Operator::floor_divide, 1, 0, Kind::division_by_zero},
      {Operator::floor_modulo, 1, 0, Kind::division_by_zero},
  }));
  const bool literal_right = GENERATE(false, true);
  Sketch s;
  const VariableId x = s.word(), hidden = s.list();
  const Fault fault = fault_of(s.entry({x}, {{Copy{hidden, s.constant({right})}},
                                             {Get{x, hidden, 0}},
                                             {Compute{x, op, left, literal_right ? Operand(right) : x}, here}}));
  CHECK(fault.kind == kind);
  CHECK(fault.site == here);
}

TEST_CASE("Select and Choose pick, and a Note changes nothing") {
  Sketch s;
  const VariableId a = s.word(), b = s.word(), c = s.word();
  CHECK(outcome_of(
            s.entry({a, b, c}, {{Select{a, 2, 10, 20}}, {Select{b, 0, 10, 20}}, {Note{{a}}}, {Choose{c, 0, 5, 3}}})) ==
        Words{10, 20, 3});
}

TEST_CASE("Lists go by value, and may be their own source") {
  Sketch s;
  const VariableId a = s.list(), b = s.list(), n = s.word(), x = s.word();
  CHECK(outcome_of(s.entry({a, b, n, x}, {{MakeList{a, {1, 2, 3}}},
                                          {Copy{b, a}},
                                          {Copy{b, b}},
                                          {Set{a, 0, 9}},
                                          {Append{a, a}},
                                          {Append{a, 4}},
                                          {Slice{a, a, 2, 7}},
                                          {Length{n, a}},
                                          {Get{x, s.constant({5, 6}), 1}}})) ==
        Words{5, 3, 9, 2, 3, 4, 3, 1, 2, 3, 5, 6});
}

TEST_CASE("A position outside a list is a fault") {
  Sketch s;
  const VariableId a = s.list(), x = s.word();
  for (const Instruction& wrong : Block{{Get{x, a, 2}, here},
                                        {Get{x, a, -1}, here},
                                        {Get{x, s.constant({}), 0}, here},
                                        {Set{a, 2, 0}, here},
                                        {Slice{a, a, -1, 1}, here},
                                        {Slice{a, a, 2, 1}, here},
                                        {Slice{a, a, 0, 3}, here}}) {
    const Fault fault = fault_of(s.entry({}, {{MakeList{a, {1, 2}}}, wrong}));
    CHECK(fault.kind == Kind::outside_list);
    CHECK(fault.site == here);
  }
}

TEST_CASE("A list may reach its limit but not pass it") {
  Sketch s;
  const VariableId a = s.list(), i = s.word();
  const auto counting_to = [&](Word last) -> const Program& {
    return s.entry({a}, {{MakeList{a}}, {Count{s.label(), i, 1, last, {{Append{a, i}}}}}});
  };
  CHECK(outcome_of(counting_to(3), {.list_items = 3}) == Words{3, 1, 2, 3});
  CHECK(fault_of(counting_to(4), {.list_items = 3}).kind == Kind::too_many_items);
  CHECK(fault_of(s.entry({}, {{MakeList{a, {1}}}, {Loop{s.label(), {{Append{a, a}}}}}})).kind == Kind::too_many_items);
}

TEST_CASE("Count reads its bounds once, and stops at the largest word") {
  Sketch s;
  const VariableId i = s.word(), last = s.word(), turns = s.word(Lifetime::global);
  const Instruction turn{Compute{turns, Operator::add, turns, 1}};
  CHECK(outcome_of(s.entry({turns}, {{Copy{last, 3}}, {Count{s.label(), i, 1, last, {turn, {Copy{last, 9}}}}}})) ==
        Words{3});
  CHECK(outcome_of(s.entry({turns}, {{Copy{i, 4}}, {Count{s.label(), i, 1, i, {turn}}}})) == Words{4});
  CHECK(outcome_of(s.entry({turns}, {{Count{s.label(), i, 1, 0, {turn}}}})) == Words{0});
  CHECK(outcome_of(s.entry({turns}, {{Count{s.label(), i, largest_word - 1, largest_word, {turn}}}})) == Words{2});
}

TEST_CASE("Leave goes on after the construct that it names") {
  Sketch s;
  const VariableId n = s.word(), done = s.word();
  const Label outer = s.label(), inner = s.label();
  const Block turn{{Compute{n, Operator::add, n, 1}},
                   {Compute{done, Operator::equal, n, 5}},
                   {If{done, {{Leave{outer}}}, {{Leave{inner}}}}},
                   {Fail{}}};
  CHECK(outcome_of(s.entry({n}, {{Copy{n, 0}}, {Loop{outer, {{Scope{inner, turn}}}}}})) == Words{5});
}

TEST_CASE("Calls pass words, lists and pools by value, and globals last one trial") {
  Sketch s;
  const VariableId calls = s.word(Lifetime::global), log = s.list(Lifetime::global), heap = s.pool(Lifetime::global);
  const VariableId n = s.word(), items = s.list(), dice = s.pool(), count = s.word();
  const FunctionId f = s.function({n, items, dice}, {count, items},
                                  {{Compute{calls, Operator::add, calls, 1}},
                                   {Copy{count, calls}},
                                   {Append{items, n}},
                                   {Append{log, n}},
                                   {JoinPools{heap, dice, heap}}});
  const VariableId mine = s.list(), theirs = s.list(), ones = s.pool(), x = s.word();
  CHECK(outcome_of(s.entry({x, mine, theirs, log, heap}, {{MakeList{mine, {1}}},
                                                          {pool_of(ones, 1, 1)},
                                                          {Call{f, {7, mine, ones}, {x, theirs}}},
                                                          {Call{f, {8, theirs, ones}, {x, theirs}}}})) ==
        Words{2, 1, 1, 3, 1, 7, 8, 2, 7, 8, 2, 1, 1});
}

TEST_CASE("A Fail within a call reports its operands") {
  Sketch s;
  const VariableId n = s.word();
  const FunctionId f = s.function({n}, {}, {{Fail{{n, s.constant({8, 9})}}, here}});
  const Fault fault = fault_of(s.entry({}, {{Call{f, {5}}}}));
  CHECK(fault.kind == Kind::failed);
  CHECK(fault.site == here);
  CHECK(fault.words == Words{5, 2, 8, 9});
}

TEST_CASE("Loops, calls, dice and copies all spend steps") {
  Sketch s;
  const Limits limits{.steps = 10'000};
  const VariableId p = s.pool(), a = s.list();
  const Fault endless = fault_of(s.entry({}, {{Loop{s.label()}, here}}), limits);
  CHECK(endless.kind == Kind::too_many_steps);
  CHECK(endless.site == here);
  CHECK(fault_of(s.entry({}, {{pool_of(p, 20'000, 6)}}), limits).kind == Kind::too_many_steps);
  CHECK(fault_of(s.entry({}, {{Copy{a, s.constant(Words(100'000))}}}), limits).kind == Kind::too_many_steps);

  FunctionId doubling = s.function({}, {}, {});
  for (int depth = 0; depth < 60; ++depth) {
    doubling = s.function({}, {}, {{Call{doubling}}, {Call{doubling}}});
  }
  CHECK(fault_of(s.entry({}, {{Call{doubling}}}), limits).kind == Kind::too_many_steps);
}

TEST_CASE("Blocks may nest deep") {
  Sketch s;
  const VariableId x = s.word();
  Block nested{{Copy{x, 2}}};
  for (int depth = 0; depth < 2000; ++depth) {
    If outer{x, std::exchange(nested, {})};
    nested.push_back({std::move(outer)});
  }
  nested.insert(nested.begin(), {sum_of(x, 1, 6)});
  s.entry({x}, std::move(nested));
  CHECK(outcome_of(s.program) == Words{2});
}

TEST_CASE("Programs too large to optimise give the same answers") {
  const Word size = GENERATE(12'000, 42'000);
  Sketch s;
  const VariableId x = s.word(Lifetime::global), die = s.word();
  Block body(static_cast<std::size_t>(size), {Compute{x, Operator::add, x, 1, false}});
  body.push_back({sum_of(die, 2, 2)});
  const sample::Samples samples = on_both(s.entry({x, die}, body), 100);
  REQUIRE(samples.outcomes.size() == 3);
  CHECK(samples.outcomes[0].outcome == Words{size, 2});
}

TEST_CASE("A vast program is left to the interpreter") {
  Sketch s;
  const VariableId x = s.word();
  const jit::Compiled compiled = jit::compile(s.entry({x}, Block(300'000, {Copy{x, 1}})), {});
  CHECK(compiled.engine == nullptr);
  CHECK_THAT(compiled.refusal, Catch::Contains("too large"));
}

TEST_CASE("A word may be written once and read where only its condition shows that it was") {
  Sketch s;
  const VariableId coin = s.word(), once = s.word(), x = s.word();
  require_fit(s.entry({x}, {{sum_of(coin, 1, 2)},
                            {Compute{coin, Operator::subtract, coin, 1}},
                            {If{coin, {{Compute{once, Operator::add, coin, 4}}}}},
                            {If{coin, {{Copy{x, once}}}, {{Copy{x, 0}}}}}}),
              {{{0}, 1}, {{5}, 1}});
}

}  // namespace
}  // namespace drillbook::tests
