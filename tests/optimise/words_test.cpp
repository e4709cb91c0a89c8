#include "compiler/optimise/range.h"
#include "tests/optimise/support.h"

namespace drillbook::testing {
namespace {

using enum Operator;

std::size_t count_checked(const Program& program) {
  const auto computes = all<Compute>(program);
  return static_cast<std::size_t>(std::count_if(computes.begin(), computes.end(), [](auto& c) { return c.checked; }));
}

TEST_CASE("An estimate holds every result, and is safe only if nothing faults") {
  const std::vector<Word> words{smallest_word, smallest_word + 1, -7, -2, -1, 0, 1, 2, 6, largest_word};
  std::vector<optimiser::Range> ranges;
  for (std::size_t low = 0; low < words.size(); ++low) {
    for (std::size_t high = low; high < words.size(); ++high) {
      ranges.push_back({words[low], words[high]});
    }
  }
  const auto op = GENERATE(add, subtract, multiply, floor_divide, floor_modulo, gcd, minimum, maximum, equal, not_equal,
                           less, less_equal);
  int wrong = 0;
  for (const auto left : ranges) {
    for (const auto right : ranges) {
      const auto estimate = optimiser::estimate(op, left, right);
      for (const Word a : words) {
        for (const Word b : words) {
          const auto result = left.contains(a) && right.contains(b) ? apply(op, a, b) : estimate.range.low;
          wrong += (result ? estimate.range.contains(*result) : !estimate.is_safe) ? 0 : 1;
        }
      }
    }
  }
  REQUIRE(wrong == 0);
}

TEST_CASE("Calls are inlined and folded, and unused functions go") {
  Sample s;
  const auto [x, y, result] = std::tuple(s.word(), s.word(), s.word());
  const FunctionId square = s.function({x}, {y}, {{Scope{Label{1}, {compute(y, x, multiply, x), leave(1)}}}});
  s.function({}, {}, {});
  s.entry({result}, {{Call{square, {3}, {result}}}, {Call{square, {result}, {result}}}});
  REQUIRE(print(s.optimised()) == "entry f0 f() -> (w0)\n  w0 = 81\n");
}

TEST_CASE("Notes go, and a decision takes its preference") {
  Sample s;
  const auto x = s.word();
  s.entry({x}, {{Note{{1}}}, {Choose{x, 0, 5, 2}}});
  REQUIRE(print(s.optimised()) == "entry f0 f() -> (w0)\n  w0 = 2\n");
}

TEST_CASE("Ranges clear checks and remove guards") {
  Sample s;
  const auto [x, low, y] = std::tuple(s.word(), s.word(), s.word());
  s.entry({y}, {die(x, 6), compute(low, x, less, 1), when(low, {{Fail{}}}), compute(y, 60, floor_divide, x),
                compute(y, y, maximum, 10)});
  const Program result = s.optimised();
  REQUIRE(size_of(result) == 2);
  REQUIRE(count_checked(result) == 0);
}

TEST_CASE("A loop's condition bounds what it adds up") {
  Sample s;
  const auto [wounds, stands, done, x] = std::tuple(s.word(), s.word(), s.word(), s.word());
  s.entry({wounds}, {copy(wounds, 0),
                     loop(1, {compute(stands, wounds, floor_divide, 3), compute(done, 3, less_equal, stands),
                              leave_when(done, 1), die(x, 3), increase(wounds, x)}),
                     compute(wounds, wounds, minimum, 11)});
  const Program result = s.optimised();
  REQUIRE(count_checked(result) == 0);
  REQUIRE(print(result).find("min") == std::string::npos);
}

TEST_CASE("Losses that are capped by what is left never leave less than nothing") {
  Sample s;
  const auto [stands, lost, done] = std::tuple(s.word(), s.word(), s.word());
  s.entry({stands},
          {copy(stands, 4),
           loop(1, {die(lost, 6), compute(lost, lost, minimum, stands), compute(stands, stands, subtract, lost),
                    die(done, 2), increase(done, -1), leave_when(done, 1)}),
           compute(done, stands, less, 0), when(done, {{Fail{}}})});
  REQUIRE(all<Fail>(s.optimised()).empty());
}

TEST_CASE("A ratio that is only rounded or compared is not cut down first") {
  Sample s;
  const auto [top, bottom, shared] = std::tuple(s.word(), s.word(), s.word());
  const auto [whole, rest, is_high] = std::tuple(s.word(), s.word(), s.word());
  s.entry({whole, rest, is_high},
          {die(top, 12), increase(top, -5), die(bottom, 6), compute(shared, top, gcd, bottom),
           compute(top, top, floor_divide, shared), compute(bottom, bottom, floor_divide, shared),
           compute(whole, top, floor_divide, bottom), compute(rest, top, floor_modulo, bottom),
           compute(rest, rest, not_equal, 0), compute(top, top, multiply, 2), compute(is_high, bottom, less, top)});
  REQUIRE(print(s.optimised()).find("gcd") == std::string::npos);
}

TEST_CASE("An unused loop goes if it is sure to end soon") {
  Sample s;
  const auto [left, x, done] = std::tuple(s.word(), s.word(), s.word());
  s.entry({}, {die(left, 3), loop(1, {compute(done, left, less, 1), leave_when(done, 1), die(x, 2),
                                      compute(left, left, subtract, x)})});
  REQUIRE(size_of(s.optimised()) == 0);
}

TEST_CASE("An unused count of rounds does not stay live") {
  Sample s;
  const auto [rounds, x, done] = std::tuple(s.word(), s.word(), s.word());
  s.entry({x},
          {copy(rounds, 0), loop(1, {increase(rounds, 1), die(x, 3), compute(done, 1, less, x), leave_when(done, 1)})});
  const Program result = s.optimised_unchecked();
  REQUIRE(all<Compute>(result).size() == 1);
  REQUIRE(std::get<Odds>(exact::solve<mpq_class>(result, {})) == Odds{{{2}, ratio(1, 2)}, {{3}, ratio(1, 2)}});
}

TEST_CASE("What is unused but may fault or never end stays") {
  Sample s;
  const auto [x, y, items] = std::tuple(s.word(), s.word(), s.list());
  const auto [rest, kind] = GENERATE_REF(table<Block, Fault::Kind>({
      {{compute(y, x, multiply, largest_word)}, Fault::Kind::overflow},
      {{increase(x, -1), compute(y, 1, floor_modulo, x)}, Fault::Kind::division_by_zero},
      {{{MakeList{items, {1, 2}}}, {Get{y, items, x}}}, Fault::Kind::outside_list},
      {{{MakeList{items, {1, 2}}}, {Set{items, x, 0}}}, Fault::Kind::outside_list},
      {{compute(x, x, multiply, 600'000), draw(y, {roll(x, 1)})}, Fault::Kind::too_many_dice},
      {{compute(y, x, equal, 1), loop(1, {leave_when(y, 1)})}, Fault::Kind::too_many_steps},
  }));
  Block body = rest;
  body.insert(body.begin(), die(x, 2));
  s.entry({}, body);
  REQUIRE(std::get<Fault>(exact::solve<double>(s.optimised_unchecked(), {.steps = 10'000})).kind == kind);
}

TEST_CASE("A small If becomes a select, unless an arm needs its condition to be safe") {
  Sample s;
  const auto [x, is_set, y] = std::tuple(s.word(), s.word(), s.word());
  const auto op = GENERATE(add, floor_divide);
  s.entry({y}, {die(x, 4), increase(x, -1), compute(is_set, 0, less, x),
                when(is_set, {compute(y, 12, op, x)}, {copy(y, 7)})});
  REQUIRE(all<If>(s.optimised()).size() == (op == add ? 0 : 1));
}

TEST_CASE("A repeated computation is shared") {
  Sample s;
  const auto [x, y, a, b] = std::tuple(s.word(), s.word(), s.word(), s.word());
  s.entry({a}, {die(x, 6), die(y, 6), compute(a, x, multiply, y), compute(b, y, multiply, x), increase(a, b)});
  REQUIRE(all<Compute>(s.optimised()).size() == 2);
}

TEST_CASE("Variables that swap places round a loop keep their values") {
  Sample s;
  const auto [a, b, spare, i, n] = std::tuple(s.word(), s.word(), s.word(), s.word(), s.word());
  s.entry({a, b}, {die(a, 2), copy(b, 5), die(n, 3), count(1, i, n, {copy(spare, a), copy(a, b), copy(b, spare)})});
  s.optimised();
}

TEST_CASE("A local that only an earlier trip wrote is carried round") {
  Sample s;
  const auto [last, sum, i, later] = std::tuple(s.word(), s.word(), s.word(), s.word());
  s.entry({sum}, {copy(sum, 0),
                  count(1, i, 200, {compute(later, 1, less, i), when(later, {increase(sum, last)}), copy(last, i)})});
  REQUIRE(s.odds() == Odds{{{199 * 200 / 2}, 1}});
  s.optimised();
}

}  // namespace
}  // namespace drillbook::testing
