// Runs many trials on many threads, with any engine.
//
// Each trial has its own random stream and outcomes merge as whole counts, so the result depends on the program, the
// seed and the number of trials alone.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/ir/run.h"
#include "runtime/sample/tally.h"

namespace drillbook::sample {

struct TrialFault {
  Fault fault;
  std::uint64_t trial = 0;  // Trials are numbered from 0.
};

/// One thread's share of an engine: its variables and its tables.
class Worker {
 public:
  virtual ~Worker() = default;

  /// For an entry that has parameters, which it must never write. They are zero until this is called.
  virtual void set_inputs(const Words& /*inputs*/) {}

  /// Tallies the trials from `begin` up to but not including `end`, in order, as far as the first that faults.
  virtual std::optional<TrialFault> run(std::uint64_t seed, std::uint64_t begin, std::uint64_t end, Tally& tally) = 0;
};

/// A program that is ready to run. See `interpreting_engine` and `jit::compile`.
class Engine {
 public:
  explicit Engine(const Limits& limits) : limits(limits) {}
  virtual ~Engine() = default;

  /// May be called from several threads at once.
  virtual std::unique_ptr<Worker> make_worker() const = 0;

  const Limits limits;
};

struct Job {
  std::uint64_t trials = 0;
  std::uint64_t seed = 1;
  unsigned threads = 0;  // 0 is every core, once the job has proved long enough to gain by them.
  std::function<void(std::uint64_t trials_done)> progress;  // Called every few milliseconds, on the calling thread.
  const std::atomic<bool>* stop = nullptr;                  // Setting it ends the job with an `interrupted` fault.
  std::uint64_t first_trial = 0;                            // For a long job that is taken in batches.
  Words inputs;                                             // See Worker::set_inputs.
};

struct Samples {
  std::vector<Counted> outcomes;  // In ascending order. Empty after any fault but `interrupted`.
  std::uint64_t trials = 0;       // The sum of the counts.
  std::optional<Fault> fault;
  /// The lowest trial that faults. There is none if the job was stopped, or had too many different outcomes to keep.
  std::optional<std::uint64_t> faulting_trial;
};

Samples run_trials(const Engine& engine, const Job& job);

unsigned usable_cores();

}  // namespace drillbook::sample
