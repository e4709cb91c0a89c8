#include "compiler/optimise/outline.h"

#include <iterator>

#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {

Outline::Outline(Program& program)
    : program_(program), writers_(program.variables.size()), readers_(program.variables.size()) {
  for (Function& function : program.functions) {
    function_starts_.push_back(size());
    add(function.body, nowhere, nowhere);
  }
  for (const Function& function : program.functions) {
    for (const VariableId result : function.results) {
      readers_[index(result)].push_back(nowhere);
    }
  }
}

void Outline::add(Block& block, Place parent, Place loop) {
  for (Instruction& instruction : block) {
    const Place place = size();
    nodes_.push_back({&instruction, &block, parent, loop, nowhere, hazards_});
    hazards_ += may_stop_run(instruction) || is<Leave>(instruction) ? 1 : 0;
    for_each_variable_read(instruction, [&](VariableId variable) { readers_[index(variable)].push_back(place); });
    for_each_write(instruction, [&](VariableId variable) { writers_[index(variable)].push_back(place); });
    const bool repeats = is<Loop>(instruction) || is<Count>(instruction);
    for_each_block(instruction, [&](Block& inner) { add(inner, place, repeats ? place : loop); });
    nodes_[place].end = size();
  }
}

Outline::Place Outline::definition(VariableId variable) const {
  const bool is_single = program_[variable].lifetime == Lifetime::local && writers(variable).size() == 1;
  return is_single ? writers(variable).front() : nowhere;
}

bool Outline::takes_only_totals(Place place) {
  const auto* draw = get<Draw>(place);
  return draw != nullptr && draw->steps.empty() && !draw->output;
}

void Outline::apply() {
  for (std::size_t function = 0; function < function_starts_.size(); ++function) {
    apply(program_.functions[function].body, function_starts_[function]);
  }
}

void Outline::apply(Block& block, Place first) {
  Block kept;
  kept.reserve(block.size());
  Place place = first;
  for (Instruction& instruction : block) {
    Node& node = nodes_[place];
    std::move(node.before.begin(), node.before.end(), std::back_inserter(kept));
    if (!node.is_removed) {
      Place inner_first = place + 1;
      for_each_block(instruction, [&](Block& inner) {
        const Place start = inner_first;
        for (std::size_t i = 0; i < inner.size(); ++i) {
          inner_first = nodes_[inner_first].end;
        }
        apply(inner, start);
      });
      kept.push_back(std::move(instruction));
    }
    place = node.end;
  }
  block = std::move(kept);
}

bool any_between(const std::vector<Outline::Place>& places, Outline::Place first, Outline::Place end) {
  const auto next = std::lower_bound(places.begin(), places.end(), first);
  return next != places.end() && *next < end;
}

}  // namespace drillbook::optimiser
