// A small game with match-ups and a scenario, and a way to kill a run of it.
#pragma once

#include <string>

#include "tests/tools/harness.h"
#include "tools/cluster/checkpoint.h"

namespace drillbook::testing {

/// Has brawl.drill and yard.scenario.
struct Brawl : Scratch {
  Brawl();

  void change(const Path& file, const std::string& from, const std::string& to) const;
  /// Starts a command that writes its process id to `pid` and keeps the checkpoint `saved`. Once that holds some work
  /// more than it did, kills that process outright, and waits for the command to end.
  Result kill_after_a_save(const std::string& command) const;
  cluster::Checkpoint checkpoint() const;
  void edit(void (*alter)(cluster::Checkpoint&)) const;
};

}  // namespace drillbook::testing
