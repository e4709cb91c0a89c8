// What the rules have been seen to do, over any number of jobs.
#pragma once

#include <map>
#include <set>

#include "tools/ask/method.h"
#include "tools/explain/effects.h"

namespace drillbook::explain {

struct Tally {
  struct Record {
    Why nearest = Why::not_carried;
    bool fired = false;
    bool mattered = false;
    std::set<const check::Guard*> swallowed_by;
  };
  std::map<const check::Guard*, Record> effects;
  std::set<int> entered_routines;
  std::set<int> found_rules;
  std::set<int> carried_rules;

  Record of(const check::Guard* effect) const;
  /// Whether to meet this probe would change the findings.
  bool is_news(const Probe& probe) const;
  void add(const Probe& probe);
};

/// Adds all that any run of the job can do. False if that was too much to follow, so that some runs stood for all.
bool explore(const lower::Probed& probed, bool is_example, const Limits& limits, const ask::Watcher& watcher,
             Tally& tally);

}  // namespace drillbook::explain
