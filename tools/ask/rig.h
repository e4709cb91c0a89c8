// A program on its engine, wherever its trials are to run.
#pragma once

#include "runtime/sample/sampler.h"
#include "tools/ask/dispatcher.h"

namespace drillbook::ask {

struct Rig {
  const sample::Engine& engine;
  Dispatcher* dispatcher = nullptr;  // If none, all is done on this process's threads.

  sample::Samples run(const sample::Job& job) const;
  /// Does the job for each part, in place of its own inputs and trials. Its `progress` hears the share of the whole
  /// that is done, in its own trials.
  void run(const sample::Job& job, const Parts<sample::Samples>& parts) const;
};

}  // namespace drillbook::ask
