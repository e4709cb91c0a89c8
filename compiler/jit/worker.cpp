#include "compiler/jit/worker.h"

#include <exception>
#include <stdexcept>
#include <utility>

#include "compiler/jit/resuming.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::jit {
namespace {

using sample::Tally;
using sample::TrialFault;

constexpr const char* disagreement = "compiled code met a fault that the interpreter does not";

class CompiledWorker final : public ScalarWorker, public sample::Rollouts, private Frame {
 public:
  CompiledWorker(const sample::Prepared& prepared, const Limits& limits, RunTrials run_trials)
      : Frame{},
        runner_(prepared, limits),
        run_trials_(run_trials),
        line_size_(RecentOutcomes::line_size(prepared.code)),
        recent_(RecentOutcomes::suit(prepared.code) && !prepared.code.searches ? line_size_ << RecentOutcomes::line_bits
                                                                               : 0) {
    words = runner_.machine.words.data();
    lists = runner_.machine.lists.data();
    table_cache = runner_.tables.cache();
    recent_outcomes = recent_.data();
    perform = guarded<&CompiledWorker::perform_op>;
    restart = guarded<&CompiledWorker::restart_machine>;
    record = guarded<&CompiledWorker::record_outcome>;
  }

  void set_inputs(const Words& inputs) override {
    inputs_ = inputs;
    runner_.set_inputs(inputs);
  }

  std::optional<TrialFault> run(std::uint64_t seed, std::uint64_t begin, std::uint64_t end, Tally& tally) override {
    tally_ = &tally;
    const std::uint64_t reached = run_trials_(this, sample::mix(seed), begin, end);
    return conclude(seed, reached == end ? std::nullopt : std::optional(reached));
  }

  std::optional<TrialFault> run_each(std::uint64_t seed, std::span<const std::uint64_t> trials, Tally& tally) override {
    tally_ = &tally;
    for (const std::uint64_t trial : trials) {
      if (run_trials_(this, sample::mix(seed), trial, trial + 1) == trial) {
        return conclude(seed, trial);
      }
    }
    return conclude(seed, std::nullopt);
  }

  const sample::Tables& tables() const override { return runner_.tables; }

  std::variant<sample::Rollout, Fault> play_out(const sample::Machine& paused, ir::Word answer,
                                                sample::Stream dice) override {
    runner_.machine.become(paused);
    words[paused.op().to] = answer;
    trace_resume_path(paused, path_);
    resume_path = path_.data();
    stream = dice.state;
    steps_left = paused.steps_left;
    const bool has_ended = run_trials_(this, 0, 0, 0) != 0;
    if (exception_) {
      std::rethrow_exception(std::exchange(exception_, nullptr));
    }
    if (has_ended) {
      return sample::Rollout{outcome_.front(), steps_left};
    }
    auto ending = sample::interpreted_rollouts(runner_.prepared, paused.limits)->play_out(paused, answer, dice);
    if (!fault_ && !std::holds_alternative<Fault>(ending)) {
      throw std::logic_error(disagreement);
    }
    fault_.reset();
    return ending;
  }

 private:
  /// An exception, such as for want of memory, must not unwind through compiled code.
  template <bool (CompiledWorker::*work)(std::size_t)>
  static std::int64_t guarded(Frame* frame, std::int64_t argument) {
    auto& worker = static_cast<CompiledWorker&>(*frame);
    try {
      return (worker.*work)(static_cast<std::size_t>(argument)) ? 1 : 0;
    } catch (...) {
      worker.exception_ = std::current_exception();
      return 0;
    }
  }

  std::optional<TrialFault> conclude(std::uint64_t seed, std::optional<std::uint64_t> faulting) {
    if (exception_) {
      std::rethrow_exception(std::exchange(exception_, nullptr));
    }
    for (std::size_t line = 0; line < recent_.size(); line += line_size_) {
      flush(line);
    }
    if (!faulting) {
      return std::nullopt;
    }
    return fault_ ? TrialFault{*std::exchange(fault_, std::nullopt), *faulting} : diagnose(seed, *faulting);
  }

  bool perform_op(std::size_t address) {
    sample::Machine& machine = runner_.machine;
    machine.address = static_cast<sample::Address>(address);
    machine.steps_left = steps_left;
    runner_.roller.stream.state = stream;
    if (auto fault = machine.op().code == sample::Opcode::draw ? runner_.draw() : machine.step()) {
      fault_ = std::move(fault);
      return false;
    }
    steps_left = machine.steps_left;
    stream = runner_.roller.stream.state;
    return true;
  }

  bool restart_machine(std::size_t /*unused*/) {
    runner_.machine.restart();
    return true;
  }

  bool record_outcome(std::size_t line) {
    if (!recent_.empty()) {
      flush(line);
    }
    runner_.machine.address = sample::finish_address;
    runner_.machine.read_operands(outcome_);
    if (tally_ == nullptr) {
      return true;
    }
    if (recent_.empty()) {
      tally_->add(outcome_, 1);
    } else {
      recent_[line] = 1;
      std::copy(outcome_.begin(), outcome_.end(), recent_.data() + line + 1);
    }
    return true;
  }

  void flush(std::size_t line) {
    if (recent_[line] != 0) {
      outcome_.assign(recent_.data() + line + 1, recent_.data() + line + line_size_);
      tally_->add(outcome_, static_cast<std::uint64_t>(std::exchange(recent_[line], 0)));
    }
  }

  /// Compiled code says only that one of its checks failed, which keeps them cheap. The interpreter finds out which.
  TrialFault diagnose(std::uint64_t seed, std::uint64_t trial) const {
    Tally unused;
    const auto interpreter = sample::interpreting_worker(runner_.prepared, runner_.machine.limits);
    interpreter->set_inputs(inputs_);
    auto fault = interpreter->run(seed, trial, trial + 1, unused);
    if (!fault) {
      throw std::logic_error(disagreement);
    }
    return std::move(*fault);
  }

  sample::Runner runner_;
  RunTrials run_trials_;
  std::size_t line_size_;
  Words inputs_;
  Words recent_;
  Words outcome_;
  Words path_;
  Tally* tally_ = nullptr;
  std::optional<Fault> fault_;
  std::exception_ptr exception_;
};

}  // namespace

std::unique_ptr<sample::Rollouts> compiled_rollouts(const sample::Prepared& prepared, const Limits& limits,
                                                    RunTrials run_trials) {
  return std::make_unique<CompiledWorker>(prepared, limits, run_trials);
}

std::unique_ptr<ScalarWorker> compiled_worker(const sample::Prepared& prepared, const Limits& limits,
                                              RunTrials run_trials) {
  return std::make_unique<CompiledWorker>(prepared, limits, run_trials);
}

}  // namespace drillbook::jit
