#include "tools/ask/trials.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "compiler/jit/jit.h"
#include "runtime/ir/search.h"
#include "tools/ask/interruption.h"

namespace drillbook::ask {
namespace {

constexpr std::uint64_t usual_trials = 1'000'000;
constexpr std::uint64_t fewest_trials = 100;
constexpr std::int64_t usual_steps_in_all = 5'000'000'000;
constexpr std::uint64_t probing_trials = 10;

// A job this small goes to the interpreter, which is done before the JIT would be ready. The counts are the same.
constexpr std::uint64_t small_job_trials = 20'000;
constexpr std::int64_t small_job_steps = 50'000'000;
constexpr std::uint64_t fewest_steps_in_a_trial = 100;

using EngineMaker = std::function<std::unique_ptr<sample::Engine>(const Limits&)>;

class ExpectingWorker : public sample::Worker {
 public:
  ExpectingWorker(const ir::Program& program, const Limits& limits, sample::RunOptions options)
      : interpreter_(program, limits), options_(std::move(options)) {}

  std::optional<sample::TrialFault> run(std::uint64_t seed, std::uint64_t begin, std::uint64_t end,
                                        sample::Tally& tally) override {
    options_.seed = seed;
    for (options_.trial = begin; options_.trial < end; ++options_.trial) {
      const sample::RunResult result = interpreter_.run(options_);
      if (result.fault) {
        return sample::TrialFault{*result.fault, options_.trial};
      }
      tally.add(result.outcome, 1);
    }
    return std::nullopt;
  }

 private:
  sample::Interpreter interpreter_;
  sample::RunOptions options_;
};

class ExpectingEngine : public sample::Engine {
 public:
  ExpectingEngine(const ir::Program& program, const Limits& limits, Expectations& expectations)
      : Engine(limits), program_(program), expectations_(expectations) {}

  std::unique_ptr<sample::Worker> make_worker() const override {
    return std::make_unique<ExpectingWorker>(program_, limits, expectations_.run_options());
  }

 private:
  const ir::Program& program_;
  Expectations& expectations_;
};

/// Judges a trial's length in steps and not in seconds, so that every machine judges alike.
bool trials_fit(std::uint64_t trials, std::int64_t steps_in_all, const EngineMaker& make_engine, Limits limits) {
  limits.steps = steps_in_all / static_cast<std::int64_t>(trials);
  const auto fault = run_trials(*make_engine(limits), {.trials = std::min(trials, probing_trials), .threads = 1}).fault;
  return !fault || fault->kind != Fault::Kind::too_many_steps;
}

std::uint64_t affordable_trials(const EngineMaker& make_engine, const Limits& limits) {
  std::uint64_t trials = usual_trials;
  while (trials > fewest_trials && !trials_fit(trials, usual_steps_in_all, make_engine, limits)) {
    trials /= 10;
  }
  return trials;
}

bool is_small_job(std::uint64_t trials, std::size_t repeats, const EngineMaker& make_engine, const Limits& limits) {
  return trials <= small_job_trials && trials * repeats <= small_job_steps / fewest_steps_in_a_trial &&
         trials_fit(trials * repeats, small_job_steps, make_engine, limits);
}

sample::Job job_for(const Method& method, const EngineMaker& make_engine, const Limits& limits) {
  sample::Job job{method.trials ? *method.trials : affordable_trials(make_engine, limits), method.seed, method.threads};
  if (method.watcher) {
    job.progress = [&method, total = job.trials](std::uint64_t done) {
      method.watcher({Progress::Stage::sampling, done, total});
    };
  }
  return job;
}

sample::Samples run_heeding(const Method& method, const Rig& rig, sample::Job job, const JobRunner& run) {
  const Interruptible interruptible(method.heeds_ctrl_c);
  job.stop = &interruption();
  return run(rig, job);
}

}  // namespace

Trials sample_optimised(const ir::Program& program, const Limits& limits, const Method& method, const JobRunner& run,
                        Keep keep, std::size_t repeats) {
  const EngineMaker interpreter = [&](const Limits& within) { return sample::interpreting_engine(program, within); };
  const sample::Job job = job_for(method, interpreter, limits);
  const bool is_small =
      !method.engine && !ir::searches(program) && is_small_job(job.trials, repeats, interpreter, limits);
  const Engine wanted = method.engine.value_or(is_small ? Engine::interpreter : Engine::jit);
  if (method.dispatcher) {
    method.dispatcher->announce(program, limits, wanted, keep, job.trials * repeats);
  }
  const auto run_on = [&](std::unique_ptr<sample::Engine> engine) {
    return run_heeding(method, {*keeping(keep, program, std::move(engine)), method.dispatcher.get()}, job, run);
  };
  if (wanted == Engine::jit) {
    jit::Compiled compiled = jit::compile(program, limits, {.expected_trials = job.trials * repeats});
    if (compiled.engine) {
      return {Engine::jit, run_on(std::move(compiled.engine))};
    }
    if (method.engine) {
      return {.refusal = compiled.refusal};
    }
  }
  return {Engine::interpreter, run_on(interpreter(limits))};
}

Trials sample_with_expectations(const ir::Program& program, const Limits& limits, const Method& method,
                                Expectations& expectations, const JobRunner& run) {
  if (method.engine == Engine::jit) {
    return {.refusal = "only the interpreter works out `chance` and `mean`"};
  }
  const EngineMaker interpreter = [&](const Limits& within) {
    return std::make_unique<ExpectingEngine>(program, within, expectations);
  };
  sample::Job job = job_for(method, interpreter, limits);
  job.threads = 1;
  return {Engine::interpreter, run_heeding(method, {*interpreter(limits)}, job, run)};
}

}  // namespace drillbook::ask
