// Compiled code copies lists by itself, and checks a position once for lists that are always as long as each other.
#include <catch2/catch.hpp>

#include <numeric>
#include <utility>
#include <vector>

#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

constexpr Site suspect{7};

TEST_CASE("Lists that grow together are read and written up to their length, and no further") {
  Sketch s;
  const VariableId a = s.list(Lifetime::global), b = s.list(Lifetime::global), i = s.word(), x = s.word(), n = s.word();
  const auto reading = [&](Word position) -> const Program& {
    return s.entry({x, n}, {{Count{s.label(), i, 1, 3, {{Append{a, 0}}, {Append{b, i}}}}},
                            {Set{a, 2, 9}},
                            {Length{n, b}},
                            {Get{x, b, position}, suspect}});
  };
  CHECK(outcome_of(reading(2)) == Words{3, 3});
  CHECK(fault_of(reading(3)).site == suspect);
}

TEST_CASE("A list that only seems to grow with another is checked by its own length") {
  Sketch s;
  const VariableId a = s.list(Lifetime::global), b = s.list(Lifetime::global), x = s.word();
  const Instruction grow_a{Append{a, 1}}, grow_b{Append{b, 1}}, read_b{Get{x, b, 0}, suspect};
  const Label skip = s.label();
  const FunctionId peek = s.function({}, {}, {{Get{s.word(), b, 0}, suspect}});
  for (const Block& body : std::vector<Block>{
           {grow_a, read_b, grow_b},
           {grow_a, {Call{peek, {}, {}}}, grow_b},
           {grow_a, {If{0, {grow_b}, {}}}, read_b},
           {{If{1, {grow_a}, {grow_b}}}, read_b},
           {{Scope{skip, {grow_a, {If{1, {{Leave{skip}}}, {}}}, grow_b}}}, read_b},
           {grow_a, grow_b, {MakeList{b}}, read_b},
           {{Copy{a, s.constant({1})}}, {Copy{b, s.constant({})}}, read_b},
           {grow_a, grow_b, {Slice{a, a, 0, 1}}, {Slice{b, b, 0, 0}}, read_b},
       }) {
    const Fault fault = fault_of(s.entry({}, body));
    CHECK(fault.kind == Kind::outside_list);
    CHECK(fault.site == suspect);
  }
}

TEST_CASE("Copies into a list that already has room are whole, whatever their length") {
  const Word length = GENERATE(0, 1, 8, 9, 33);
  Words items(static_cast<std::size_t>(length));
  std::iota(items.begin(), items.end(), 10);
  Sketch s;
  const VariableId a = s.list(), b = s.list();
  Words expected{length};
  expected.insert(expected.end(), items.begin() + length / 2, items.end());
  expected.insert(expected.end(), items.begin(), items.begin() + length / 2);
  const Instruction make_room{Copy{b, s.constant(Words(100))}};
  CHECK(outcome_of(s.entry({b}, {make_room,
                                 {Copy{a, s.constant(items)}},
                                 {Copy{b, a}},
                                 {Append{b, b}},
                                 {Slice{b, b, length / 2, length / 2 + length}}})) == expected);
}

TEST_CASE("A list that is copied keeps its items for as long as anything can read them") {
  Sketch s;
  const VariableId made = s.list(), a = s.list(), b = s.list(), c = s.list(), all = s.list(), i = s.word();
  const VariableId kept = s.list(Lifetime::global), lent = s.list(), fetched = s.list();
  const FunctionId twice = s.function({}, {made, made}, {{MakeList{made, {1, 2}}}});
  const FunctionId echo = s.function({lent}, {lent}, {});
  const FunctionId fetch = s.function({}, {fetched}, {{Copy{fetched, kept}}});
  const auto gathered = [&](Block body) {
    body.insert(body.begin(), {{MakeList{all}}, {MakeList{a, {1, 2}}}});
    return outcome_of(s.entry({all}, std::move(body)));
  };
  const Instruction add_a{Append{all, a}}, add_b{Append{all, b}}, add_c{Append{all, c}};
  const Words both{4, 1, 2, 1, 2};
  CHECK(gathered({{Copy{b, a}}, {Copy{c, a}}, add_b, add_c}) == both);
  CHECK(gathered({{Count{s.label(), i, 1, 2, {{Copy{b, a}}, add_b}}}}) == both);
  CHECK(gathered({{Call{twice, {}, {b, c}}}, add_b, add_c}) == both);
  CHECK(gathered({{Count{s.label(), i, 1, 2, {{Call{echo, {a}, {b}}}, add_b}}}}) == both);
  CHECK(gathered({{Copy{kept, a}}, {Copy{b, kept}}, add_b, {Call{fetch, {}, {c}}}, add_c}) == both);
  CHECK(gathered({add_a, add_a, {Copy{b, all}}}) == both);
  CHECK(gathered({add_a, {Copy{b, a}}, {Set{a, 0, 7}}, add_b}) == both);
}

TEST_CASE("Copying spends a step for every eight items, in a called function too") {
  Sketch s;
  const VariableId a = s.list(Lifetime::global), b = s.list(Lifetime::global);
  const FunctionId copy = s.function({}, {}, {{Copy{b, a}}, {Copy{b, a}, suspect}});
  const Program& program = s.entry({}, {{Copy{a, s.constant(Words(800))}}, {Call{copy, {}, {}}}});
  // Three copies of 100 steps, and 1 + 11 / 6 for a call of two copies and a return.
  CHECK(outcome_of(program, {.steps = 302}).empty());
  const Fault fault = fault_of(program, {.steps = 301});
  CHECK(fault.kind == Kind::too_many_steps);
  CHECK(fault.site == suspect);
}

}  // namespace
}  // namespace drillbook::tests
