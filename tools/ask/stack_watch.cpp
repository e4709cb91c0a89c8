#include "tools/ask/stack_watch.h"

#include <pthread.h>

#include <cstddef>
#include <cstdint>

namespace drillbook::ask {
namespace {

/// One large frame can step over the stack's guard page.
constexpr std::uintptr_t largest_frame = 1 << 20;

thread_local std::uintptr_t watched_low = 0;
thread_local std::uintptr_t watched_high = 0;

}  // namespace

StackWatch::StackWatch() : spare_() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* low = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    watched_low = reinterpret_cast<std::uintptr_t>(low) - largest_frame;
    watched_high = reinterpret_cast<std::uintptr_t>(low) + size;
  }
  const stack_t spare{.ss_sp = spare_.data(), .ss_flags = 0, .ss_size = spare_.size()};
  sigaltstack(&spare, &before_);
}

StackWatch::~StackWatch() {
  sigaltstack(&before_, nullptr);
  if ((before_.ss_flags & SS_DISABLE) != 0) {
    watched_low = watched_high = 0;
  }
}

bool StackWatch::is_overflow(const void* address) {
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  return place >= watched_low && place < watched_high;
}

}  // namespace drillbook::ask
