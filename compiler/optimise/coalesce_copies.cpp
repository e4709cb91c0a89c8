#include <algorithm>

#include "compiler/optimise/outline.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

using Place = Outline::Place;

// A value is renamed only if it has no more reads than this, which keeps the pass linear.
constexpr std::size_t most_reads = 16;

/// Whether `copy.to` is free to hold the value from where it is made, at `made`, up to the copy.
bool can_share(Outline& outline, const Copy& copy, Place made, Place copied, const std::vector<Place>& exits) {
  const auto& readers = outline.readers(copy.from.variable());
  return made < copied && outline[made].block == outline[copied].block && outline[made].end == made + 1 &&
         readers.size() <= most_reads && readers.front() > made && readers.back() == copied &&
         !any_between(outline.readers(copy.to), made + 1, copied) &&
         !any_between(outline.writers(copy.to), made, copied) && !any_between(exits, made, copied);
}

/// A function that ends by copying a list of its own to its result gives that list instead.
void give_last_list(const Program& program, Function& function) {
  const auto* copy = function.body.empty() ? nullptr : std::get_if<Copy>(&function.body.back().op);
  if (copy == nullptr || program[copy->to].storage != Storage::list || function.results != std::vector{copy->to}) {
    return;
  }
  const VariableId list = copy->from.variable();
  if (program[list].lifetime == Lifetime::local && program[copy->to].lifetime == Lifetime::local &&
      std::count(function.parameters.begin(), function.parameters.end(), list) == 0) {
    function.results = {list};
    function.body.pop_back();
  }
}

/// Compiled code makes a list by itself, but calls out to copy one.
void make_if_empty(const Program& program, Instruction& instruction) {
  const auto* copy = std::get_if<Copy>(&instruction.op);
  if (copy != nullptr && program[copy->to].storage == Storage::list &&
      program[copy->from.variable()].lifetime == Lifetime::constant &&
      program[copy->from.variable()].contents.empty()) {
    instruction.op = MakeList{copy->to, {}};
  }
}

}  // namespace

void coalesce_copies(Program& program) {
  Outline outline(program);
  std::vector<bool> is_renamed(program.variables.size());
  for (const Function& function : program.functions) {
    for (const VariableId parameter : function.parameters) {
      is_renamed[index(parameter)] = true;
    }
  }
  std::vector<Place> exits;
  for (Place place = 0; place < outline.size(); ++place) {
    if (outline.get<Leave>(place) != nullptr) {
      exits.push_back(place);
    }
    const auto* found = outline.get<Copy>(place);
    if (found == nullptr || found->from.is_literal() || program[found->to].lifetime != Lifetime::local) {
      continue;
    }
    const Copy copy = *found;
    const VariableId from = copy.from.variable();
    const Place made = outline.definition(from);
    if (is_renamed[index(from)] || !can_share(outline, copy, made, place, exits)) {
      continue;
    }
    const auto rename = [&](auto& mention) {
      if (Operand(mention) == copy.from) {
        mention = copy.to;
      }
    };
    for_each_write(*outline[made].instruction, rename);
    for (const Place reader : outline.readers(from)) {
      for_each_read(*outline[reader].instruction, rename);
    }
    outline[place].is_removed = true;
    is_renamed[index(copy.to)] = true;
  }
  outline.apply();
  for (Function& function : program.functions) {
    give_last_list(program, function);
  }
  for_each_in_program(program, [&](Instruction& instruction) { make_if_empty(program, instruction); });
}

}  // namespace drillbook::optimiser
