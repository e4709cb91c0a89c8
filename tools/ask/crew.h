// Shares tasks among this machine's cores. It knows nothing of what a task is.
#pragma once

#include <cstddef>
#include <functional>

namespace drillbook::ask {

/// 0 is every core.
std::size_t crew_size(unsigned threads);

/// Does tasks 0 to `count` - 1 on `threads` threads, or 0 for every core. Each has a stack fit for the compiler.
/// `progress` is called now and then, on the calling thread. What a task throws is thrown again here.
void do_tasks(std::size_t count, unsigned threads, const std::function<void(std::size_t task)>& work,
              const std::function<void(std::size_t done)>& progress);

}  // namespace drillbook::ask
