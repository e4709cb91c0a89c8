#include "tools/capi/shelter.h"

#include <pthread.h>

#include <cfenv>
#include <clocale>
#include <functional>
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

void in_shelter(const std::function<void()>& work) {
  const Uncancellable waiting;
  const pthread_t caller = pthread_self();
  ask::on_large_stack([&] {
    // With no thread to be had, `on_large_stack` makes do with the caller's, whose stack may be tiny.
    if (pthread_equal(pthread_self(), caller) != 0) {
      throw std::bad_alloc();
    }
    uselocale(plain_locale());
    std::fesetenv(FE_DFL_ENV);
    work();
  });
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
