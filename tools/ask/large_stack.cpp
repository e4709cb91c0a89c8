#include "tools/ask/large_stack.h"

#include <pthread.h>

#include <exception>

#include "compiler/driver/compilation.h"

namespace drillbook::ask {
namespace {

/// A thread with less would have no more than the caller's own stack.
constexpr std::size_t least_stack_bytes = std::size_t{8} << 20;

struct Task {
  const std::function<void()>& work;
  std::exception_ptr thrown;
};

void* perform(void* address) {
  auto& task = *static_cast<Task*>(address);
  try {
    task.work();
  } catch (...) {
    task.thrown = std::current_exception();
  }
  return nullptr;
}

bool perform_on_thread(Task& task, std::size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_t thread{};
  const bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                       pthread_create(&thread, &attributes, perform, &task) == 0;
  pthread_attr_destroy(&attributes);
  if (started) {
    pthread_join(thread, nullptr);
  }
  return started;
}

}  // namespace

void on_large_stack(const std::function<void()>& work) {
  Task task{work};
  std::size_t stack_bytes = compiler_stack_bytes;
  while (stack_bytes >= least_stack_bytes && !perform_on_thread(task, stack_bytes)) {
    stack_bytes /= 2;
  }
  if (stack_bytes < least_stack_bytes) {
    work();
  } else if (task.thrown) {
    std::rethrow_exception(task.thrown);
  }
}

}  // namespace drillbook::ask
