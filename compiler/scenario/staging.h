// Turns a scenario into the job of setting it up and playing it.
#pragma once

#include <array>

#include "compiler/check/checker.h"
#include "compiler/scenario/scenario.h"
#include "runtime/ir/run.h"

namespace drillbook::scenario {

struct Staged {
  check::Job job;
  std::array<std::string, 2> sides;
};

/// Nothing after reporting what is wrong with the scenario.
std::optional<Staged> stage(const Scenario& scenario, check::Checker& checker, Sources& sources, const Limits& limits);

}  // namespace drillbook::scenario
