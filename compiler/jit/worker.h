// Runs compiled code on one thread, and does for it whatever is not worth compiling.
#pragma once

#include <memory>

#include "compiler/jit/frame.h"
#include "runtime/sample/rollouts.h"
#include "runtime/sample/runner.h"
#include "runtime/sample/sampler.h"

namespace drillbook::jit {

/// For a program that searches.
std::unique_ptr<sample::Rollouts> compiled_rollouts(const sample::Prepared& prepared, const Limits& limits,
                                                    RunTrials run_trials);

std::unique_ptr<sample::Worker> compiled_worker(const sample::Prepared& prepared, const Limits& limits,
                                                RunTrials run_trials);

}  // namespace drillbook::jit
