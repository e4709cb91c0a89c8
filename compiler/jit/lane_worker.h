// Runs trials through the stages of vector code on one thread, and has scalar code do those that miss.
#pragma once

#include <memory>

#include "compiler/jit/lane_code.h"
#include "compiler/jit/worker.h"

namespace drillbook::jit {

std::unique_ptr<sample::Worker> lane_worker(const sample::Prepared& prepared, const Limits& limits, LaneCode& code,
                                            std::unique_ptr<ScalarWorker> scalar);

}  // namespace drillbook::jit
