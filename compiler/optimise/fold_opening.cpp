#include "compiler/optimise/fold_opening.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "compiler/optimise/survey.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::optimiser {
namespace {

class Certainty {
 public:
  explicit Certainty(const Program& program) : program_(program), known_(program.functions.size()) {}

  bool of(const Instruction& instruction) {
    const std::vector<VariableId>& inputs = program_[program_.entry].parameters;
    bool is_certain = !is<Draw>(instruction) && !is<Choose>(instruction);
    for_each_variable_read(instruction, [&](VariableId variable) {
      is_certain = is_certain && std::find(inputs.begin(), inputs.end(), variable) == inputs.end();
    });
    for_each_block(instruction, [&](const Block& inner) { is_certain = is_certain && of(inner); });
    if (const auto* call = std::get_if<Call>(&instruction.op); call != nullptr && is_certain) {
      std::optional<bool>& known = known_[index(call->function)];
      if (!known) {
        known = of(program_[call->function].body);
      }
      return *known;
    }
    return is_certain;
  }

 private:
  bool of(const Block& block) {
    return std::all_of(block.begin(), block.end(), [&](const Instruction& instruction) { return of(instruction); });
  }

  const Program& program_;
  std::vector<std::optional<bool>> known_;
};

struct NoteTaker final : sample::Listener {
  void note(Site site, const Words& words) override { notes.push_back({Note{{words.begin(), words.end()}}, site}); }
  void dice(const sample::DiceEvent& /*event*/) override {}

  Block notes;
};

/// The globals, and the locals that the opening writes and the rest reads. A pool can only be empty as yet.
std::vector<VariableId> state_handed_on(const Program& program, const Block& opening, const Function& rest) {
  std::set<VariableId> read_later(rest.results.begin(), rest.results.end());
  for_each_instruction(rest.body, [&](const Instruction& instruction) {
    for_each_variable_read(instruction, [&](VariableId variable) { read_later.insert(variable); });
  });
  std::vector<VariableId> state;
  for_each_instruction(opening, [&](const Instruction& instruction) {
    for_each_write(instruction, [&](VariableId variable) {
      if (read_later.contains(variable)) {
        state.push_back(variable);
      }
    });
  });
  for (std::size_t i = 0; i < program.variables.size(); ++i) {
    if (program.variables[i].lifetime == Lifetime::global) {
      state.push_back(static_cast<VariableId>(i));
    }
  }
  sort_distinct(state);
  std::erase_if(state, [&](VariableId variable) { return program[variable].storage == Storage::pool; });
  return state;
}

void add_assignments(Program& program, const std::vector<VariableId>& state, const Words& words, Block& block) {
  auto next = words.begin();
  for (const VariableId variable : state) {
    const Word word = *next++;
    if (program[variable].storage == Storage::word) {
      block.push_back({Copy{variable, word}});
      continue;
    }
    const VariableId items = program.add_constant(Words(next, next + word));
    next += word;
    block.push_back({Copy{variable, items}});
  }
}

}  // namespace

void fold_opening(Program& program, const Limits& limits) {
  Certainty certainty(program);
  Function rest = program[program.entry];
  const auto first_uncertain = std::find_if_not(
      rest.body.begin(), rest.body.end(), [&](const Instruction& instruction) { return certainty.of(instruction); });
  Block opening(rest.body.begin(), first_uncertain);
  rest.body.erase(rest.body.begin(), first_uncertain);
  const std::vector<VariableId> state = state_handed_on(program, opening, rest);

  Function whole = std::exchange(program[program.entry], {rest.name, {}, state, std::move(opening)});
  NoteTaker taker;
  const sample::RunResult run = sample::Interpreter(program, limits).run({.listener = &taker});
  // A fault is left for the engines to meet, and report.
  if (run.fault) {
    program[program.entry] = std::move(whole);
    return;
  }
  add_assignments(program, state, run.outcome, taker.notes);
  rest.body.insert(rest.body.begin(), taker.notes.begin(), taker.notes.end());
  program[program.entry] = std::move(rest);
}

}  // namespace drillbook::optimiser
