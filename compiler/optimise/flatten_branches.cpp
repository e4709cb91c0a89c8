#include <iterator>
#include <map>

#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

// Both arms will always run, which beats a branch on a die's face only while they are short.
constexpr std::size_t most_arithmetic = 10;
constexpr std::size_t longest_arm = 40;

class Flattener {
 public:
  explicit Flattener(Program& program) : program_(program), writes_(program.variables.size()) {
    for_each_in_program(program, [&](const Instruction& instruction) {
      for_each_write(instruction, [&](VariableId variable) { ++writes_[index(variable)]; });
    });
  }

  void flatten(Block& block) {
    Block flat;
    flat.reserve(block.size());
    for (Instruction& instruction : block) {
      for_each_block(instruction, [&](Block& inner) { flatten(inner); });
      auto* branch = std::get_if<If>(&instruction.op);
      if (branch != nullptr && can_flatten(*branch)) {
        const auto if_true = run_early(branch->then, flat);
        const auto if_false = run_early(branch->otherwise, flat);
        for (const auto& [variable, value] : if_true) {
          flat.push_back({Select{variable, branch->condition, value, if_false.at(variable)}, instruction.site});
          --writes_[index(variable)];
        }
      } else {
        flat.push_back(std::move(instruction));
      }
    }
    block = std::move(flat);
  }

 private:
  /// Whether it is a variable that paths write on their way to meeting.
  bool is_merged(VariableId variable) const { return writes_[index(variable)] > 1; }

  /// The merged variables that an arm writes, in order. Nothing if the arm cannot run early.
  std::optional<std::vector<VariableId>> merged_in(const Block& arm, std::size_t& arithmetic) const {
    std::vector<VariableId> merged;
    bool is_plain = arm.size() <= longest_arm;
    for (auto next = arm.begin(); next != arm.end() && is_plain; ++next) {
      is_plain = is<Copy>(*next) || can_run_early(*next);
      arithmetic += is<Copy>(*next) ? 0 : 1;
      for_each_variable_read(*next, [&](VariableId variable) {
        is_plain = is_plain && std::find(merged.begin(), merged.end(), variable) == merged.end();
      });
      for_each_write(*next, [&](VariableId variable) {
        is_plain =
            is_plain && program_[variable].storage == Storage::word && program_[variable].lifetime == Lifetime::local;
        if (is_merged(variable)) {
          merged.push_back(variable);
        }
      });
    }
    sort_distinct(merged);
    return is_plain ? std::optional(merged) : std::nullopt;
  }

  bool can_flatten(const If& branch) const {
    std::size_t arithmetic = 0;
    const auto merged = merged_in(branch.then, arithmetic);
    return merged && merged == merged_in(branch.otherwise, arithmetic) && arithmetic <= most_arithmetic;
  }

  /// Moves an arm's arithmetic out, and gives the values that it had for the merged variables.
  std::map<VariableId, Operand> run_early(Block& arm, Block& flat) {
    std::map<VariableId, Operand> values;
    for (Instruction& instruction : arm) {
      if (const auto* copy = std::get_if<Copy>(&instruction.op); copy != nullptr && is_merged(copy->to)) {
        values[copy->to] = copy->from;
        continue;
      }
      for_each_write(instruction, [&](VariableId& variable) {
        if (is_merged(variable)) {
          const VariableId spare = program_.add_variable(Storage::word);
          writes_.push_back(1);
          values[variable] = spare;
          variable = spare;
        }
      });
      flat.push_back(std::move(instruction));
    }
    return values;
  }

  Program& program_;
  std::vector<std::uint32_t> writes_;  // By variable.
};

}  // namespace

void flatten_branches(Program& program) {
  Flattener flattener(program);
  for (Function& function : program.functions) {
    flattener.flatten(function.body);
  }
}

}  // namespace drillbook::optimiser
