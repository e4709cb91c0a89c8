#include "runtime/sample/sampler.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

namespace drillbook::sample {
namespace {

using Clock = std::chrono::steady_clock;

// The clock decides only how trials are shared out, which the counts do not depend on.
constexpr auto batch_time = std::chrono::milliseconds(2);
constexpr auto time_alone = std::chrono::milliseconds(2);
constexpr std::uint64_t largest_batch = 1 << 18;
constexpr std::uint64_t most_threads = 1024;
/// A thread hands in its tally at this size, so that there is only ever one large one.
constexpr std::int64_t largest_own_tally = std::int64_t{4} << 20;

/// Batches are claimed in ascending order and always finished, so no trial below a reported fault is left untried.
class Sampler {
 public:
  Sampler(const Engine& engine, const Job& job) : engine_(engine), job_(job) {}

  Samples run() {
    const Clock::time_point start = Clock::now();
    if (job_.threads != 0) {
      start_threads(job_.threads);
    }
    bool alone = job_.threads == 0;
    work([&] {
      if (alone && Clock::now() - start > time_alone) {
        alone = false;
        start_threads(usable_cores());
      }
      if (job_.progress) {
        job_.progress(done_);
      }
    });
    for (std::future<void>& thread : threads_) {
      thread.get();
    }
    return result();
  }

  /// Should an exception end the job, the other threads are told to stop before they are waited for.
  ~Sampler() { ended_ = true; }

 private:
  void start_threads(std::uint64_t in_all) {
    in_all = std::min({in_all, job_.trials, most_threads});
    try {
      while (threads_.size() + 1 < in_all) {
        threads_.push_back(std::async(std::launch::async, [this] { work([] {}); }));
      }
    } catch (const std::system_error&) {
      return;  // Fewer threads give the same counts.
    }
  }

  std::unique_ptr<Worker> new_worker() const {
    std::unique_ptr<Worker> worker = engine_.make_worker();
    worker->set_inputs(job_.inputs);
    return worker;
  }

  void work(const std::function<void()>& after_batch) {
    std::unique_ptr<Worker> worker = new_worker();
    Tally tally;
    std::uint64_t size = 1;
    while (const auto batch = claim(size)) {
      const Clock::time_point start = Clock::now();
      if (auto fault = run_batch(worker, batch->first, batch->second, tally)) {
        report(std::move(*fault));
        return;
      }
      size = Clock::now() - start < batch_time ? std::min(2 * size, largest_batch) : (size + 1) / 2;
      done_ += batch->second - batch->first;
      if (tally.bytes() > largest_own_tally) {
        hand_in(tally);
      }
      after_batch();
    }
    hand_in(tally);
  }

  std::optional<std::pair<std::uint64_t, std::uint64_t>> claim(std::uint64_t size) {
    std::uint64_t begin = next_;
    while (begin < job_.trials && !ended_ && (job_.stop == nullptr || !*job_.stop)) {
      const std::uint64_t end = begin + std::min(size, job_.trials - begin);
      if (next_.compare_exchange_weak(begin, end)) {
        return std::pair(job_.first_trial + begin, job_.first_trial + end);
      }
    }
    return std::nullopt;
  }

  /// A worker keeps the storage of its earlier trials. So a trial is short of memory only if it is on a new worker.
  std::optional<TrialFault> run_batch(std::unique_ptr<Worker>& worker, std::uint64_t begin, std::uint64_t end,
                                      Tally& tally) const {
    std::optional<TrialFault> fault = worker->run(job_.seed, begin, end, tally);
    while (fault && fault->fault.kind == Fault::Kind::too_much_memory) {
      const std::uint64_t retried = fault->trial;
      worker = new_worker();
      fault = worker->run(job_.seed, retried, end, tally);
      if (fault && fault->trial == retried) {
        break;
      }
    }
    return fault;
  }

  void report(TrialFault fault) {
    ended_ = true;
    const std::lock_guard lock(mutex_);
    if (!fault_ || fault.trial < fault_->trial) {
      fault_ = std::move(fault);
    }
  }

  void hand_in(Tally& tally) {
    const std::lock_guard lock(mutex_);
    tally_.absorb(tally);
    if (tally_is_too_large()) {
      ended_ = true;
    }
  }

  bool tally_is_too_large() const { return tally_.bytes() > engine_.limits.solver_bytes; }

  Samples result() {
    if (fault_) {
      return {.fault = std::move(fault_->fault), .faulting_trial = fault_->trial};
    }
    if (tally_is_too_large()) {
      return {.fault = Fault{Fault::Kind::too_much_memory}};
    }
    Samples samples{.outcomes = tally_.take_sorted(), .trials = done_};
    if (samples.trials < job_.trials) {
      samples.fault = Fault{Fault::Kind::interrupted};
    }
    return samples;
  }

  const Engine& engine_;
  const Job& job_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> ended_ = false;

  std::mutex mutex_;  // Guards the next two.
  Tally tally_;
  std::optional<TrialFault> fault_;

  std::vector<std::future<void>> threads_;  // Last, so that they are waited for while all else still stands.
};

}  // namespace

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
  return std::max(std::thread::hardware_concurrency(), 1U);
}

Samples run_trials(const Engine& engine, const Job& job) { return Sampler(engine, job).run(); }

}  // namespace drillbook::sample
