#pragma once

#include <functional>

namespace drillbook::ask {

/// Runs the work on a thread with `compiler_stack_bytes` of stack, or as much as can be had, and waits for it.
/// What the work throws is thrown again here.
void on_large_stack(const std::function<void()>& work);

}  // namespace drillbook::ask
