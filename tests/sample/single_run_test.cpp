#include <catch2/catch.hpp>

#include "compiler/jit/jit.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

using sample::Interpreter;
using sample::RunResult;
using Fraction = ComputeFraction::Kind;

struct Diary final : sample::Listener {
  void note(Site /*site*/, const Words& words) override { notes.push_back(words); }
  void dice(const sample::DiceEvent& event) override {
    rolled.assign(event.rolled.begin(), event.rolled.end());
    removed.assign(event.removed.begin(), event.removed.end());
  }

  std::vector<Words> notes;
  Words rolled;  // These two are of the last step.
  Words removed;
};

TEST_CASE("Each step does to 2, 6, 1, 5 what the IR says, and tells a listener") {
  const Scoring not_3_to_5{Scoring::Kind::outside, {3, 5}};
  const auto [step, rolled, removed, sorted] = GENERATE_COPY(table<Step, Words, Words, Words>({
      {{StepKind::chain, 0, 8, at_least(5)}, {7, 8}, {}, {8, 7}},
      {{StepKind::reroll, 9, 0, within(1, 2)}, {4, 1}, {1, 2}, {6, 5, 4, 1}},
      {{StepKind::reroll, 1, 0, within(1, 2)}, {6}, {1}, {6, 6, 5, 2}},
      {{StepKind::reroll, -1, 0, within(1, 2)}, {}, {}, {6, 5, 2, 1}},
      {{StepKind::drop, 2, 0, not_3_to_5}, {}, {1, 2}, {6, 5}},
      {{StepKind::explode, 2, 0, at_least(5)}, {6, 3, 5}, {}, {6, 6, 5, 5, 3, 2, 1}},
      {{StepKind::compound, 2, 0, at_least(5)}, {6, 6, 1}, {}, {17, 7, 2, 1}},
      {{StepKind::highest, 1}, {}, {1, 2, 5}, {6}},
      {{StepKind::highest, 9}, {}, {}, {6, 5, 2, 1}},
      {{StepKind::lowest, 3}, {}, {6}, {5, 2, 1}},
      {{StepKind::lowest, -1}, {}, {1, 2, 5, 6}, {}},
  }));
  Sketch s;
  const VariableId p = s.pool(), faces = s.list();
  s.entry({faces}, {{pool_of(p, 4, 6)}, {Draw{p, {step}, p}}, {SortPool{faces, p}}});
  Words script{2, 6, 1, 5};
  script.insert(script.end(), rolled.begin(), rolled.end());
  Diary diary;
  const RunResult result = Interpreter(s.program, {}).run({.script = script, .listener = &diary});
  REQUIRE(!result.fault);
  CHECK(Words(result.outcome.begin() + 1, result.outcome.end()) == sorted);
  CHECK(diary.rolled == rolled);
  CHECK(diary.removed == removed);
  on_both(s.program, 1000);
}

TEST_CASE("A listener hears notes and dice without changing the trial") {
  Sketch s;
  const VariableId p = s.pool(), x = s.word(), y = s.word();
  s.entry({x, p, y}, {{sum_of(y, 3, 6)}, {pool_of(p, 2, 20)}, {sum_of(x, 1, 100)}, {Note{{x, p, y}}}});
  Diary diary;
  const RunResult result = Interpreter(s.program, {}).run({.seed = 7, .listener = &diary});
  CHECK(result.outcome == on_both(s.program, 1).outcomes[0].outcome);
  CHECK(diary.notes == std::vector<Words>{result.outcome});
  CHECK(diary.rolled == Words{result.outcome[0]});
}

TEST_CASE("Scripted dice must be all there, all used and on the die") {
  Sketch s;
  s.program.custom_dice = {{0, 0, 9}};
  const VariableId x = s.word(), y = s.word();
  Interpreter interpreter(s.entry({x, y}, {{sum_of(x, 2, 6)}, {sum_of(y, 1, -1)}}), {});
  const auto [script, kind, words] = GENERATE(table<Words, Kind, Words>({
      {{}, Kind::dice_missing, {6}},
      {{1, 2}, Kind::dice_missing, {-1}},
      {{1, 2, 9, 4, 5}, Kind::dice_left_over, {4, 5}},
      {{1, 7, 9}, Kind::face_impossible, {7, 6}},
      {{0, 1, 9}, Kind::face_impossible, {0, 6}},
      {{1, 2, 3}, Kind::face_impossible, {3, -1}},
  }));
  const Fault fault = interpreter.run({.script = script}).fault.value();
  CHECK(fault.kind == kind);
  CHECK(fault.words == words);
  CHECK(interpreter.run({.script = Words{6, 4, 0}}).outcome == Words{10, 0});
}

TEST_CASE("A program may script its own dice, though not for the JIT") {
  Sketch s;
  const VariableId x = s.word();
  s.entry({x}, {{ScriptDice{{3, 4}}}, {sum_of(x, 2, 6)}});
  CHECK(Interpreter(s.program, {}).run().outcome == Words{7});
  CHECK(jit::compile(s.program, {}).engine == nullptr);

  s.entry({x}, {{ScriptDice{{3, 4}}, Site{5}}, {sum_of(x, 1, 6)}, {ScriptDice{{1}}, Site{6}}});
  const Fault fault = Interpreter(s.program, {}).run().fault.value();
  CHECK(fault.kind == Kind::dice_left_over);
  CHECK(fault.site == Site{5});
}

TEST_CASE("A source decides every die, even of a fused draw") {
  struct LastSide final : sample::DiceSource {
    Word pick(Word sides) override { return sides - 1; }
  } source;
  Sketch s;
  s.program.custom_dice = {{8, -3}};
  const VariableId x = s.word(), y = s.word();
  s.entry({x, y}, {{sum_of(x, 30, 6)}, {sum_of(y, 2, -1)}});
  CHECK(Interpreter(s.program, {}).run({.source = &source}).outcome == Words{180, -6});
}

TEST_CASE("Fractions are exact, and equal ones share a handle") {
  sample::Fractions fractions;
  const auto run = [&](Fraction kind, Word numerator, Word denominator) {
    Sketch s;
    const VariableId a = s.word(), b = s.word();
    s.entry({a}, {{ComputeFraction{a, Fraction::make, 14, -4}},
                  {ComputeFraction{b, Fraction::make, numerator, denominator}},
                  {ComputeFraction{a, kind, a, b}}});
    return Interpreter(s.program, {}).run({.fractions = &fractions});
  };
  CHECK(fractions[run(Fraction::add, 1, 3).outcome[0]] == mpq_class(-19, 6));
  CHECK(fractions[run(Fraction::multiply, 1, 3).outcome[0]] == mpq_class(-7, 6));
  CHECK(run(Fraction::divide, 3, 1).outcome == run(Fraction::multiply, 1, 3).outcome);
  CHECK(run(Fraction::subtract, -7, 2).outcome == Words{0});
  CHECK(run(Fraction::compare, 1, 3).outcome == Words{-1});
  CHECK(run(Fraction::floor, 0, 1).outcome == Words{-4});
  CHECK(run(Fraction::numerator, 0, 1).outcome == Words{-7});
  CHECK(run(Fraction::denominator, 0, 1).outcome == Words{2});
  CHECK(run(Fraction::divide, 0, 1).fault.value().kind == Kind::division_by_zero);
  CHECK(run(Fraction::add, 1, 0).fault.value().kind == Kind::division_by_zero);
}

TEST_CASE("A fraction may outgrow a word, but not without end") {
  Sketch s;
  const VariableId a = s.word();
  const Instruction large{ComputeFraction{a, Fraction::make, largest_word, 1}};
  const Instruction square{ComputeFraction{a, Fraction::multiply, a, a}};
  s.entry({}, {large, square, {ComputeFraction{a, Fraction::floor, a}}});
  CHECK(Interpreter(s.program, {}).run().fault.value().kind == Kind::overflow);
  s.entry({}, {large, {Loop{s.label(), {square}}}});
  CHECK(Interpreter(s.program, {}).run().fault.value().kind == Kind::too_many_steps);
}

TEST_CASE("An Expectation asks the oracle, giving it the arguments and the globals") {
  Sketch s;
  const VariableId global = s.word(Lifetime::global), items = s.list(), top = s.word(), mean = s.word();
  const FunctionId f = s.function({items}, {top, top}, {{Copy{top, 1}}});
  Interpreter interpreter(s.entry({mean}, {{Copy{global, 4}}, {Expectation{mean, f, {s.constant({1, 2})}}}}), {});

  sample::Fractions fractions;
  const auto answer = [&](FunctionId asked, const std::vector<sample::Value>& arguments,
                          const sample::Globals& globals) {
    CHECK(asked == f);
    CHECK(arguments == std::vector<sample::Value>{Words{1, 2}});
    CHECK(globals == sample::Globals{{global, Word{4}}});
    return mpq_class(2, 3);
  };
  CHECK(fractions[interpreter.run({.fractions = &fractions, .oracle = answer}).outcome[0]] == mpq_class(2, 3));
  const auto refuse = [](auto&&...) { return Fault{Kind::never_ends}; };
  CHECK(interpreter.run({.oracle = refuse}).fault.value().kind == Kind::never_ends);
}

}  // namespace
}  // namespace drillbook::tests
