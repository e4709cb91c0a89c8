#include "compiler/jit/lane_worker.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/jit/lane_tables.h"
#include "compiler/jit/lane_tally.h"

namespace drillbook::jit {
namespace {

using sample::Tally;
using sample::TrialFault;

/// A trial that might be longer is left to scalar code, so that a loop with no end is not run in every lane.
constexpr std::int64_t most_steps_in_lanes = 1 << 17;
constexpr std::uint64_t longest_spell = 1 << 20;
constexpr std::uint64_t shortest_spell = 64;
/// Fewer trials than this say little about how many will miss.
constexpr std::uint64_t telling_spell = 4096;

/// The queues of one thread, and the trials that are under way in them.
class LanePipeline {
 public:
  LanePipeline(const sample::Prepared& prepared, const Limits& limits, const LaneCode& code, ScalarWorker& scalar)
      : code_(code),
        stages_(code.stages()),
        scalar_(scalar),
        most_steps_(std::min(limits.steps, most_steps_in_lanes)),
        tables_(prepared, frame_),
        outcomes_(prepared.code, code.outcome_fields()) {
    for (std::size_t queue = 0; queue < stages_.size(); ++queue) {
      const std::size_t columns = LaneQueue::first_word + stages_[queue].words;
      frame_.queues[queue].cells = cells_.emplace_back(columns * LaneQueue::column_size).data();
    }
  }

  /// Tallies in no set order. If it gives a fault then the tally means nothing, and an earlier trial may fault too.
  std::optional<TrialFault> run(const Words& inputs, std::uint64_t seed, std::uint64_t begin, std::uint64_t end,
                                Tally& tally) {
    std::transform(inputs.begin(), inputs.end(), frame_.inputs.begin(),
                   [](ir::Word input) { return static_cast<std::int32_t>(input); });
    frame_.unmixed_stream = sample::mix(seed) + begin * sample::golden_ratio;
    tables_.update(scalar_.tables(), 0);
    miss_count = 0;
    std::optional<TrialFault> fault;
    for (std::uint64_t started = 0; !fault && (begin + started < end || under_way() != 0);) {
      started += refill(started, end - begin - started);
      for (std::size_t stage = LaneQueue::first_waiting; stage < stages_.size(); ++stage) {
        advance(stage);
      }
      outcomes_.take(frame_, tally);
      take_missed(begin);
      if (missed_.size() >= LaneQueue::most_trials) {
        fault = redo_missed(seed, tally);
      }
    }
    outcomes_.flush(frame_, tally);
    return fault ? fault : redo_missed(seed, tally);
  }

  std::uint64_t miss_count = 0;  // In the latest run.

 private:
  /// Starts new trials in the places of those that have ended, and gives how many.
  std::uint64_t refill(std::uint64_t first, std::uint64_t most) {
    const std::uint64_t waiting = under_way();
    if (waiting == 0) {
      steps_ = 0;
    }
    // Now and then the queues are left to run dry, so that `steps_` can start again.
    const std::uint64_t room = (LaneQueue::most_trials - waiting) / LaneQueue::widest_vector * LaneQueue::widest_vector;
    const std::uint64_t count = steps_ <= most_steps_ / 2 ? std::min(room, most) : 0;
    if (count != 0 && spend(opening_stage)) {
      code_.run(frame_, opening_stage, first, first + count);
    } else {
      LaneQueue& missed = frame_.queues[LaneQueue::missed];
      for (std::uint64_t trial = first; trial < first + count; ++trial) {
        missed.cells[missed.size++] = static_cast<std::int32_t>(trial);
      }
    }
    return count;
  }

  void advance(std::size_t stage) {
    LaneQueue& queue = frame_.queues[stage];
    const std::uint64_t count = std::exchange(queue.size, 0);
    if (count != 0 && spend(stage)) {
      code_.run(frame_, stage, 0, count);
    } else {
      LaneQueue& missed = frame_.queues[LaneQueue::missed];
      std::copy_n(queue.cells, count, missed.cells + missed.size);
      missed.size += count;
    }
  }

  /// Lanes count no steps. No trial has spent more than all the passes since the queues were last empty.
  bool spend(std::size_t stage) { return (steps_ += stages_[stage].most_steps) <= most_steps_; }

  std::uint64_t under_way() const {
    std::uint64_t count = 0;
    for (std::size_t queue = LaneQueue::first_waiting; queue < stages_.size(); ++queue) {
      count += frame_.queues[queue].size;
    }
    return count;
  }

  void take_missed(std::uint64_t begin) {
    LaneQueue& queue = frame_.queues[LaneQueue::missed];
    for (std::uint64_t i = 0; i < queue.size; ++i) {
      missed_.push_back(begin + static_cast<std::uint64_t>(queue.cells[i]));
    }
    miss_count += std::exchange(queue.size, 0);
  }

  std::optional<TrialFault> redo_missed(std::uint64_t seed, Tally& tally) {
    std::optional<TrialFault> fault = scalar_.run_each(seed, missed_, tally);
    tables_.update(scalar_.tables(), missed_.size());
    missed_.clear();
    return fault;
  }

  const LaneCode& code_;
  const std::vector<LaneCode::Stage>& stages_;
  ScalarWorker& scalar_;
  std::int64_t most_steps_;
  std::int64_t steps_ = 0;
  LaneFrame frame_;
  std::vector<std::vector<std::int32_t>> cells_;
  LaneTables tables_;
  LaneTally outcomes_;
  std::vector<std::uint64_t> missed_;
};

/// Takes trials in spells, each either in lanes or by scalar code alone.
class LaneWorker final : public sample::Worker {
 public:
  LaneWorker(const sample::Prepared& prepared, const Limits& limits, LaneCode& code,
             std::unique_ptr<ScalarWorker> scalar)
      : prepared_(prepared), limits_(limits), code_(code), scalar_(std::move(scalar)) {
    ++code_.worker_count;
  }
  LaneWorker(const LaneWorker&) = delete;
  LaneWorker& operator=(const LaneWorker&) = delete;
  ~LaneWorker() override { --code_.worker_count; }

  void set_inputs(const Words& inputs) override {
    inputs_ = inputs;
    scalar_->set_inputs(inputs);
    rest_left_ = rest_length_ = 0;
  }

  std::optional<TrialFault> run(std::uint64_t seed, std::uint64_t begin, std::uint64_t end, Tally& tally) override {
    while (begin < end) {
      const std::uint64_t count = std::min(end - begin, longest_spell);
      const bool suits_lanes = code_.is_ready() && count >= shortest_spell && rest_left_ == 0 &&
                               std::all_of(inputs_.begin(), inputs_.end(), is_usual);
      if (auto fault = suits_lanes ? run_lanes(seed, begin, count, tally) : run_scalar(seed, begin, count, tally)) {
        return fault;
      }
      begin += count;
    }
    return std::nullopt;
  }

 private:
  std::optional<TrialFault> run_scalar(std::uint64_t seed, std::uint64_t begin, std::uint64_t count, Tally& tally) {
    const auto start = std::chrono::steady_clock::now();
    std::optional<TrialFault> fault = scalar_->run(seed, begin, begin + count, tally);
    rest_left_ -= std::min(rest_left_, count);
    if (!fault) {
      code_.consider(count, std::chrono::steady_clock::now() - start);
    }
    return fault;
  }

  std::optional<TrialFault> run_lanes(std::uint64_t seed, std::uint64_t begin, std::uint64_t count, Tally& tally) {
    if (!pipeline_) {
      pipeline_ = std::make_unique<LanePipeline>(prepared_, limits_, code_, *scalar_);
    }
    Tally spell;
    if (auto fault = pipeline_->run(inputs_, seed, begin, begin + count, spell)) {
      pipeline_.reset();
      auto earlier = scalar_->run(seed, begin, fault->trial, tally);
      return earlier ? earlier : fault;
    }
    tally.absorb(spell);
    code_.trials_finished += count - pipeline_->miss_count;
    // Where most trials miss, lanes only add to the work. They rest, and for longer each time.
    if (count >= telling_spell && pipeline_->miss_count > count / 2) {
      rest_left_ = rest_length_ = 2 * std::max(rest_length_, count);
    }
    return std::nullopt;
  }

  const sample::Prepared& prepared_;
  Limits limits_;
  LaneCode& code_;
  std::unique_ptr<ScalarWorker> scalar_;
  std::unique_ptr<LanePipeline> pipeline_;
  Words inputs_;
  std::uint64_t rest_left_ = 0;
  std::uint64_t rest_length_ = 0;
};

}  // namespace

std::unique_ptr<sample::Worker> lane_worker(const sample::Prepared& prepared, const Limits& limits, LaneCode& code,
                                            std::unique_ptr<ScalarWorker> scalar) {
  return std::make_unique<LaneWorker>(prepared, limits, code, std::move(scalar));
}

}  // namespace drillbook::jit
