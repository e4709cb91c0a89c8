// Ctrl-C, for work that has something to show if it is cut short. At any other time it ends the program at once.
#pragma once

#include <atomic>
#include <csignal>

#include "runtime/sample/sampler.h"

namespace drillbook::ask {

/// Set by the first Ctrl-C that is heeded, and never cleared.
const std::atomic<bool>& interruption();

/// Whether Ctrl-C stopped these samples, and left some to show.
bool is_cut_short(const sample::Samples& samples);

/// Heeds Ctrl-C while it lives.
class Interruptible {
 public:
  explicit Interruptible(bool is_wanted);
  ~Interruptible();
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;

 private:
  bool is_heeding_ = false;
  struct sigaction before_{};
};

}  // namespace drillbook::ask
