// Runs compiled code on one thread, and does for it whatever is not worth compiling.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "compiler/jit/frame.h"
#include "runtime/sample/rollouts.h"
#include "runtime/sample/runner.h"
#include "runtime/sample/sampler.h"

namespace drillbook::jit {

class ScalarWorker : public sample::Worker {
 public:
  /// As `run`, for trials that need not be in a row.
  virtual std::optional<sample::TrialFault> run_each(std::uint64_t seed, std::span<const std::uint64_t> trials,
                                                     sample::Tally& tally) = 0;
  virtual const sample::Tables& tables() const = 0;
};

/// For a program that searches.
std::unique_ptr<sample::Rollouts> compiled_rollouts(const sample::Prepared& prepared, const Limits& limits,
                                                    RunTrials run_trials);

std::unique_ptr<ScalarWorker> compiled_worker(const sample::Prepared& prepared, const Limits& limits,
                                              RunTrials run_trials);

}  // namespace drillbook::jit
