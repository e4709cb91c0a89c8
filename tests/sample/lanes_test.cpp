// Vector lanes must give the interpreter's counts and faults, at each width that this CPU has.
#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdint>
#include <vector>

#include "compiler/jit/jit.h"
#include "runtime/ir/verify.h"
#include "tests/sample/same_samples.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

constexpr std::uint64_t lane_trials = 40'000;

struct LaneRun {
  sample::Samples samples;
  double share = 1;  // Of the trials, that stayed in lanes at the width where fewest did.
};

LaneRun in_lanes(const Program& program, const Limits& limits = {}, const std::vector<Words>& inputs = {{}}) {
  REQUIRE_THAT(verify(program).value_or(""), Catch::Equals(""));
  LaneRun run;
  const auto interpreter = sample::interpreting_engine(program, limits);
  for (const unsigned width : lane_widths()) {
    CAPTURE(width);
    const jit::Compiled compiled = jit::compile(program, limits, {.most_lanes = width, .lanes_at_once = true});
    REQUIRE_THAT(compiled.why_no_lanes, Catch::Equals(""));
    for (const Words& input : inputs) {
      const sample::Job job{.trials = lane_trials, .seed = 3, .threads = 1, .first_trial = 1ULL << 40, .inputs = input};
      run.samples = run_trials(*interpreter, job);
      require_same(run_trials(*compiled.engine, job), run.samples);
    }
    run.share = std::min(run.share, static_cast<double>(compiled.engine->trials_in_lanes()) /
                                        static_cast<double>(lane_trials * inputs.size()));
  }
  return run;
}

/// Rolls `dice` a turn until `goal` of them have shown a 5 or 6, and counts the turns.
const Program& race_to(Sketch& s, Operand dice, Operand goal) {
  const VariableId turns = s.word(Lifetime::global);
  const VariableId hits = s.word(Lifetime::global);
  const VariableId done = s.word();
  const VariableId fresh = s.word();
  const VariableId result = s.word();
  const Label loop = s.label();
  return s.entry({result}, {{Loop{loop,
                                  {{Compute{done, Operator::less_equal, goal, hits}},
                                   {If{done, {{Leave{loop}}}}},
                                   {Draw{.steps = {roll(dice, 6)}, .totals = {{fresh, at_least(5)}}}},
                                   {Compute{hits, Operator::add, hits, fresh}},
                                   {Compute{turns, Operator::add, turns, 1}}}}},
                            {Copy{result, turns}}});
}

#define NEEDS_LANES()                          \
  if (jit::widest_lanes() == 0) {              \
    WARN("Skipped: this CPU has no vectors."); \
    return;                                    \
  }

TEST_CASE("Lanes do every operator, and leave large words and faults to scalar code") {
  NEEDS_LANES()
  const auto op = static_cast<Operator>(GENERATE(range(0, static_cast<int>(Operator::both))));
  CAPTURE(op);
  const Words small{-46'341, -1000, -7, -3, -1, 1, 2, 3, 6, 255, 32'767};
  const Words edges{-(Word{1} << 31), -(1 << 23),    1 - (1 << 23), -3,           1, 7,
                    46'341,           (1 << 23) - 1, 1 << 23,       Word{1} << 31};
  const Words faulting{smallest_word, -1, 0, 5, largest_word};
  for (const Words& words : {small, edges, faulting}) {
    Sketch s;
    const VariableId list = s.constant(words);
    const std::vector<VariableId> results{s.word(), s.word(), s.word()};
    Block body;
    for (const VariableId operand : {results[0], results[1]}) {
      body.push_back({sum_of(operand, 1, std::ssize(words))});
      body.push_back({Compute{operand, Operator::subtract, operand, 1}});
      body.push_back({Get{operand, list, operand}});
    }
    body.push_back({Compute{results[2], op, results[0], results[1]}});
    const LaneRun run = in_lanes(s.entry(results, body));
    CHECK((words != small || run.share > 0.7));
    for (const auto& [outcome, count] : run.samples.outcomes) {
      REQUIRE(apply(op, outcome[0], outcome[1]) == outcome[2]);
    }
  }
}

TEST_CASE("Lanes divide by constants") {
  NEEDS_LANES()
  const Word lowest = GENERATE(0, -20'000, 8'360'000);
  Sketch s;
  std::vector<VariableId> results{s.word()};
  Block body{{sum_of(results[0], 1, 32'766)}, {Compute{results[0], Operator::add, results[0], lowest}}};
  for (const Word divisor : {1, 3, 4, 7, 1000, 32'765, -3}) {
    for (const Operator op : {Operator::floor_divide, Operator::floor_modulo}) {
      body.push_back({Compute{results.emplace_back(s.word()), op, results[0], divisor}});
    }
  }
  CHECK(in_lanes(s.entry(results, body)).share > 0.7);
}

TEST_CASE("Lanes take a sweep's inputs") {
  NEEDS_LANES()
  Sketch s;
  const std::vector<VariableId> inputs{s.word(), s.word()};
  s.program.functions[0].parameters = inputs;
  const Program& program = race_to(s, inputs[0], inputs[1]);
  CHECK(in_lanes(program, {}, {{2, 5}, {9, 12}, {40, 30}, {1, 0}}).share > 0.8);
  CHECK(in_lanes(program, {}, {{3, -(Word{1} << 32) + 5}}).share == 0);
}

TEST_CASE("Lanes run out of steps at the interpreter's trial") {
  NEEDS_LANES()
  Sketch s;
  const Program& program = race_to(s, 1, 2);
  const LaneRun tight = in_lanes(program, {.steps = 80});
  REQUIRE(tight.samples.fault);
  CHECK(tight.samples.fault->kind == Kind::too_many_steps);
  CHECK(tight.share > 0);
  const LaneRun enough = in_lanes(program, {.steps = 400});
  CHECK_FALSE(enough.samples.fault);
  CHECK(enough.share > 0.8);
}

TEST_CASE("Lanes report the first trial that fails or never ends") {
  NEEDS_LANES()
  Sketch s;
  const VariableId face = s.word();
  const VariableId is_rare = s.word();
  const Instruction trouble = GENERATE(false, true) ? Instruction{Loop{s.label(), {}}} : Instruction{Fail{{face}}};
  const LaneRun run = in_lanes(
      s.entry({face}, {{sum_of(face, 1, 5000)}, {Compute{is_rare, Operator::less, face, 3}}, {If{is_rare, {trouble}}}}),
      {.steps = 1'000'000});
  CHECK(run.samples.fault);
  CHECK(run.share > 0);
}

TEST_CASE("Lanes follow nested loops, calls, short lists and draws of several totals") {
  NEEDS_LANES()
  Sketch s;
  const VariableId dice = s.word();
  const VariableId sum = s.word();
  const VariableId sixes = s.word();
  const FunctionId volley =
      s.function({dice}, {sum, sixes}, {{Draw{.steps = {roll(dice, 6)}, .totals = {{sum}, {sixes, at_least(6)}}}}});
  const VariableId turns = s.word();
  const VariableId turn = s.word();
  const VariableId shot = s.word();
  const VariableId score = s.word();
  const VariableId lucky = s.word();
  const VariableId size = s.word();
  const VariableId kept = s.list();
  const VariableId twice = s.list();
  const Label outer = s.label();
  const Block shoot{{Call{volley, {shot}, {score, lucky}}},
                    {If{lucky, {{Append{kept, score}}}, {{Set{kept, 0, shot}}}}},
                    {Compute{lucky, Operator::less, 1, lucky}},
                    {If{lucky, {{Leave{outer}}}}}};
  const LaneRun run =
      in_lanes(s.entry({twice, score}, {{sum_of(turns, 1, 4)},
                                        {MakeList{kept, {turns}}},
                                        {Count{outer, turn, 2, turns, {{Count{s.label(), shot, 1, turn, shoot}}}}},
                                        {Copy{twice, kept}},
                                        {Append{twice, kept}},
                                        {Length{size, twice}},
                                        {sum_of(score, 1, 2)},
                                        {Compute{size, Operator::subtract, size, score}},
                                        {Get{score, twice, size}}}));
  CHECK(run.share > 0.7);
  CHECK(run.share < 0.99);  // Some lists grow too long.
}

TEST_CASE("Lanes slice lists") {
  NEEDS_LANES()
  const Word last_end = GENERATE(5, 6);
  Sketch s;
  const VariableId list = s.list();
  const VariableId begin = s.word();
  const VariableId end = s.word();
  const LaneRun run = in_lanes(s.entry({list, begin, end}, {{sum_of(begin, 1, 4)},
                                                            {Compute{begin, Operator::subtract, begin, 1}},
                                                            {sum_of(end, 1, 3)},
                                                            {Compute{end, Operator::add, end, last_end - 3}},
                                                            {MakeList{list, {10, 11, 12, 13, 14}}},
                                                            {Slice{list, list, begin, end}}}));
  CHECK(run.samples.fault.has_value() == (last_end == 6));
  CHECK((last_end == 6 || (run.share > 0.7 && run.samples.outcomes.size() == 12)));
}

TEST_CASE("Lanes make room for a long list, but not as an outcome") {
  NEEDS_LANES()
  const Word length = GENERATE(9, 40);
  Sketch s;
  const VariableId wounds = s.list();
  const VariableId ending = s.list();
  const VariableId place = s.word();
  const VariableId item = s.word();
  const VariableId cut = s.word();
  Block body{{MakeList{wounds, {}}}};
  for (Word i = 0; i < length; ++i) {
    body.push_back({Append{wounds, i % 3}});
  }
  body.push_back({Count{s.label(),
                        s.word(),
                        1,
                        5,
                        {{sum_of(place, 1, length - 1)},
                         {Get{item, wounds, place}},
                         {Compute{item, Operator::add, item, 1}},
                         {Set{wounds, place, item}}}}});
  // One ending in eight has eight items.
  body.push_back({sum_of(cut, 1, 8)});
  body.push_back({Compute{cut, Operator::subtract, length, cut}});
  body.push_back({Slice{ending, wounds, cut, length}});
  const double share = in_lanes(s.entry({ending}, body)).share;
  CHECK(share == Approx(7.0 / 8).margin(0.02));
}

TEST_CASE("Lanes find the common divisor with a constant") {
  NEEDS_LANES()
  Sketch s;
  const VariableId word = s.word();
  const LaneRun run = in_lanes(s.entry({word}, {{sum_of(word, 1, 600)},
                                                {Compute{word, Operator::subtract, word, 300}},
                                                {Compute{word, Operator::gcd, word, 100}}}));
  CHECK(run.samples.outcomes.size() == 9);  // The divisors of 100.
  CHECK(run.share > 0.9);
}

TEST_CASE("A short job gets no lanes, and nor does a large pool") {
  NEEDS_LANES()
  Sketch s;
  const jit::Compiled compiled = jit::compile(race_to(s, 2, 3), {}, {.expected_trials = 1000});
  CHECK(compiled.why_no_lanes.empty());
  run_trials(*compiled.engine, {.trials = 1000, .threads = 1});
  CHECK(compiled.engine->trials_in_lanes() == 0);

  Sketch pooled;
  const VariableId pool = pooled.pool();
  const VariableId faces = pooled.list();
  const Program& sorting = pooled.entry({faces}, {{pool_of(pool, 8, 6)}, {SortPool{faces, pool}}});
  CHECK_THAT(jit::compile(sorting, {}).why_no_lanes, Catch::StartsWith("dice are kept as a pool"));
  CHECK(jit::why_no_lanes(sorting, {}) == jit::compile(sorting, {}).why_no_lanes);
}

}  // namespace
}  // namespace drillbook::tests
