#include "tools/ask/interruption.h"

namespace drillbook::ask {
namespace {

std::atomic<bool> was_interrupted = false;

}  // namespace

const std::atomic<bool>& interruption() { return was_interrupted; }

bool is_cut_short(const sample::Samples& samples) {
  return was_interrupted && samples.fault && samples.fault->kind == Fault::Kind::interrupted && samples.trials > 0;
}

Interruptible::Interruptible(bool is_wanted) {
  // A shell starts a background job with the signal ignored, and it must stay so.
  is_heeding_ = is_wanted && sigaction(SIGINT, nullptr, &before_) == 0 && before_.sa_handler != SIG_IGN;
  if (is_heeding_) {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { was_interrupted = true; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
  }
}

Interruptible::~Interruptible() {
  if (is_heeding_) {
    sigaction(SIGINT, &before_, nullptr);
  }
}

}  // namespace drillbook::ask
