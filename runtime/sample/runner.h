// A machine together with its dice: all that one thread needs to run trials, whether interpreted or compiled.
#pragma once

#include <optional>

#include "runtime/sample/draw_plan.h"
#include "runtime/sample/machine.h"
#include "runtime/sample/roller.h"
#include "runtime/sample/tables.h"

namespace drillbook::sample {

/// What all the threads of an engine share.
struct Prepared {
  explicit Prepared(const ir::Program& program) : code(flatten(program)), draws(plan_draws(code)) {}

  const Code code;
  const DrawPlans draws;
};

struct Runner {
  Runner(const Prepared& prepared, const Limits& limits)
      : prepared(prepared), machine(prepared.code, limits), roller(machine), tables(prepared.draws) {}
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void set_inputs(const Words& inputs) {
    const ir::Program& program = *prepared.code.program;
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      machine.words[slot_of(program[program.entry].parameters[input])] = inputs[input];
    }
  }

  /// Does the draw at which the machine has paused, in the way planned, from the roller's stream.
  std::optional<Fault> draw() {
    const Op& op = machine.op();
    const DrawPlan& plan = prepared.draws.plans[op.target];
    if (plan.method == DrawPlan::Method::lone_die) {
      const auto sides = static_cast<std::uint64_t>(machine.words[op.b]);
      machine.words[op.to] = static_cast<ir::Word>(roller.stream.below(sides)) + 1;
      return std::nullopt;
    }
    if (plan.method == DrawPlan::Method::table && tables.draw(plan, machine, roller.stream)) {
      return std::nullopt;
    }
    return roller.draw();
  }

  const Prepared& prepared;
  Machine machine;
  Roller roller;
  Tables tables;
};

}  // namespace drillbook::sample
