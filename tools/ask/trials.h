// Picks the engine and the number of trials for a sample, and takes it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "runtime/sample/sampler.h"
#include "tools/ask/expectations.h"
#include "tools/ask/method.h"
#include "tools/ask/rig.h"

namespace drillbook::ask {

struct Trials {
  Engine engine = Engine::jit;
  sample::Samples samples;
  std::string refusal;  // If not empty, why the engine that was asked for could run nothing.
};

using JobRunner = std::function<sample::Samples(const Rig&, const sample::Job&)>;

/// `repeats` is how many times over `run` will do the job, as for the cells of a grid.
Trials sample_optimised(const ir::Program& program, const Limits& limits, const Method& method, const JobRunner& run,
                        Keep keep = Keep::whole, std::size_t repeats = 1);

/// For a program that uses `chance` or `mean`. Runs on the calling thread alone.
Trials sample_with_expectations(const ir::Program& program, const Limits& limits, const Method& method,
                                Expectations& expectations, const JobRunner& run);

}  // namespace drillbook::ask
