#include "tools/cli/process.h"

#include <gmp.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "tools/ask/large_stack.h"
#include "tools/ask/messages.h"
#include "tools/cli/session.h"

namespace drillbook::cli {
namespace {

/// For where nothing can be thrown or allocated.
[[noreturn]] void exit_out_of_memory() {
  const std::string_view cause = ask::messages::out_of_memory.text;
  std::fprintf(stderr, "drillbook: error: %.*s\n", static_cast<int>(cause.size()), cause.data());
  std::_Exit(static_cast<int>(Status::limit_reached));
}

/// GMP cannot recover from a failed allocation, and left to itself would abort.
void* reallocate_or_exit(void* block, std::size_t /*old_size*/, std::size_t size) {
  void* moved = std::realloc(block, size);
  if (moved == nullptr) {
    exit_out_of_memory();
  }
  return moved;
}

void* allocate_or_exit(std::size_t size) { return reallocate_or_exit(nullptr, 0, size); }

}  // namespace

int run_process(const std::function<int()>& work) {
  // A write that fails then says so, and does not kill the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  mp_set_memory_functions(allocate_or_exit, reallocate_or_exit, nullptr);

  int status = 0;
  try {
    ask::on_large_stack([&] { status = work(); });
  } catch (const std::bad_alloc&) {
    exit_out_of_memory();
  }
  return status;
}

}  // namespace drillbook::cli
