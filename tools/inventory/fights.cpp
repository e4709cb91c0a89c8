#include "tools/inventory/fights.h"

#include <algorithm>
#include <functional>
#include <set>

#include "compiler/check/model.h"

namespace drillbook::inventory {
namespace {

bool pits_two_units(const check::Model& model, const check::Routine& routine) {
  const auto& parameters = routine.parameters;
  const auto is_unit = [&](std::size_t place) {
    return model.locals[parameters[place].local].type.is(check::Is::unit);
  };
  return routine.kind == check::Routine::Kind::procedure && !routine.result.is(check::Is::nothing) &&
         parameters.size() >= 2 && is_unit(0) && is_unit(1) &&
         std::all_of(parameters.begin() + 2, parameters.end(), std::mem_fn(&check::Parameter::has_default));
}

std::set<std::string> names_of_declared_fights(const link::Ruleset& ruleset) {
  std::set<std::string> names;
  for (const link::Declaration& declaration : ruleset.declarations) {
    if (const auto* routine = std::get_if<ast::Routine>(&declaration.syntax.node);
        routine != nullptr && routine->is_fight) {
      names.insert(declaration.syntax.name.text);
    }
  }
  return names;
}

}  // namespace

std::vector<Fight> contests_of(const Compilation& compilation) {
  const check::Model& model = compilation.model();
  const std::set<std::string> declared = names_of_declared_fights(compilation.ruleset());
  std::vector<Fight> fights;
  for (const check::Routine& routine : model.routines) {
    if (pits_two_units(model, routine)) {
      const check::Local& first = model.locals[routine.parameters[0].local];
      const check::Local& second = model.locals[routine.parameters[1].local];
      fights.push_back({routine.name,
                        routine.title,
                        {check::spaced(first.name), check::spaced(second.name)},
                        {first.type.id, second.type.id},
                        declared.contains(routine.name),
                        routine.span});
    }
  }
  std::stable_partition(fights.begin(), fights.end(), std::mem_fn(&Fight::is_declared));
  return fights;
}

std::vector<Fight> fights_of(const Compilation& compilation) {
  std::vector<Fight> fights = contests_of(compilation);
  if (!fights.empty() && fights.front().is_declared) {
    std::erase_if(fights, std::not_fn(std::mem_fn(&Fight::is_declared)));
  }
  return fights;
}

}  // namespace drillbook::inventory
