#include "tools/ask/large_stack.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <exception>

#include "compiler/driver/compilation.h"
#include "tools/ask/stack_watch.h"

namespace drillbook::ask {
namespace {

/// A thread with less would have no more than the caller's own stack.
constexpr std::size_t least_stack_bytes = std::size_t{8} << 20;

struct Task {
  const std::function<void()>& work;
  std::exception_ptr thrown;
  sigset_t blocked{};  // By the caller.
};

/// A cap on memory counts the whole of a stack, though little of it is ever used.
std::size_t affordable_stack_bytes() {
  constexpr rlim_t share = 8;
  rlim_t bytes = compiler_stack_bytes;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit cap{}; getrlimit(resource, &cap) == 0) {
      bytes = std::min(bytes, cap.rlim_cur / share);
    }
  }
  return bytes;
}

void* perform(void* address) {
  auto& task = *static_cast<Task*>(address);
  pthread_sigmask(SIG_SETMASK, &task.blocked, nullptr);
  try {
    const StackWatch watch;
    task.work();
  } catch (...) {
    task.thrown = std::current_exception();
  }
  return nullptr;
}

bool perform_on_thread(Task& task, std::size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // The work takes the caller's signals too, or it could not put them off while it saves.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &task.blocked);
  pthread_t thread{};
  const bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                       pthread_create(&thread, &attributes, perform, &task) == 0;
  pthread_attr_destroy(&attributes);
  if (started) {
    pthread_join(thread, nullptr);
  }
  pthread_sigmask(SIG_SETMASK, &task.blocked, nullptr);
  return started;
}

}  // namespace

void on_large_stack(const std::function<void()>& work) {
  Task task{work};
  std::size_t stack_bytes = affordable_stack_bytes();
  while (stack_bytes >= least_stack_bytes && !perform_on_thread(task, stack_bytes)) {
    stack_bytes /= 2;
  }
  if (stack_bytes < least_stack_bytes) {
    const StackWatch watch;
    work();
  } else if (task.thrown) {
    std::rethrow_exception(task.thrown);
  }
}

}  // namespace drillbook::ask
