#include "runtime/ir/verify.h"

#include <catch2/catch.hpp>

#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

void check_defect(const Program& program, const std::string& wanted) {
  CHECK_THAT(verify(program).value_or("no defect"), Catch::Contains(wanted));
}

TEST_CASE("The verifier finds each defect of an instruction") {
  Sketch s;
  const VariableId x = s.word(), a = s.list(), p = s.pool(), theirs = s.word(), global = s.word(Lifetime::global);
  const FunctionId f = s.function({theirs}, {theirs, global}, {});
  const FunctionId nothing = s.function({}, {}, {});
  const Label label = s.label();
  const auto scored = [&](const Scoring& scoring) { return Draw{.input = p, .totals = {{x, scoring}}}; };
  const std::vector<std::pair<Instruction, std::string>> cases{
      {{Copy{x, VariableId{99}}, Site{3}}, "no such variable, in function entry at site 3"},
      {{Copy{a, 1}}, "a literal is not a list"},
      {{Compute{x, Operator::add, a, 1}}, "variable 1 is not a word"},
      {{SortPool{a, a}}, "variable 1 is not a pool"},
      {{Append{a, p}}, "a pool is appended"},
      {{Set{s.constant({1}), 0, 0}}, "a constant is written"},
      {{Copy{x, theirs}}, "local variable 3 belongs to entry"},
      {{Leave{label}}, "outside its label"},
      {{If{1, {{Scope{label}}, {Leave{label}}}}}, "outside its label"},
      {{Scope{label, {{Loop{label}}}}}, "a label is used twice"},
      {{Count{label, x, 1, 2, {{Copy{x, 0}}}}}, "a counter is written"},
      {{Call{FunctionId{9}}}, "no such function"},
      {{Call{f, {}, {x, x}}}, "wrong number of arguments"},
      {{Call{f, {1}, {x}}}, "wrong number of results"},
      {{Call{f, {a}, {x, x}}}, "is not a word"},
      {{Call{f, {1}, {global, x}}}, "yet to return"},
      {{Call{s.program.entry}}, "functions recurse"},
      {{Expectation{x, nothing}}, "a numerator and a denominator"},
      {{Draw{}}, "neither input nor steps"},
      {{Draw{.steps = {{StepKind::highest, 1}}}}, "must begin with"},
      {{Draw{p, {roll(1, 6)}}}, "must begin with"},
      {{sum_of(x, 1, -1)}, "no such die"},
      {{scored({Scoring::Kind::within, {1}})}, "wrong number of operands"},
      {{scored({Scoring::Kind::listed, {1, 2}, {6, 6}})}, "lists a face twice"},
  };
  for (const auto& [instruction, defect] : cases) {
    check_defect(s.entry({}, {instruction}), defect);
  }
}

TEST_CASE("The verifier finds each defect of a declaration") {
  check_defect({}, "the entry is no function");
  Sketch s;
  const VariableId x = s.word();
  SECTION("entry") {
    s.program.functions[0].parameters = {s.program.add_variable(ir::Storage::list)};
    check_defect(s.program, "the entry takes more than words");
  }
  SECTION("repeated parameter") {
    s.function({x, x}, {}, {});
    check_defect(s.program, "a parameter is repeated");
  }
  SECTION("global parameter") {
    s.function({s.word(Lifetime::global)}, {}, {});
    check_defect(s.program, "a parameter is not local");
  }
  SECTION("constant") {
    s.word(Lifetime::constant);
    check_defect(s.program, "a constant is not a list");
  }
  SECTION("contents") {
    s.program.variables[0].contents = {1};
    check_defect(s.program, "has contents");
  }
  SECTION("die") {
    s.program.custom_dice.emplace_back();
    check_defect(s.program, "has no faces");
  }
}

}  // namespace
}  // namespace drillbook::tests
