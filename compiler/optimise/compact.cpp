#include <utility>

#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

/// Moves the items of a table to a new one as they are first asked for.
template <class Id, class Item>
class Renumbering {
 public:
  explicit Renumbering(std::vector<Item>& table) : old_(std::exchange(table, {})), new_(table), ids_(old_.size()) {
    new_.reserve(old_.size());
  }

  void operator()(Id& id) {
    auto& renumbered = ids_[index(id)];
    if (!renumbered) {
      renumbered = static_cast<Id>(new_.size());
      new_.push_back(std::move(old_[index(id)]));
    }
    id = *renumbered;
  }

 private:
  std::vector<Item> old_;
  std::vector<Item>& new_;
  std::vector<std::optional<Id>> ids_;
};

}  // namespace

void compact(Program& program) {
  Renumbering<FunctionId, Function> functions(program.functions);
  Renumbering<VariableId, Variable> variables(program.variables);
  functions(program.entry);
  // The table grows as calls are found, within the room that was reserved.
  for (std::size_t next = 0; next != program.functions.size();) {
    Function& function = program.functions[next++];
    for_each_mention(function, variables);
    for_each_instruction(function.body, [&](Instruction& instruction) {
      if (auto* call = std::get_if<Call>(&instruction.op)) {
        functions(call->function);
      }
    });
  }
  program.variables.shrink_to_fit();
}

}  // namespace drillbook::optimiser
