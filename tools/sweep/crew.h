// Shares a grid's cells among this machine's cores. It knows nothing of what a cell is.
#pragma once

#include <cstddef>
#include <functional>

#include "runtime/sample/sampler.h"

namespace drillbook::sweep {

/// Does tasks 0 to `count` - 1 on `threads` threads, or 0 for every core. Each has a stack fit for the compiler.
/// `progress` is called now and then, on the calling thread. What a task throws is thrown again here.
void do_tasks(std::size_t count, unsigned threads, const std::function<void(std::size_t task)>& work,
              const std::function<void(std::size_t done)>& progress);

/// Has `work` do the job `count` times over: side by side if there are plenty, or else each on all the threads.
/// The job's `progress` hears the share of the whole that is done, in trials. False if the job was stopped.
bool repeat_job(std::size_t count, const sample::Job& job,
                const std::function<void(std::size_t task, sample::Job part)>& work);

}  // namespace drillbook::sweep
