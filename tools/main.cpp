#include <gmp.h>

#include <csignal>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "tools/ask/large_stack.h"
#include "tools/cli/run.h"

namespace {

/// GMP cannot recover from a failed allocation, and left to itself would abort.
void* reallocate_or_exit(void* block, std::size_t /*old_size*/, std::size_t size) {
  void* moved = std::realloc(block, size);
  if (moved == nullptr) {
    drillbook::cli::exit_out_of_memory();
  }
  return moved;
}

void* allocate_or_exit(std::size_t size) { return reallocate_or_exit(nullptr, 0, size); }

}  // namespace

int main(int count, char** words) {
  // A write that fails then says so, and does not kill the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  mp_set_memory_functions(allocate_or_exit, reallocate_or_exit, nullptr);

  int status = 0;
  try {
    drillbook::ask::on_large_stack([&] { status = drillbook::cli::run({words + 1, words + count}); });
  } catch (const std::bad_alloc&) {
    drillbook::cli::exit_out_of_memory();
  }
  return status;
}
