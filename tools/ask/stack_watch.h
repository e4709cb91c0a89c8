#pragma once

#include <array>
#include <csignal>

namespace drillbook::ask {

/// While one lives, a handler of SIGSEGV can run on this thread even if its stack is full, and can ask whether it is.
class StackWatch {
 public:
  StackWatch();
  ~StackWatch();
  StackWatch(const StackWatch&) = delete;
  StackWatch& operator=(const StackWatch&) = delete;

  /// Whether a fault at this address means that a watched stack, the calling thread's, could grow no further.
  static bool is_overflow(const void* address);

 private:
  std::array<char, 1 << 16> spare_;
  stack_t before_{};
};

}  // namespace drillbook::ask
