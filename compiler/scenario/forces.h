// The two sides of a scenario: their lists, whether those are legal here, and where each unit stands.
#pragma once

#include "compiler/army/roster.h"
#include "compiler/scenario/placement.h"
#include "compiler/scenario/scenario.h"
#include "compiler/scenario/script.h"
#include "runtime/ir/run.h"

namespace drillbook::scenario {

struct Force {
  std::string name;   // As results give it.
  std::string title;  // What its units' names begin with.
  army::Roster roster;
  std::map<std::uint32_t, Placement> placements;  // By where the line begins.
};

/// How a scenario departs from the ruleset's army limits.
struct Exceptions {
  bool lifts_all = false;
  bool lifts_points = false;
  std::vector<Span> lifted;  // The limits and categories, by where they are declared.
  std::vector<int> banned;

  void lift(const check::Model& model, const Words& name);
  void ban(const check::Model& model, const Words& name);
};

Force read_force(check::Scope& scope, const Side& side);
/// Reports each problem of the list that the scenario does not excuse.
void require_legal(check::Context& context, const Force& force, const Exceptions& exceptions, const Limits& limits);
void deploy(Script& script, const Force& force, int side);
/// The Player for side 0 or 1.
check::Node player_of(check::Context& context, int side, Span span);

}  // namespace drillbook::scenario
