// Marks what is needed, starting from the results and the faults, and sweeps the rest away. A variable is needed as a
// whole, which is exact for the specialiser's single assignments and lets a cycle of dead updates go.
#include <unordered_map>

#include "compiler/optimise/outline.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

using Place = Outline::Place;

class Sweeper {
 public:
  explicit Sweeper(Program& program)
      : outline_(program),
        exits_(outline_.size()),
        is_needed_(outline_.size()),
        is_variable_needed_(program.variables.size()) {
    find_roots();
    for (const Function& function : program.functions) {
      for (const VariableId result : function.results) {
        need(result);
      }
    }
  }

  void run() {
    while (!pending_.empty()) {
      const Place place = pending_.back();
      pending_.pop_back();
      need(outline_[place].parent);
      for_each_variable_read(*outline_[place].instruction, [&](VariableId variable) { need(variable); });
      for (const Place exit : exits_[place]) {
        need(exit);
      }
    }
    for (Place place = 0; place < outline_.size(); ++place) {
      outline_[place].is_removed = !is_needed_[place];
      if (auto* draw = outline_.get<Draw>(place)) {
        trim(*draw, is_marked_safe(*outline_[place].instruction));
      }
    }
    outline_.apply();
  }

 private:
  void find_roots() {
    std::unordered_map<Label, Place> regions;
    for (Place place = 0; place < outline_.size(); ++place) {
      const Instruction& instruction = *outline_[place].instruction;
      if (const auto label = label_of(instruction)) {
        regions[*label] = place;
      } else if (const auto* leave = std::get_if<Leave>(&instruction.op)) {
        exits_[regions.at(leave->label)].push_back(place);
      }
      if (may_stop_run(instruction)) {
        need(place);
      }
    }
  }

  void need(Place place) {
    if (place != Outline::nowhere && !is_needed_[place]) {
      is_needed_[place] = true;
      pending_.push_back(place);
    }
  }

  void need(VariableId variable) {
    if (!is_variable_needed_[index(variable)]) {
      is_variable_needed_[index(variable)] = true;
      for (const Place writer : outline_.writers(variable)) {
        need(writer);
      }
    }
  }

  void trim(Draw& draw, bool is_safe) const {
    if (is_safe) {
      std::erase_if(draw.totals, [&](const Total& total) { return !is_variable_needed_[index(total.to)]; });
    }
    if (draw.output && !draw.totals.empty() && !is_variable_needed_[index(*draw.output)]) {
      draw.output.reset();
    }
  }

  Outline outline_;
  std::vector<std::vector<Place>> exits_;  // Of each Scope, Loop and Count.
  std::vector<bool> is_needed_;
  std::vector<bool> is_variable_needed_;
  std::vector<Place> pending_;
};

}  // namespace

void remove_dead_code(Program& program) { Sweeper(program).run(); }

}  // namespace drillbook::optimiser
