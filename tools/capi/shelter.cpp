#include "tools/capi/shelter.h"

#include <pthread.h>

#include <cfenv>
#include <clocale>
#include <csignal>
#include <functional>
#include <future>
#include <new>
#include <utility>

#include "tools/ask/large_stack.h"
#include "tools/ask/messages.h"
#include "tools/capi/misuse.h"

namespace drillbook::capi {
namespace {

/// Cancelling the caller as it waits would free what the working thread is using. A request stays pending.
class Uncancellable {
 public:
  Uncancellable() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }
  ~Uncancellable() { pthread_setcancelstate(before_, &before_); }
  Uncancellable(const Uncancellable&) = delete;
  Uncancellable& operator=(const Uncancellable&) = delete;

 private:
  int before_ = PTHREAD_CANCEL_ENABLE;
};

locale_t plain_locale() {
  static const auto plain = newlocale(LC_ALL_MASK, "C", nullptr);
  return plain;
}

drillbook_result* make_shared_shortage() {
  Reply reply;
  reply.report(ask::messages::out_of_memory);
  auto* result = new drillbook_result(std::move(reply).finish());
  result->is_shared = true;
  return result;
}

/// Made as the library loads, for a call that has no memory to make a result of its own.
drillbook_result* const shortage = make_shared_shortage();

drillbook_result reply_to(const std::function<void(Reply&)>& work) {
  Reply reply;
  try {
    work(reply);
  } catch (const Misuse& misuse) {
    reply.report(ask::messages::usage, {misuse.what(), misuse.help});
    reply.status = report::Status::wrong_usage;
  } catch (const std::bad_alloc&) {
    reply.report(ask::messages::out_of_memory);
  } catch (const std::exception& error) {
    reply.report(ask::messages::internal_fault, {error.what()});
  } catch (...) {
    reply.report(ask::messages::internal_fault, {"an unknown exception"});
  }
  return std::move(reply).finish();
}

/// A thread that starts while this lives leaves the host's signals to the host's own threads.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
      sigdelset(&blocked, fault);  // The host may want to report a crash.
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &before_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

 private:
  sigset_t before_{};
};

void in_plain_surroundings(const std::function<void()>& work) {
  const pthread_t starter = pthread_self();
  ask::on_large_stack([&] {
    // With no thread to be had, `on_large_stack` makes do with this one, whose stack deep rules would overrun.
    if (pthread_equal(pthread_self(), starter) != 0) {
      throw std::bad_alloc();
    }
    uselocale(plain_locale());
    std::fesetenv(FE_DFL_ENV);
    work();
  });
}

/// `on_large_stack` blocks every signal of the thread that waits for it. That must not be the host's thread, which a
/// garbage collector, say, may need to interrupt.
void in_shelter(const std::function<void()>& work) {
  const Uncancellable waiting;
  std::future<void> done;
  {
    const SignalsBlocked starting;
    done = std::async(std::launch::async, [&] { in_plain_surroundings(work); });
  }
  done.get();
}

}  // namespace

drillbook_status perform(drillbook_result** result, void (*work)(const void* state, Reply&),
                         const void* state) noexcept {
  drillbook_result* made = nullptr;
  try {
    in_shelter([&] { made = new drillbook_result(reply_to([&](Reply& reply) { work(state, reply); })); });
  } catch (...) {
    made = shortage;
  }
  const drillbook_status status = made->status;
  if (result != nullptr) {
    *result = made;
  } else {
    drillbook_result_free(made);
  }
  return status;
}

}  // namespace drillbook::capi
