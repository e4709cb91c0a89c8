// Picks the engine and the number of trials for a sample, and takes it.
#pragma once

#include <functional>
#include <string>

#include "runtime/sample/sampler.h"
#include "tools/ask/expectations.h"
#include "tools/ask/method.h"

namespace drillbook::ask {

struct Trials {
  Engine engine = Engine::jit;
  sample::Samples samples;
  std::string refusal;  // If not empty, why the engine that was asked for could run nothing.
};

/// Does a job. If the interpreter proves slow it is stopped, and called again to do the whole job on the JIT.
using JobRunner = std::function<sample::Samples(const sample::Engine&, const sample::Job&)>;

Trials sample_optimised(const ir::Program& program, const Limits& limits, const Method& method,
                        const JobRunner& run = sample::run_trials);

/// For a program that uses `chance` or `mean`. Runs on the calling thread alone.
Trials sample_with_expectations(const ir::Program& program, const Limits& limits, const Method& method,
                                Expectations& expectations, const JobRunner& run);

}  // namespace drillbook::ask
