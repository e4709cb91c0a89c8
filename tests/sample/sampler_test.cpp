#include <catch2/catch.hpp>

#include "compiler/jit/jit.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

using sample::Samples;

std::unique_ptr<sample::Engine> either_engine(const Program& program, const Limits& limits = {}) {
  return GENERATE(false, true) ? jit::compile(program, limits).engine : sample::interpreting_engine(program, limits);
}

/// Two units of three stands, with three hits and three dice a stand, hit on 4+ and save on 5+, to the death.
/// Gives whether the first alone is left.
const Program& duel(Sketch& s) {
  const VariableId first = s.word(), second = s.word(), dealt = s.word(), taken = s.word(), x = s.word();
  const Label fight = s.label();
  const auto blow = [&](VariableId striker, VariableId hits) {
    const Draw draw{.steps = {roll(x, 6), {StepKind::chain, 0, 6, at_least(4)}}, .totals = {{hits, within(1, 4)}}};
    return Instruction{Scope{s.label(),
                             {{Compute{x, Operator::add, striker, 2}},
                              {Compute{x, Operator::floor_divide, x, 3}},
                              {Compute{x, Operator::multiply, x, 3}},
                              {draw}}}};
  };
  return s.entry({x}, {{Copy{first, 9}},
                       {Copy{second, 9}},
                       {Loop{fight,
                             {blow(first, dealt),
                              blow(second, taken),
                              {Compute{first, Operator::subtract, first, taken}},
                              {Compute{second, Operator::subtract, second, dealt}},
                              {Compute{x, Operator::minimum, first, second}},
                              {Compute{x, Operator::less_equal, x, 0}},
                              {If{x, {{Leave{fight}}}}}}}},
                       {Compute{x, Operator::less, 0, first}}});
}

TEST_CASE("A duel comes out as dynamic programming says") {
  Sketch s;
  require_fit(duel(s), {{{0}, 1 - 0.463713465546}, {{1}, 0.463713465546}});
}

TEST_CASE("Counts depend on the seed and not on the threads") {
  Sketch s;
  const auto engine = either_engine(duel(s));
  const Samples alone = run_trials(*engine, {50'001, 3, 1});
  CHECK(alone.trials == 50'001);
  for (const unsigned threads : {0U, 2U, 3U, 7U}) {
    CHECK(run_trials(*engine, {50'001, 3, threads}).outcomes == alone.outcomes);
  }
  CHECK(run_trials(*engine, {50'001, 4, 1}).outcomes != alone.outcomes);
  CHECK(run_trials(*engine, {0, 3, 2}).outcomes.empty());
}

TEST_CASE("No count is lost among very many outcomes") {
  Sketch s;
  const VariableId x = s.word(), y = s.word();
  const Samples samples = on_both(s.entry({x, y}, {{sum_of(x, 1, 300)}, {sum_of(y, 1, 300)}}), 100'000);
  std::uint64_t sum = 0;
  for (const sample::Counted& counted : samples.outcomes) {
    sum += counted.count;
  }
  CHECK(sum == 100'000);
}

TEST_CASE("The fault reported is that of the lowest trial") {
  Sketch s;
  const VariableId x = s.word();
  s.entry({}, {{sum_of(x, 1, 5000)}, {Compute{x, Operator::equal, x, 1}}, {If{x, {{Fail{}}}}}});
  sample::Interpreter interpreter(s.program, {});
  std::uint64_t lowest = 0;
  while (!interpreter.run({.seed = 5, .trial = lowest}).fault) {
    ++lowest;
  }
  const auto engine = either_engine(s.program);
  for (const unsigned threads : {1U, 2U, 7U}) {
    CHECK(run_trials(*engine, {UINT64_MAX, 5, threads}).faulting_trial == lowest);
  }
}

TEST_CASE("Both engines run out of steps on just the same trials") {
  Sketch s;
  const VariableId n = s.word(), i = s.word(), p = s.pool(), a = s.list();
  const FunctionId f = s.function({}, {}, {{pool_of(p, 9, 6)}, {SortPool{a, p}}});
  s.entry({n}, {{sum_of(n, 3, 6)}, {Count{s.label(), i, 1, n, {{Call{f}}}}}});
  int faults = 0;
  for (std::int64_t steps = 150; steps < 400; steps += 23) {
    faults += on_both(s.program, 200, {.steps = steps}).fault ? 1 : 0;
  }
  CHECK(faults > 0);
  CHECK(faults < 11);
}

TEST_CASE("A job reports progress, and can be stopped") {
  Sketch s;
  std::atomic<bool> stop = false;
  const auto stop_soon = [&](std::uint64_t done) { stop = done > 1000; };
  const Samples samples = run_trials(*either_engine(duel(s)), {UINT64_MAX, 1, 2, stop_soon, &stop});
  CHECK(samples.fault.value().kind == Kind::interrupted);
  CHECK(samples.trials > 1000);
  CHECK(samples.outcomes[0].count + samples.outcomes[1].count == samples.trials);
}

TEST_CASE("Too many different outcomes end a job") {
  Sketch s;
  const VariableId x = s.word();
  s.entry({x}, {{sum_of(x, 1, largest_word)}});
  const Samples samples = run_trials(*either_engine(s.program, {.solver_bytes = 1 << 20}), {UINT64_MAX, 1, 2});
  CHECK(samples.fault.value().kind == Kind::too_much_memory);
  CHECK(!samples.faulting_trial);
}

TEST_CASE("The lists of one trial are bounded together, whatever earlier trials left behind") {
  Sketch s;
  const Limits room_for_one{.solver_bytes = 50'000};
  const VariableId a = s.list(), b = s.list(), coin = s.word(), large = s.constant(Words(1000));
  CHECK(fault_of(s.entry({}, {{Copy{a, large}}, {Copy{b, large}}}), room_for_one).kind == Kind::too_much_memory);
  s.entry({}, {{sum_of(coin, 1, 2)},
               {Compute{coin, Operator::equal, coin, 1}},
               {If{coin, {{Copy{a, large}}}, {{Copy{b, large}}}}}});
  CHECK(on_both(s.program, 50, room_for_one).trials == 50);
}

}  // namespace
}  // namespace drillbook::tests
