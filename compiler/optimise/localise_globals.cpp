#include <iterator>

#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {

void localise_globals(Program& program) {
  std::vector<bool> is_shared(program.variables.size());
  const auto share = [&](VariableId variable) { is_shared[index(variable)] = true; };
  Function& entry = program[program.entry];
  for (Function& function : program.functions) {
    if (&function != &entry) {
      for_each_mention(function, share);
    }
  }
  Block starts;
  for_each_mention(entry, [&](VariableId id) {
    Variable& variable = program.variables[index(id)];
    if (variable.lifetime != Lifetime::global || variable.storage == Storage::pool || is_shared[index(id)]) {
      return;
    }
    variable.lifetime = Lifetime::local;
    starts.push_back(variable.storage == Storage::word ? Instruction{Copy{id, 0}} : Instruction{MakeList{id, {}}});
    starts.back().site = entry.body.empty() ? Site{} : entry.body.front().site;
  });
  entry.body.insert(entry.body.begin(), std::move_iterator(starts.begin()), std::move_iterator(starts.end()));
}

}  // namespace drillbook::optimiser
