// One question, made ready for timing. Everything here throws if it cannot be done.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "bench/hand_written.h"
#include "compiler/driver/compilation.h"
#include "compiler/jit/jit.h"
#include "tools/ask/answer.h"

namespace drillbook::bench {

/// Times are CPU seconds.
class Contest {
 public:
  Contest(const std::string& rules, const std::string& query, const jit::Options& options = {});
  Contest(const Contest&) = delete;
  Contest& operator=(const Contest&) = delete;

  const sample::Engine& engine() const { return *compiled_.engine; }

  /// By the JIT, on one thread.
  sample::Samples sample(std::uint64_t trials) const;

  /// Throws unless the counts are within five standard deviations of the exact odds.
  void require_fit(Counts counts, std::uint64_t trials, const std::string& side) const;
  void require_fit(const sample::Samples& samples, std::uint64_t trials) const;

  double front_end = 0;  // From the text to the optimised IR.
  double machine_code = 0;
  double solving = 0;  // Its optimising included.

 private:
  std::string query_;
  Compilation compilation_;
  Lowered lowered_;
  ir::Program program_;
  jit::Compiled compiled_;
  ask::Answer exact_;
};

}  // namespace drillbook::bench
