#include "tools/cli/process.h"

#include <gmp.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>
#include <system_error>

#include "tools/ask/large_stack.h"
#include "tools/ask/messages.h"
#include "tools/ask/stack_watch.h"
#include "tools/cli/messages.h"
#include "tools/cli/session.h"
#include "tools/os/save.h"

namespace drillbook::cli {
namespace {

/// For where nothing can be thrown or allocated.
[[noreturn]] void exit_for_want(std::string_view cause) {
  for (const std::string_view part : {std::string_view("drillbook: error: "), cause, std::string_view("\n")}) {
    os::write_all(STDERR_FILENO, part);
  }
  std::_Exit(static_cast<int>(Status::limit_reached));
}

[[noreturn]] void exit_out_of_memory() { exit_for_want(ask::messages::out_of_memory.text); }

/// GMP cannot recover from a failed allocation, and left to itself would abort.
void* reallocate_or_exit(void* block, std::size_t /*old_size*/, std::size_t size) {
  void* moved = std::realloc(block, size);
  if (moved == nullptr) {
    exit_out_of_memory();
  }
  return moved;
}

void* allocate_or_exit(std::size_t size) { return reallocate_or_exit(nullptr, 0, size); }

/// An exception cannot leave a destructor or a library's thread, and memory or threads can run out in either.
void explain_uncaught_shortages() {
  static const std::terminate_handler usual = std::set_terminate([] {
    try {
      if (const std::exception_ptr thrown = std::current_exception()) {
        std::rethrow_exception(thrown);
      }
      if (errno == ENOMEM) {
        exit_out_of_memory();  // There was no room even for the exception.
      }
    } catch (const std::bad_alloc&) {
      exit_out_of_memory();
    } catch (const std::system_error& error) {
      if (error.code() == std::errc::resource_unavailable_try_again) {
        exit_for_want(messages::out_of_threads.text);
      }
    } catch (...) {
      usual();
    }
    usual();
  });
}

/// The limits on nesting fit the full stack, but a cap on memory can leave a smaller one.
void explain_stack_overflows() {
  static struct sigaction usual{};
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = [](int signal, siginfo_t* fault, void* /*context*/) {
    if (ask::StackWatch::is_overflow(fault->si_addr)) {
      exit_for_want("this machine ran out of memory for rules that nest so deep");
    }
    sigaction(signal, &usual, nullptr);
    if (fault->si_code <= 0) {
      std::raise(signal);  // A true fault comes again by itself.
    }
  };
  sigaction(SIGSEGV, &action, &usual);
}

/// Each thread's own heap would reserve 64 MB of addresses, which `ulimit -v` counts as if they were used.
void share_heap_if_capped() {
  constexpr rlim_t roomy = rlim_t{4} << 30;
  if (rlimit cap{}; getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur < roomy) {
    mallopt(M_ARENA_MAX, 1);
  }
}

}  // namespace

int run_process(const std::function<int()>& work) {
  // A write that fails then says so, and does not kill the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  mp_set_memory_functions(allocate_or_exit, reallocate_or_exit, nullptr);
  explain_uncaught_shortages();
  explain_stack_overflows();
  share_heap_if_capped();

  int status = 0;
  try {
    ask::on_large_stack([&] { status = work(); });
  } catch (const std::bad_alloc&) {
    exit_out_of_memory();
  }
  return status;
}

}  // namespace drillbook::cli
