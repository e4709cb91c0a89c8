// A program's machine code for vector lanes, which is made only once its trials have shown that they will repay it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/jit/jit.h"
#include "compiler/jit/lane_frame.h"
#include "compiler/jit/lane_packing.h"
#include "compiler/jit/lane_plan.h"
#include "compiler/jit/native_code.h"

namespace drillbook::jit {

/// Shared by an engine's threads. One of them compiles, while the others carry on with scalar code.
class LaneCode {
 public:
  struct Stage {
    std::size_t words = 0;        // That a trial has in the queue of this number.
    std::int64_t most_steps = 0;  // That a trial spends in the stage.
  };

  LaneCode(const sample::Prepared& prepared, LanePlan plan, const Options& options);

  /// Takes note of trials that were run without lanes, and compiles if it is time to.
  void consider(std::uint64_t trials, std::chrono::nanoseconds time);
  bool is_ready() const { return is_ready_; }

  // These three are for code that is ready.
  const std::vector<Stage>& stages() const { return stages_; }
  const std::vector<PackedField>& outcome_fields() const { return fields_; }
  void run(LaneFrame& frame, std::size_t stage, std::uint64_t begin, std::uint64_t end) const;

  /// How many trials have gone from start to finish in lanes.
  std::atomic<std::uint64_t> trials_finished = 0;
  /// The more threads there are, the sooner they would finish without lanes.
  std::atomic<int> worker_count = 0;

 private:
  void compile();
  void translate(LLVMModuleRef module);

  const sample::Prepared& prepared_;
  LanePlan plan_;
  Options options_;
  std::atomic<std::uint64_t> scalar_trials_ = 0;
  std::atomic<std::int64_t> scalar_nanoseconds_ = 0;
  std::atomic<bool> is_begun_ = false;
  std::atomic<bool> is_ready_ = false;
  std::vector<Stage> stages_;
  std::vector<PackedField> fields_;
  std::optional<NativeCode> native_;
};

}  // namespace drillbook::jit
